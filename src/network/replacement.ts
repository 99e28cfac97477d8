/** The first paper's pruning: a newcomer takes the place of the nearest older story, if that is near enough. */
import type { Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import type { TransportIndex } from "../transport/transport-index.js";
import { findStoredNeighbours, type Neighbour, openSearch, type StoryCorpus } from "./neighbours.js";
import { isVoted, type Stories } from "./stories.js";

export interface Replacement extends Neighbour {
  /** The newcomer. `story` is the one that it replaced. */
  by: number;
}

export interface Pruning {
  threshold: number;
  replacements: Replacement[];
}

export type VotedCorpus = StoryCorpus & { stories: Pick<Stories, "votes"> };

/** A newcomer's nearest few usually include one that is still there, which saves a search. */
const NEIGHBOURS_LISTED = 6;
const MOST_BISECTIONS = 16;

/** Replays the arrival of `newcomers` among a corpus's stories, which must be in time order. */
export class Succession {
  readonly #corpus: VotedCorpus;
  readonly #newcomers: readonly number[];
  readonly #lists: Neighbour[][];
  #index: TransportIndex | undefined;

  /** No threshold above `radius` may be tried afterwards. */
  static async open(
    corpus: VotedCorpus,
    newcomers: readonly number[],
    radius: number,
    runner: Runner,
    reporter: Reporter,
  ): Promise<Succession> {
    const queries = newcomers.map((story) => ({ story, count: NEIGHBOURS_LISTED, below: story, radius }));
    return new Succession(corpus, newcomers, await findStoredNeighbours(corpus, queries, runner, reporter));
  }

  private constructor(corpus: VotedCorpus, newcomers: readonly number[], lists: Neighbour[][]) {
    this.#corpus = corpus;
    this.#newcomers = newcomers;
    this.#lists = lists;
  }

  /** Stops after `most` replacements. */
  within(threshold: number, most: number = Number.POSITIVE_INFINITY): Pruning {
    const { stories } = this.#corpus;
    const present = new Uint8Array(stories.ids.length).fill(1);
    const unvoted = present.map((_, story) => Number(!isVoted(stories, story)));
    const replacements: Replacement[] = [];
    for (let turn = 0; turn < this.#newcomers.length && replacements.length < most; turn++) {
      // A story without votes would take the place of one that teaches, and teach nothing.
      const among = isVoted(stories, this.#newcomers[turn]) ? present : unvoted;
      const nearest = this.#nearestPresent(turn, among, threshold);
      if (!nearest) continue;
      present[nearest.story] = 0;
      unvoted[nearest.story] = 0;
      replacements.push({ ...nearest, by: this.#newcomers[turn] });
    }
    return { threshold, replacements };
  }

  /** Exactly `count` replacements under about the lowest threshold that gives them, or all there can be. */
  dropping(count: number): Pruning {
    const farthestListed = this.#lists.reduce(
      (farthest, list) => Math.max(farthest, list.at(-1)?.distance ?? 0),
      0,
    );
    let [low, high] = [0, 2 * farthestListed + Number.EPSILON];
    let best: Pruning | undefined;
    for (let step = 0; step < MOST_BISECTIONS && best?.replacements.length !== count; step++) {
      const middle = (low + high) / 2;
      const tried = this.within(middle, count + 1);
      if (tried.replacements.length >= count) [high, best] = [middle, tried];
      else low = middle;
    }
    const replacements = (best ?? this.within(Number.POSITIVE_INFINITY, count)).replacements.slice(0, count);
    const threshold =
      best?.threshold ?? replacements.reduce((largest, { distance }) => Math.max(largest, distance), 0);
    return { threshold, replacements };
  }

  #nearestPresent(turn: number, present: Uint8Array, radius: number): Neighbour | undefined {
    const list = this.#lists[turn];
    const listed = list.find(({ story, distance }) => present[story] || distance >= radius);
    if (listed) return listed.distance < radius ? listed : undefined;
    if (list.length < NEIGHBOURS_LISTED) return undefined;
    const story = this.#newcomers[turn];
    this.#index ??= openSearch(this.#corpus);
    return this.#index.nearest(story, 1, { below: story, among: present, radius })[0];
  }
}
