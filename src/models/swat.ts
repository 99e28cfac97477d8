/** SWAT, after Katz et al.: a word stirs what its texts did on average, and a text what its words do. */

import { toShares } from "../compute/arrays.js";
import { documentFrequencies, idsOf, textCount } from "../text/token-table.js";
import { contentWords, wordPredictor } from "./content-words.js";
import type { Fitted, Method, ModelData, Predictor, Score } from "./contract.js";
import { maskList, reorderRows } from "./masking.js";
import type { TrainingSet } from "./training-set.js";

interface State {
  words: string[];
  /** A row for each word: the mean shares of the texts that have it. */
  wordShares: Float32Array;
}

function fit({ tokens, labels, shares }: TrainingSet): Fitted<object, State> {
  const table = contentWords(tokens);
  const width = labels.length;
  const frequencies = documentFrequencies(table);
  const means = new Float64Array(table.vocabulary.length * width);
  for (let row = 0; row < textCount(table); row++) {
    for (const id of new Set(idsOf(table, row))) {
      for (let label = 0; label < width; label++)
        means[id * width + label] += shares[row * width + label] / frequencies[id];
    }
  }
  return { state: { words: table.vocabulary, wordShares: new Float32Array(means) } };
}

function open({ info, state }: ModelData<object, State>): Predictor {
  const width = info.labels.length;
  return wordPredictor(state.words, (ids: number[]): Score => {
    const totals = new Float64Array(width);
    for (const id of ids)
      for (let label = 0; label < width; label++) totals[label] += state.wordShares[id * width + label];
    return { shares: toShares(totals) };
  });
}

function maskWords(state: State): State {
  const { words, order } = maskList(state.words);
  return { words, wordShares: reorderRows(state.wordShares, order) };
}

export const swat: Method<object, State> = {
  summary: "SWAT, after Katz: the mean of each word's mean shares",
  settings: {},
  fit,
  open,
  maskWords,
};
