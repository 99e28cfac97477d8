/** What the built-in models know of each word, offered to the n-gram learner beside its vector. */
import { sum } from "../../../compute/arrays.js";
import type { TokenTable } from "../../../text/token-table.js";
import type { Stack } from "../../auto/stack.js";
import type { ModelData } from "../../contract.js";
import { openingHashes, shareSeen } from "../bloom-filter.js";
import { wordKey } from "./features.js";
import { NgramScorer, type NgramWeights } from "./scorer.js";
import type { WordFeatures } from "./word-features.js";

/** A teacher that has seen more of the rows than this would make validation look better than it is. */
const MOST_SEEN = 0.1;
/** Brings a word's scores to about the length of a word vector. */
const SCORE_SCALE = 0.15;

function withoutOverlap(
  teachers: readonly ModelData[],
  rows: TokenTable,
  standardErrors: number,
): ModelData[] {
  const hashes = openingHashes(rows);
  return teachers.filter(({ state }) => {
    const { bloomFilter } = state as Stack;
    return bloomFilter && shareSeen(bloomFilter, hashes, standardErrors) <= MOST_SEEN;
  });
}

/** Leaves out the teachers that have clearly seen some test rows, whose answers they would pass on. */
export function teachersBlindTo(teachers: readonly ModelData[], testRows: TokenTable): ModelData[] {
  return withoutOverlap(teachers, testRows, 3);
}

/** Undefined if every teacher was itself trained on these rows. */
export function teacherFeatures(
  teachers: readonly ModelData[],
  tokens: TokenTable,
): WordFeatures | undefined {
  const tables = withoutOverlap(teachers, tokens, 0)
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
