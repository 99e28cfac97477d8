/** Turns the words' scores, and any other learners', into calibrated shares. */
import { softmax } from "../../compute/arrays.js";
import { CLAUSE_BREAK } from "../../text/scanner.js";
import type { Passage, Score } from "../contract.js";
import { type Evidence, strongestWords } from "../evidence.js";
import { WordScorer, type WordWeights } from "./weights.js";

export interface LinearState {
  words: WordWeights;
  /** Each label's log mean share in training. */
  baseline: number[];
  blend: Blend;
}

/** Shares are the softmax of the biases plus the weighted scores. */
export interface Blend {
  biases: number[];
  /** The weight of the words' scores in a text of median length. */
  words: number;
  /** What each unit of `lengthOf` adds to that weight. */
  length: number;
}

/** 0 for a text of median mass. It stays within the range that training saw. */
export function lengthOf(mass: number, { masses }: Pick<WordWeights, "masses">): number {
  return Math.log(Math.max(masses[0], Math.min(masses[2], mass)) / masses[1]);
}

export class WordForecaster {
  readonly #state: LinearState;
  readonly #labels: readonly string[];
  readonly #scorer: WordScorer;
  readonly #blended: Float64Array;

  constructor(state: LinearState, labels: readonly string[]) {
    this.#state = state;
    this.#labels = labels;
    this.#scorer = WordScorer.of(state.words);
    this.#blended = new Float64Array(labels.length);
  }

  /** `others` is the sum of other learners' weighted scores, with the `blend` that was fitted with them. */
  score(
    { tokens, text }: Passage,
    explain: boolean,
    blend: Blend = this.#state.blend,
    others?: ArrayLike<number>,
  ): Score | null {
    const scorer = this.#scorer;
    if (!scorer.read(tokens, text)) return null;
    const blended = this.#blended;
    const weight = Math.max(0, blend.words + blend.length * lengthOf(scorer.mass, this.#state.words));
    for (let label = 0; label < blended.length; label++)
      blended[label] = blend.biases[label] + weight * scorer.scores[label] + (others ? others[label] : 0);
    const shares = softmax(blended);
    return explain ? { shares, evidence: { words: this.#explain(tokens, weight, shares) } } : { shares };
  }

  #explain(tokens: readonly string[], weight: number, shares: number[]): Evidence["words"] {
    const effects = this.#scorer.partsOf(tokens);
    effects.delete(CLAUSE_BREAK);
    for (const part of effects.values()) {
      const without = softmax(this.#blended.map((score, label) => score - weight * part[label]));
      part.set(shares.map((share, label) => share - without[label]));
    }
    return strongestWords(this.#labels, effects);
  }
}
