import type { NeighbourEvidence } from "../network/neighbour-evidence.js";
import type { LocatedToken } from "../text/tokenizer.js";

export type { NeighbourEvidence };

/** Why a model answered as it did. */
export interface Evidence {
  /** For each label, the words that raised its share most, strongest first, as they were typed. */
  words: Record<string, WordEffect[]>;
  /** The words that lowered the leading label's share most. Their effects are negative. */
  against: WordEffect[];
  /** For each label, the words that raise it for the row's audience more than for the average. */
  audience?: Record<string, WordEffect[]>;
  /** The nearest stored stories, from models that store them. */
  neighbours?: NeighbourEvidence[];
  /** The text's main topics, from topic models. */
  topics?: TopicEvidence[];
}

export interface WordEffect {
  word: string;
  /** About how much lower the label's share would be without the word. */
  effect: number;
}

export interface TopicEvidence {
  /** The emotion that the topic belongs to, or stirs most. */
  label: string;
  share: number;
  words: string[];
}

const WORDS_PER_LABEL = 5;
const SMALLEST_EFFECT = 1e-6;

/** Given each word's effect on every label, picks those that raise each label most, then those that lower it most. */
export function strongestWords(
  labels: readonly string[],
  effects: ReadonlyMap<string, ArrayLike<number>>,
): Evidence["words"] {
  const strongestFor = (label: number): WordEffect[] => {
    const all = Array.from(effects, ([word, byLabel]) => ({ word, effect: byLabel[label] }));
    return [1, -1].flatMap((sign) =>
      all
        .filter(({ effect }) => sign * effect >= SMALLEST_EFFECT)
        .sort((a, b) => sign * (b.effect - a.effect))
        .slice(0, WORDS_PER_LABEL),
    );
  };
  return Object.fromEntries(labels.map((name, label) => [name, strongestFor(label)]));
}

/** Parts `strongestWords` by their sign, and respells each token as it was first typed. */
export function wordEvidence(
  strongest: Evidence["words"],
  top: string | null,
  text: string,
  located: readonly LocatedToken[],
): Pick<Evidence, "words" | "against"> {
  const typed = new Map(located.toReversed().map(({ token, start, end }) => [token, text.slice(start, end)]));
  const withSign = (label: string, sign: number): WordEffect[] =>
    strongest[label]
      .filter(({ effect }) => sign * effect > 0)
      .map(({ word, effect }) => ({ word: typed.get(word) ?? word, effect }));
  return {
    words: Object.fromEntries(Object.keys(strongest).map((label) => [label, withSign(label, 1)])),
    against: top === null ? [] : withSign(top, -1),
  };
}
