import { mean } from "../../src/compute/arrays.js";
import { isEmoji } from "../../src/text/emoji.js";
import { indexWords } from "../../src/text/token-table.js";
import { tokenize } from "../../src/text/tokenizer.js";
import { fitPooled, pool } from "./pooled-fit.js";
import { linearMap, principalComponents, type Rows } from "./rows.js";
import type { Vocabulary } from "./vocabulary.js";
import { importanceOf, WHITENING, weighted } from "./weighting.js";

export const MOOD_DIMENSIONS = 16;
/** The length of a typical word's mood, against 1 for its meaning. */
const MOOD_LENGTH = 0.5;
const MOOD_PENALTY = 15;

/** Sixteen numbers a word that predict which emoji a post with that word carries. */
export function moodsOf(posts: string[], vocabulary: Vocabulary, features: Rows, usage: Rows): Rows {
  const words = [...vocabulary.keys()];
  const index = indexWords(words);
  const [wordings, emoji]: number[][][] = [[], []];
  for (const post of posts) {
    const ids = tokenize(post, "standard").flatMap((token) => index.get(token) ?? []);
    const carried = [...new Set(ids.filter((id) => isEmoji(words[id])))];
    if (carried.length === 0) continue;
    emoji.push(carried);
    wordings.push(ids.filter((id) => !carried.includes(id)));
  }
  const profiles = pool(emoji, usage).unit();
  const targets = principalComponents(
    profiles,
    new Array(profiles.count).fill(1),
    MOOD_DIMENSIONS,
    WHITENING,
  );
  const fitted = fitPooled(wordings, targets, weighted(features, vocabulary), MOOD_PENALTY);
  const [lengths, importance] = [fitted.lengths(), importanceOf(vocabulary)];
  const typical = Math.sqrt(
    mean(lengths.map((length, word) => importance[word] * length ** 2)) / mean(importance),
  );
  // An emoji's mood is its own profile, as strong as a word's meaning.
  const own = weighted(usage.times(linearMap(profiles.centred(), targets)).unit(), vocabulary);
  return fitted.map((value, word, column) =>
    isEmoji(words[word]) ? own.row(word)[column] : (value * MOOD_LENGTH) / typical,
  );
}
