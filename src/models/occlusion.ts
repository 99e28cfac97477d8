import { CLAUSE_BREAK } from "../text/scanner.js";
import type { Passage, Predictor } from "./contract.js";
import { type Evidence, strongestWords } from "./evidence.js";

/** Keeps the cost linear in a long text's length. Its most frequent words are the ones tried. */
const MOST_WORDS_TRIED = 400;

function mostFrequent<Word>(words: readonly Word[]): Word[] {
  const counts = new Map<Word, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_WORDS_TRIED)
    .map(([word]) => word);
}

/** Each word's effect on each label: how far the shares fall when the predictor reads the text without it. */
export async function effectsByOcclusion(
  predictor: Predictor,
  passage: Passage,
  shares: number[],
  prior: number[],
): Promise<Map<string, number[]>> {
  const effects = new Map<string, number[]>();
  for (const word of mostFrequent(passage.tokens.filter((token) => token !== CLAUSE_BREAK))) {
    const tokens = passage.tokens.filter((token) => token !== word);
    const [score] =
      tokens.length > 0 ? await predictor.score([{ ...passage, text: tokens.join(" "), tokens }], false) : [];
    const without = score?.shares ?? prior;
    effects.set(
      word,
      shares.map((share, label) => share - without[label]),
    );
  }
  return effects;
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
