/** Describes the network's communities as events: what happened, when, and how readers felt. */
import { argmax, byName, mean, rowOf, toShares } from "../compute/arrays.js";
import { Random } from "../compute/random.js";
import { type Consensus, consensusOf } from "../metrics/consensus.js";
import { isStopWord } from "../text/stop-words.js";
import { textAt } from "../text/text-list.js";
import { documentFrequencies, idsOf } from "../text/token-table.js";
import type { Edge } from "./edges.js";
import { referenceTo, type Stories } from "./stories.js";

export interface NewsEvent extends Consensus {
  /** Its rank by size, from 1. */
  id: number;
  size: number;
  /** The title of its best-connected story. */
  title: string;
  /** The words that set it apart, most telling first. */
  words: string[];
  /** Its stories' mean shares. */
  emotions: Record<string, number>;
  top: string;
  /** The times of its first and last story. */
  from?: string;
  to?: string;
  ids: string[];
}

const TELLING_WORDS = 8;
const SHUFFLES = 20;

export class EventDescriber {
  readonly #stories: Stories;
  readonly #labels: string[];
  readonly #frequencies: Int32Array;
  readonly #degrees: Int32Array;

  constructor(stories: Stories, labels: string[], edges: readonly Edge[]) {
    this.#stories = stories;
    this.#labels = labels;
    this.#frequencies = documentFrequencies(stories.tokens);
    this.#degrees = new Int32Array(stories.ids.length);
    for (const [earlier, later] of edges) {
      this.#degrees[earlier]++;
      this.#degrees[later]++;
    }
  }

  describe(members: number[], id: number): NewsEvent {
    const { ids, headlines, times } = this.#stories;
    const votes = this.#votesOf(members);
    const shares = votes.map(toShares);
    const emotions = this.#labels.map((_, label) => mean(shares.map((row) => row[label])));
    const dated = members.filter((story) => !Number.isNaN(times[story])).sort((a, b) => times[a] - times[b]);
    const timeOf = (story: number | undefined): string | undefined =>
      story === undefined ? undefined : referenceTo(this.#stories, story).time;
    return {
      id,
      size: members.length,
      title: textAt(headlines, members[argmax(members.map((story) => this.#degrees[story]))]),
      words: this.#tellingWords(members),
      emotions: byName(this.#labels, emotions),
      top: this.#labels[argmax(emotions)],
      ...consensusOf(votes),
      from: timeOf(dated[0]),
      to: timeOf(dated.at(-1)),
      ids: members.map((story) => ids[story]),
    };
  }

  /** The mean CMP of the communities that have one. */
  meanCmp(communities: readonly number[][]): number | null {
    const scores = communities.flatMap((members) => consensusOf(this.#votesOf(members)).cmp ?? []);
    return scores.length > 0 ? mean(scores) : null;
  }

  /** What chance gives: the same stories, dealt at random into communities of the same sizes. */
  shuffledCmp(communities: readonly number[][], seed: number): number | null {
    const random = new Random(seed);
    const scores = Array.from({ length: SHUFFLES }, () => {
      const deck = random.shuffle(communities.flat());
      return this.meanCmp(communities.map(({ length }) => deck.splice(-length))) ?? [];
    }).flat();
    return scores.length > 0 ? mean(scores) : null;
  }

  #votesOf(members: readonly number[]): Float64Array[] {
    return members.map((story) => rowOf(this.#stories.votes, story, this.#labels.length));
  }

  /** Common among the members and rare among the rest: each word's part in the divergence of the two. */
  #tellingWords(members: readonly number[]): string[] {
    const { tokens, ids } = this.#stories;
    const counts = new Map<number, number>();
    for (const story of members) {
      for (const word of new Set(idsOf(tokens, story))) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    // Half a story is discounted, so that a word that the members share beats one story's rare word.
    const scoreOf = (word: number, count: number): number =>
      (count - 0.5) *
      Math.log((count / members.length) * ((ids.length + 1) / (this.#frequencies[word] + 0.5)));
    return Array.from(counts, ([word, count]) => ({
      word: tokens.vocabulary[word],
      score: scoreOf(word, count),
    }))
      .filter(({ word }) => !isStopWord(word))
      .sort((a, b) => b.score - a.score)
      .slice(0, TELLING_WORDS)
      .map(({ word }) => word);
  }
}
