import { sum } from "../compute/arrays.js";
import { LONGEST_READABLE } from "./spelling.js";
import { type Segmentation, wordList } from "./word-list.js";

/** What an unlisted name costs, and each of its letters. A split must cost less. */
const NAME_COST = 100;
const NAME_LETTER_COST = 20;
const SHORTEST_SPLIT = 5;
/** Capitals are trusted, unless ignoring them reads this much better, as in "iPhone" and "NASAlaunch". */
const CAPITALS_BONUS = 45;
const CASED_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

function splitByFrequency(letters: string): Segmentation {
  const word = letters.toLowerCase();
  const english = wordList("english");
  const whole = {
    words: [word],
    cost: Math.min(english.costOf(word), NAME_COST + NAME_LETTER_COST * word.length),
  };
  if (word.length < SHORTEST_SPLIT) return whole;
  const split = english.segment(word, 0, word.length, whole.cost);
  return split.cost < whole.cost ? split : whole;
}

function splitLetters(letters: string): string[] {
  const caseless = splitByFrequency(letters);
  const parts = letters.match(CASED_PART) as string[];
  if (parts.length === 1) return caseless.words;
  const isListed = caseless.words.every((word) => Number.isFinite(wordList("english").costOf(word)));
  const cased = parts.map(splitByFrequency);
  const isCaselessBetter =
    caseless.cost < sum(cased.map(({ cost }) => cost)) - CAPITALS_BONUS * (parts.length - 1);
  return isListed && isCaselessBetter ? caseless.words : cased.flatMap(({ words }) => words);
}

/**
 * The words in a hashtag or handle, which together are as long as it is.
 * Capitals and digits mark the joins; where there are none, word frequencies find them.
 */
export function splitTag(tag: string): string[] {
  if (tag.length > LONGEST_READABLE || !/^[a-zA-Z\d]+$/.test(tag)) return [tag];
  if (!/\d/.test(tag)) return splitLetters(tag);
  return (tag.match(/\d+|\D+/g) as string[]).flatMap((run) => (/\d/.test(run) ? [run] : splitLetters(run)));
}
