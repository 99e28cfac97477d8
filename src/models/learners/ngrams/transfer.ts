/** What the built-in models know of each word, offered to the n-gram learner beside its vector. */
import { sum } from "../../../compute/arrays.js";
import type { Stack } from "../../auto/stack.js";
import type { ModelData } from "../../contract.js";
import { wordKey } from "./features.js";
import { NgramScorer, type NgramWeights } from "./scorer.js";
import type { WordFeatures } from "./word-features.js";

/** Brings a word's scores to about the length of a word vector. */
const SCORE_SCALE = 0.15;

/** Undefined if there are no teachers. */
export function teacherFeatures(teachers: readonly ModelData[]): WordFeatures | undefined {
  const tables = teachers
    .flatMap(({ state }) => (state as Stack).learners)
    .filter(({ name }) => name === "ngrams")
    .map(({ state }) => state as NgramWeights);
  if (tables.length === 0) return undefined;
  const readers = tables.map((weights) => ({ scorer: NgramScorer.of(weights), step: weights.step }));
  return {
    width: sum(tables.map(({ biases }) => biases.length)),
    describe(word: string, out: Float32Array): boolean {
      const key = wordKey(word);
      let start = 0;
      for (const { scorer, step } of readers) {
        const scores = scorer.scoresOfWord(word, (SCORE_SCALE * step) / scorer.idfOf(key));
        out.set(scores, start);
        start += scores.length;
      }
      return true;
    },
  };
}
