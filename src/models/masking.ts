/** Puts hashes in the place of a model's words, so that it forecasts as before and none of them can be read. */
import { range } from "../compute/arrays.js";
import { isStopWord } from "../text/stop-words.js";
import { wideHash } from "../text/wide-hash.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Passage, Predictor, Score } from "./contract.js";

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** Stop words, marks and emoji stay, since methods tell them by their spelling. */
export function maskWord(word: string): string {
  return isStopWord(word) || !LETTER_OR_DIGIT.test(word) ? word : `w${wideHash(word).toString(36)}`;
}

/** The masked words, sorted, and the place that each had. In order of first use they would retell the stories. */
export function maskList(words: readonly string[]): { words: string[]; order: number[] } {
  const masked = words.map(maskWord);
  const order = range(words.length).sort(
    (a, b) => Number(masked[a] > masked[b]) - Number(masked[a] < masked[b]),
  );
  return { words: order.map((word) => masked[word]), order };
}

/** A copy of a matrix with its first rows in the given order. */
export function reorderRows<Matrix extends Float32Array | Int8Array>(
  matrix: Matrix,
  order: readonly number[],
  width: number = matrix.length / order.length,
): Matrix {
  const reordered = matrix.slice() as Matrix;
  for (const [row, old] of order.entries())
    reordered.set(matrix.subarray(old * width, (old + 1) * width), row * width);
  return reordered;
}

export function maskVectors({ words: plain, dimensions, values }: WordVectors): WordVectors {
  const { words, order } = maskList(plain);
  return { words, dimensions, values: reorderRows(values, order) };
}

function unmasked(score: Score, { tokens }: Passage): Score {
  const { words } = score.evidence ?? {};
  if (!words) return score;
  const plain = new Map(tokens.map((token) => [maskWord(token), token]));
  const entries = Object.entries(words).map(([label, effects]) => [
    label,
    effects.map(({ word, effect }) => ({ word: plain.get(word) ?? word, effect })),
  ]);
  return { ...score, evidence: { ...score.evidence, words: Object.fromEntries(entries) } };
}

/** Lets a predictor of masked words read plain ones. */
export function readingPlainWords(predictor: Predictor): Predictor {
  return {
    async score(passages: Passage[], explain: boolean): Promise<(Score | null)[]> {
      const masked = passages.map((passage) => ({ ...passage, tokens: passage.tokens.map(maskWord) }));
      const scores = await predictor.score(masked, explain);
      return scores.map((score, row) => score && unmasked(score, passages[row]));
    },
  };
}
