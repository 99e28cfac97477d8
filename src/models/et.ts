/** The emotion-term model, after Bao et al.: naive Bayes, with each text's vote shares as fractional labels. */

import { argmax, softmax } from "../compute/arrays.js";
import { idsOf, textCount } from "../text/token-table.js";
import { contentWords, wordPredictor } from "./content-words.js";
import type { Fitted, Method, ModelData, Predictor, Score } from "./contract.js";
import { maskList, reorderRows } from "./masking.js";
import { wordsByMeasure } from "./occlusion.js";
import type { TrainingSet } from "./training-set.js";

export interface EmotionTerms {
  words: string[];
  /** A row for each word, of ln P(word | emotion). */
  logLikelihoods: Float32Array;
}

/** In an explanation, the top label's lead in log odds is scaled down to this. */
const WIDEST_LEAD = 2;

function fit({ tokens, labels, shares }: TrainingSet): Fitted<object, EmotionTerms> {
  const table = contentWords(tokens);
  const width = labels.length;
  const counts = new Float64Array(table.vocabulary.length * width).fill(1);
  const totals = new Float64Array(width).fill(table.vocabulary.length);
  for (let row = 0; row < textCount(table); row++) {
    for (const id of idsOf(table, row)) {
      for (let label = 0; label < width; label++) {
        counts[id * width + label] += shares[row * width + label];
        totals[label] += shares[row * width + label];
      }
    }
  }
  const logLikelihoods = Float32Array.from(counts, (count, at) => Math.log(count / totals[at % width]));
  return { state: { words: table.vocabulary, logLikelihoods } };
}

/** A long text's top share rounds to 1 with or without any one word, so effects are measured on scaled scores. */
function temperingOf(scores: number[]): number {
  const top = argmax(scores);
  const lead = scores[top] - Math.max(...scores.toSpliced(top, 1));
  return Number.isFinite(lead) ? Math.min(1, WIDEST_LEAD / lead) : 1;
}

export function openEmotionTerms({
  info,
  state: { words, logLikelihoods },
}: ModelData<unknown, EmotionTerms>): Predictor {
  const scoresOf = (ids: number[]): number[] => {
    const scores = info.prior.map(Math.log);
    for (const id of ids) {
      for (let label = 0; label < scores.length; label++)
        scores[label] += logLikelihoods[id * scores.length + label];
    }
    return scores;
  };
  return wordPredictor(words, (ids: number[], explain: boolean): Score => {
    const scores = scoresOf(ids);
    if (!explain) return { shares: softmax(scores) };
    const scale = temperingOf(scores);
    const tempered = (some: number[]): number[] => softmax(scoresOf(some).map((score) => scale * score));
    return {
      shares: softmax(scores),
      evidence: { words: wordsByMeasure(info.labels, words, ids, tempered) },
    };
  });
}

export function maskEmotionTerms(state: EmotionTerms): EmotionTerms {
  const { words, order } = maskList(state.words);
  return { words, logLikelihoods: reorderRows(state.logLikelihoods, order) };
}

export const et: Method<object, EmotionTerms> = {
  summary: "the emotion-term model, after Bao: naive Bayes on vote shares",
  settings: {},
  fit,
  open: openEmotionTerms,
  maskWords: maskEmotionTerms,
};
