/** What the n-gram learner reads in a text, as hashes. Stored weights depend on every detail here. */
import { hashText, mixBits } from "../../../compute/random.js";
import { HAN, kindAt } from "../../../text/characters.js";

/** Keeps a text of one or two common words from sounding as sure as a sentence. */
const NORM_SMOOTHING = 0.5;
const GRAM_SEED = 0x51ed270b;
const GRAM_LETTERS = 4;
/** Longer tokens are codes and run-together phrases, whose opening says enough. */
export const LONGEST_SPELLED = 24;

export function wordKey(word: string): number {
  return hashText(word) | 1;
}

/**
 * Writes the keys of a Chinese word's characters, or of any other's runs of four letters, counting its two ends
 * as spaces. Returns their number, which is at most `LONGEST_SPELLED`.
 */
export function writeGramKeys(word: string, keys: Int32Array): number {
  const length = Math.min(word.length, LONGEST_SPELLED);
  const isChinese = kindAt(word, 0) === HAN;
  const size = isChinese ? 1 : GRAM_LETTERS;
  const margin = isChinese ? 0 : 1;
  let count = 0;
  // Not `-margin`, whose −0 would make the compiler give up on integers.
  for (let start = 0 - margin; start + size <= length + margin; start++) {
    let hash = GRAM_SEED;
    for (let at = start; at < start + size; at++)
      hash = Math.imul(hash ^ (at >= 0 && at < length ? word.charCodeAt(at) : 0x20), 0x01000193);
    keys[count++] = mixBits(hash) | 1;
  }
  return count;
}

const gramScratch = new Int32Array(LONGEST_SPELLED);

export function gramKeys(word: string): number[] {
  const keys: number[] = new Array(writeGramKeys(word, gramScratch));
  for (let at = 0; at < keys.length; at++) keys[at] = gramScratch[at];
  return keys;
}

/** What each of a word's `count` n-grams counts for, so that long and short words weigh alike. */
export function gramAmount(count: number): number {
  return 1.2 / Math.sqrt(count);
}

/** How much the token at a place counts. A title or a first sentence says more than what follows. */
export function emphasisAt(place: number): number {
  return 0.4 + 8 / (10 + place);
}

/** What a text's features are divided by, given its squared norm: the sum of its words' squared values. */
export function normOf(squaredNorm: number): number {
  return Math.sqrt(squaredNorm + NORM_SMOOTHING);
}
