/** What the built-in models know of each word, offered to the word learner beside its vector. */
import { sum } from "../../compute/arrays.js";
import { mixBits } from "../../compute/random.js";
import type { TokenTable } from "../../text/token-table.js";
import type { ModelData } from "../contract.js";
import { wordKey } from "../linear/features.js";
import type { Trait } from "../linear/traits.js";
import { WordScorer } from "../linear/weights.js";
import type { AutoState } from "./state.js";

/** Exports differ in what follows a title, so a row is recognised by its opening. */
const OPENING_TOKENS = 7;
/** A teacher that has seen more of the rows than this would make validation look better than it is. */
const MOST_SEEN = 0.1;
/** Brings a word's scores to about the length of a word vector. */
const SCORE_SCALE = 0.15;

function openingHashes({ vocabulary, ids, starts }: TokenTable): Uint32Array {
  const keys = vocabulary.map(wordKey);
  return Uint32Array.from(starts.subarray(1), (end, text) => {
    let hash = 0;
    for (let at = starts[text]; at < Math.min(end, starts[text] + OPENING_TOKENS); at++)
      hash = mixBits(hash + keys[ids[at]]);
    return hash;
  });
}

/** A Bloom filter of the rows, with one hash and eight bits a row. No text can be read back from it. */
export function footprintOf(tokens: TokenTable): Uint8Array {
  const hashes = openingHashes(tokens);
  const footprint = new Uint8Array(hashes.length);
  for (const hash of hashes) footprint[(hash >>> 3) % footprint.length] |= 1 << (hash & 7);
  return footprint;
}

/** The share of the rows that a teacher was trained on, less `doubt` times the standard error of that estimate. */
function shareSeen({ state }: ModelData, hashes: Uint32Array, doubt: number): number {
  const { footprint } = state as AutoState;
  if (!footprint) return 1;
  const byChance = 1 - Math.exp(-1 / 8);
  const found = sum(hashes.map((hash) => (footprint[(hash >>> 3) % footprint.length] >> (hash & 7)) & 1));
  const error = Math.sqrt((byChance * (1 - byChance)) / hashes.length);
  return (found / hashes.length - byChance - doubt * error) / (1 - byChance);
}

/** Leaves out the teachers that have clearly seen some test rows, whose answers they would pass on. */
export function teachersBlindTo(teachers: readonly ModelData[], testRows: TokenTable): ModelData[] {
  const hashes = openingHashes(testRows);
  return teachers.filter((teacher) => shareSeen(teacher, hashes, 3) <= MOST_SEEN);
}

/** Undefined if every teacher was itself trained on these rows. */
export function teacherTrait(teachers: readonly ModelData[], tokens: TokenTable): Trait | undefined {
  const hashes = openingHashes(tokens);
  const readers = teachers
    .filter((teacher) => shareSeen(teacher, hashes, 0) <= MOST_SEEN)
    .map(({ state }) => (state as AutoState).words)
    .map((words) => ({ scorer: WordScorer.of(words), step: words.step }));
  if (readers.length === 0) return undefined;
  return {
    width: sum(readers.map(({ scorer }) => scorer.scores.length)),
    describe(word: string, out: Float32Array): boolean {
      const key = wordKey(word);
      let start = 0;
      for (const { scorer, step } of readers) {
        const scores = scorer.scoresOfWord(word, (SCORE_SCALE * step) / scorer.rarityOf(key));
        out.set(scores, start);
        start += scores.length;
      }
      return true;
    },
  };
}
