import { CLAUSE_BREAK } from "../text/scanner.js";
import { isStopWord } from "../text/stop-words.js";
import type { LocatedToken } from "../text/tokenizer.js";
import type { Passage, Predictor } from "./contract.js";
import { type Evidence, strongestWords } from "./evidence.js";

/** Keeps the cost linear in a long text's length. Its most frequent words are the ones tried. */
const MOST_WORDS_TRIED = 400;
/** Each word that is tried costs a whole forecast, so a long text has fewer tried. */
const [TOKENS_REREAD, FEWEST_WORDS_TRIED] = [20_000, 24];

function mostFrequent<Word>(words: readonly Word[]): Word[] {
  const counts = new Map<Word, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_WORDS_TRIED)
    .map(([word]) => word);
}

function without(passage: Passage, located: readonly LocatedToken[], word: string): Passage {
  let [text, from] = ["", 0];
  for (const { token, start, end } of located) {
    if (token !== word) continue;
    text += passage.text.slice(from, start);
    from = end;
  }
  return {
    ...passage,
    text: text + passage.text.slice(from),
    tokens: passage.tokens.filter((token) => token !== word),
  };
}

/** Each word's effect on each label: how far the shares fall when the predictor reads the text without it. */
export async function effectsByOcclusion(
  predictor: Predictor,
  passage: Passage,
  located: readonly LocatedToken[],
  shares: number[],
  prior: number[],
): Promise<Map<string, number[]>> {
  const words = mostFrequent(passage.tokens.filter((token) => token !== CLAUSE_BREAK))
    .sort((a, b) => Number(isStopWord(a)) - Number(isStopWord(b)))
    .slice(0, Math.max(FEWEST_WORDS_TRIED, TOKENS_REREAD / passage.tokens.length));
  const variants = words.map((word) => without(passage, located, word));
  // Only a text of one word leaves nothing to read.
  const scores = variants[0]?.tokens.length ? await predictor.score(variants, false) : [];
  return new Map(
    words.map((word, at) => [
      word,
      shares.map((share, label) => share - (scores[at]?.shares ?? prior)[label]),
    ]),
  );
}

/**
 * The same over word ids, for a method whose shares move in steps or saturate, so that one word seldom changes
 * them. `measure` is its smooth stand-in for the shares.
 */
export function wordsByMeasure(
  labels: readonly string[],
  words: readonly string[],
  ids: number[],
  measure: (ids: number[]) => number[],
): Evidence["words"] {
  const whole = measure(ids);
  const effects = mostFrequent(ids).map((word): [string, number[]] => [
    words[word],
    measure(ids.filter((id) => id !== word)).map((without, label) => whole[label] - without),
  ]);
  return strongestWords(labels, new Map(effects));
}
