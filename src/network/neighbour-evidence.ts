/** What the transport plans say about why stories are near a text. */
import { byName, rowOf, toShares } from "../compute/arrays.js";
import { isStopWord } from "../text/stop-words.js";
import { documentFrequencies } from "../text/token-table.js";
import type { Match } from "../transport/transport-index.js";
import { Likeness } from "./likeness.js";
import { referenceTo, type Stories, type StoryReference } from "./stories.js";

/** `mass` of the text's word `from` went to the story's word `to`. */
export interface WordPair {
  from: string;
  to: string;
  mass: number;
}

export interface NeighbourEvidence extends StoryReference {
  distance: number;
  /** Its part in the forecast: 0 if it had no vote. Those of a `network` model's k neighbours sum to 1. */
  weight: number;
  /** False if it is only the nearest of unrelated stories. */
  alike: boolean;
  votes: Record<string, number>;
  /** The flows of the transport plan that say most: heavy ones between close and uncommon words. */
  pairs: WordPair[];
}

/** A stored story's place, and its share of a vote of neighbours. */
export type Voter = [story: number, share: number];

const PAIRS_KEPT = 8;

export class MatchExplainer {
  readonly #stories: Stories;
  readonly #labels: readonly string[];
  readonly #rarities = new Map<string, number>();
  readonly #hasUnitVectors: boolean | undefined;
  #likeness: Likeness | undefined;

  constructor(stories: Stories, labels: readonly string[], hasUnitVectors?: boolean) {
    this.#hasUnitVectors = hasUnitVectors;
    this.#stories = stories;
    this.#labels = labels;
    for (const [id, frequency] of documentFrequencies(stories.tokens).entries()) {
      this.#rarities.set(stories.tokens.vocabulary[id], Math.log((1 + stories.ids.length) / frequency));
    }
  }

  pairsOf(match: Match): WordPair[] {
    const credits = this.#creditsOf(match);
    const places = [...credits.keys()];
    const telling = places.filter(
      (place) => !isStopWord(match.moves[place].from) && !isStopWord(match.moves[place].to),
    );
    return (telling.length > 0 ? telling : places)
      .sort((left, right) => credits[right] - credits[left])
      .slice(0, PAIRS_KEPT)
      .map((place) => match.moves[place])
      .map(({ from, to, mass }) => ({ from, to, mass: Number(mass.toPrecision(6)) }));
  }

  /** `text` is the tokens that the matches are of. */
  neighbours(
    matches: readonly Match[],
    weights: readonly number[],
    text: readonly string[],
  ): NeighbourEvidence[] {
    this.#likeness ??= new Likeness(this.#stories.tokens, this.#hasUnitVectors);
    const alike = this.#likeness.judge(text, matches);
    return matches.map((match, rank) => ({
      ...referenceTo(this.#stories, match.story),
      distance: match.distance,
      weight: weights[rank],
      alike: alike[rank],
      votes: byName(this.#labels, this.#votesOf(match)),
      pairs: this.pairsOf(match),
    }));
  }

  /**
   * Each word's effect on each label. A neighbour pulls the forecast away from the prior, and the words
   * that tie it to the text share the credit, so the effects sum to the forecast less the prior.
   */
  wordEffects(
    matches: readonly Match[],
    weights: readonly number[],
    prior: readonly number[],
  ): Map<string, number[]> {
    const effects = new Map<string, number[]>();
    for (const [rank, match] of matches.entries()) {
      const pull = toShares(this.#votesOf(match)).map(
        (share, label) => weights[rank] * (share - prior[label]),
      );
      const credits = this.#creditsOf(match);
      match.moves.forEach(({ from }, place) => {
        const effect = effects.get(from) ?? prior.map(() => 0);
        effects.set(from, effect);
        for (let label = 0; label < pull.length; label++) effect[label] += credits[place] * pull[label];
      });
    }
    return effects;
  }

  #votesOf({ story }: Match): Float64Array {
    return rowOf(this.#stories.votes, story, this.#labels.length);
  }

  /** Each move's part in making the two texts alike. The parts sum to 1. */
  #creditsOf({ moves, distance: average }: Match): number[] {
    return toShares(
      moves.map(({ to, mass, distance }) => {
        const closeness = distance > 0 ? Math.exp(-((distance / average) ** 2)) : 1;
        return mass * (closeness * (this.#rarities.get(to) as number)) ** 2;
      }),
    );
  }
}
