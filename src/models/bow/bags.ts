/** Texts as unit-length TF-IDF vectors over the best words, for the second paper's bag-of-words baselines. */

import { range } from "../../compute/arrays.js";
import { chiSquaredOf } from "../../metrics/significance.js";
import { documentFrequencies, idsOf, type TokenTable, textCount } from "../../text/token-table.js";
import { contentWords, keepWords } from "../content-words.js";
import { maskList, reorderRows } from "../masking.js";
import type { SettingSpecs } from "../settings.js";
import { type SparseRows, type SparseVector, scaleToUnitLength, stackRows, tally } from "../sparse.js";
import { type Machines, reorderColumns } from "../svm/machines.js";
import type { Examples } from "../svm/solver.js";
import { trueLabels } from "../targets.js";
import type { TrainingSet } from "../training-set.js";

export interface BagSettings {
  words: number;
  selection: "chi" | "df";
}

export const BAG_SETTINGS: SettingSpecs<BagSettings> = {
  words: { kind: "integer", min: 1, max: 10_000_000, default: 10_000, about: "how many words to keep" },
  selection: {
    kind: "choice",
    choices: ["chi", "df"],
    default: "chi",
    about: "rank words by χ² with a label, or by document frequency",
  },
};

export interface Terms {
  words: string[];
  weights: Float32Array;
}

/** The training rows in the selected words. */
export interface TfidfRows {
  terms: Terms;
  tokens: TokenTable;
  labelSets: number[][];
}

/** ln(texts / texts with the word), for each word. */
export function inverseFrequencies(tokens: TokenTable): Float32Array {
  return Float32Array.from(documentFrequencies(tokens), (frequency) =>
    Math.log(textCount(tokens) / frequency),
  );
}

/** Each word's largest χ² over the labels, of its presence against the label's. */
export function chiSquaredByWord(
  tokens: TokenTable,
  labelSets: readonly number[][],
  labelCount: number,
): number[] {
  const together = new Int32Array(tokens.vocabulary.length * labelCount);
  const positives = new Int32Array(labelCount);
  for (const [row, labels] of labelSets.entries()) {
    const words = new Set(idsOf(tokens, row));
    for (const label of labels) {
      positives[label]++;
      for (const word of words) together[word * labelCount + label]++;
    }
  }
  return Array.from(documentFrequencies(tokens), (frequency, word) =>
    positives.reduce((largest: number, count, label) => {
      const both = together[word * labelCount + label];
      const neither = labelSets.length - frequency - count + both;
      return Math.max(largest, chiSquaredOf(both, frequency - both, count - both, neither));
    }, 0),
  );
}

export function selectWords(data: TrainingSet, { words, selection }: BagSettings): TfidfRows {
  const content = contentWords(data.tokens);
  const labelSets = data.documents.map((_, row) => trueLabels(data, row));
  const merits =
    selection === "df"
      ? documentFrequencies(content)
      : chiSquaredByWord(content, labelSets, data.labels.length);
  const ranked = range(merits.length).sort((a, b) => merits[b] - merits[a]);
  const tokens = keepWords(content, ranked.slice(0, words));
  // The 1 keeps a word of every text, so that no text with words has a zero vector.
  const weights = inverseFrequencies(tokens).map((weight) => weight + 1);
  return { terms: { words: tokens.vocabulary, weights }, tokens, labelSets };
}

export function bagOf({ weights }: Terms, ids: ArrayLike<number>): SparseVector {
  const bag = tally(ids);
  for (const [at, word] of bag.columns.entries()) bag.values[at] *= weights[word];
  scaleToUnitLength(bag.values);
  return bag;
}

export function stackBags({ terms, tokens }: TfidfRows, rows: readonly number[]): SparseRows {
  return stackRows(rows.length, terms.words.length, tokens.ids.length, (at) =>
    bagOf(terms, idsOf(tokens, rows[at])),
  );
}

export function examplesOf(bags: TfidfRows): Examples {
  return { sparse: stackBags(bags, range(bags.labelSets.length)), dense: new Float32Array(), denseWidth: 0 };
}

export function maskTerms<State extends { terms: Terms; machines: Machines }>(state: State): State {
  const { words, order } = maskList(state.terms.words);
  const terms = { words, weights: reorderRows(state.terms.weights, order) };
  return { ...state, terms, machines: reorderColumns(state.machines, order) };
}
