/** How much each word, and each axis, counts. */
import { isEmoji } from "../../src/text/emoji.js";
import type { Rows } from "./rows.js";
import type { Vocabulary } from "./vocabulary.js";

export const WHITENING = 0.5;
/** A word with this share of running text gets half the weight of a rare one. */
const HALF_WEIGHT_SHARE = 0.003;
const LEAST_EMOJI_WEIGHT = 0.7;

/** How much each word counts in choosing axes: between all words alike and all running text alike. */
export function importanceOf(vocabulary: Vocabulary): number[] {
  return Array.from(vocabulary.values(), Math.sqrt);
}

/** Smooth inverse frequency (Arora et al., 2017). An emoji says much however common it is. */
export function weighted(rows: Rows, vocabulary: Vocabulary): Rows {
  const weights = Array.from(vocabulary, ([word, share]) =>
    Math.max(HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + share), isEmoji(word) ? LEAST_EMOJI_WEIGHT : 0),
  );
  return rows.map((value, word) => value * weights[word]);
}
