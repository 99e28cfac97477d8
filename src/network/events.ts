/** Describes groups of stories as events: what happened, when, and how readers felt. */

import { argmax, byName, mean, rowOf, sum, toShares } from "../compute/arrays.js";
import { Random } from "../compute/random.js";
import { type Consensus, consensusOf } from "../metrics/consensus.js";
import { textAt } from "../text/text-list.js";
import { byCentrality } from "./clustering/cluster.js";
import type { StoryVectors } from "./clustering/story-vectors.js";
import type { Heir } from "./event-ids.js";
import { headlineOf, isVoted, referenceTo, type Stories } from "./stories.js";
import { inverseFrequency } from "./terms.js";

export interface NewsEvent extends Consensus {
  /** It stays the same as other stories come and go. */
  id: string;
  size: number;
  /** The title of its most central story, or that story's opening if the title is a stock one. */
  title: string;
  /** That story's id. */
  central: string;
  /** That story's address. */
  link?: string;
  /** The words that set it apart, most telling first. */
  words: string[];
  /** Its stories' mean shares. Empty if none has votes or a forecast. */
  emotions: Record<string, number>;
  top: string | null;
  /** How many of its stories have no votes, and count in `emotions` by their forecasts. */
  forecasts: number;
  /** The times of its first and last story. */
  from?: string;
  to?: string;
  /** In time order. */
  ids: string[];
}

/** Stories with what is known of their readers. */
export interface RatedStories {
  stories: Stories;
  labels: string[];
  /** Shaped like `stories.votes`: the forecast shares of each story without votes, or zeros. */
  forecasts?: Float64Array;
  /** Of a model from which stories have been removed. */
  heirs?: Heir[];
}

const [STOCK_TITLE_LENGTH, STOCK_TITLE_USES] = [30, 5];
const TELLING_WORDS = 8;
/** A word that scores less than this part of the best one's is padding. */
const LEAST_TELLING = 0.15;
const [COMMON_SHARE, FEWEST_ELSEWHERE] = [0.2, 20];
const HAS_WORD = /\p{L}.|.\p{L}|\p{Lo}/u;
/** The mean over many events is steady after fewer shuffles. */
const [MOST_SHUFFLES, STORIES_SHUFFLED] = [20, 200_000];

/** A story's shares by its votes, or else by its forecast. */
export function sharesAt({ stories, labels, forecasts }: RatedStories, story: number): number[] | undefined {
  const votes = rowOf(stories.votes, story, labels.length);
  const row = sum(votes) > 0 || !forecasts ? votes : rowOf(forecasts, story, labels.length);
  return sum(row) > 0 ? toShares(row) : undefined;
}

export class EventDescriber {
  readonly #rated: RatedStories;
  readonly #vectors: StoryVectors;
  #shortTitles: Map<string, number> | undefined;

  constructor(rated: RatedStories, vectors: StoryVectors) {
    this.#rated = rated;
    this.#vectors = vectors;
  }

  describe(members: readonly number[], id: string): NewsEvent {
    const { stories, labels } = this.#rated;
    const { days } = this.#vectors;
    const votes = this.#votesOf(members);
    const shares = members.map((story) => sharesAt(this.#rated, story)).filter((row) => row !== undefined);
    const emotions = labels.map((_, label) => mean(shares.map((row) => row[label])));
    const dated = members.filter((story) => !Number.isNaN(days[story])).sort((a, b) => days[a] - days[b]);
    const timeOf = (story: number | undefined): string | undefined =>
      story === undefined ? undefined : new Date(stories.times[story]).toISOString();
    const [centre] = byCentrality(this.#vectors, members);
    const { id: central, link } = referenceTo(stories, centre);
    return {
      id,
      size: members.length,
      title: this.#titleOf(centre),
      central,
      link,
      words: this.#tellingWords(members),
      emotions: shares.length > 0 ? byName(labels, emotions) : {},
      top: shares.length > 0 ? labels[argmax(emotions)] : null,
      forecasts: shares.length - votes.length,
      ...(votes.length > 0 ? consensusOf(votes) : { cmp: null, cvp: null, mn: 0 }),
      from: timeOf(dated[0]),
      to: timeOf(dated.at(-1)),
      ids: dated
        .concat(members.filter((story) => Number.isNaN(days[story])))
        .map((story) => stories.ids[story]),
    };
  }

  /** What chance gives: the mean CMP of the same voted stories, dealt at random into groups of the same sizes. */
  shuffledCmp(groups: readonly number[][], seed: number): number | null {
    const voted = groups.map((members) => this.#votesOf(members)).filter(({ length }) => length > 1);
    if (voted.length === 0) return null;
    const [random, deck] = [new Random(seed), voted.flat()];
    const length = Math.min(MOST_SHUFFLES, Math.ceil(STORIES_SHUFFLED / deck.length));
    const meanCmp = (): number => {
      const hand = random.shuffle(deck).slice();
      return mean(voted.map((rows) => consensusOf(hand.splice(-rows.length)).cmp as number));
    };
    return mean(Array.from({ length }, meanCmp));
  }

  /** Exports fill a missing title with a stock one, such as "Timeline Photos". The text then says more. */
  #titleOf(story: number): string {
    const { headlines, texts, ids } = this.#rated.stories;
    if (!this.#shortTitles) {
      this.#shortTitles = new Map();
      for (let other = 0; other < ids.length; other++) {
        const title = textAt(headlines, other);
        if (title.length <= STOCK_TITLE_LENGTH)
          this.#shortTitles.set(title, (this.#shortTitles.get(title) ?? 0) + 1);
      }
    }
    const title = textAt(headlines, story);
    const isStock = (this.#shortTitles.get(title) ?? 0) >= STOCK_TITLE_USES;
    return (isStock && headlineOf({ text: textAt(texts, story) })) || title;
  }

  #votesOf(members: readonly number[]): Float64Array[] {
    const { stories, labels } = this.#rated;
    return members
      .filter((story) => isVoted(stories, story))
      .map((story) => rowOf(stories.votes, story, labels.length));
  }

  /** Common among the members and rare among the rest: each term's part in the divergence of the two. */
  #tellingWords(members: readonly number[]): string[] {
    const { vocabulary, ids, starts } = this.#rated.stories.tokens;
    const { tokenTerms, frequencies, days } = this.#vectors;
    // A term is spelled as a majority vote of its tokens (Boyer and Moore) says.
    const tallies = new Map<number, { stories: number; last: number; word: number; lead: number }>();
    for (const story of members) {
      for (let at = starts[story]; at < starts[story + 1]; at++) {
        if (tokenTerms[at] < 0) continue;
        const tally = tallies.get(tokenTerms[at]) ?? { stories: 0, last: -1, word: -1, lead: 0 };
        if (tally.last < 0) tallies.set(tokenTerms[at], tally);
        if (tally.last !== story) tally.stories++;
        if (tally.lead === 0) tally.word = ids[at];
        tally.lead += tally.word === ids[at] ? 1 : -1;
        tally.last = story;
      }
    }
    const scored: { word: string; score: number }[] = [];
    for (const [term, { stories, word }] of tallies) {
      if (stories < Math.min(2, members.length) || !HAS_WORD.test(vocabulary[word])) continue;
      // The stop words of other languages are known only by being everywhere.
      const elsewhere = frequencies[term] - stories;
      if (elsewhere > Math.max(FEWEST_ELSEWHERE, COMMON_SHARE * (days.length - members.length))) continue;
      const lift = Math.log(stories / members.length) + inverseFrequency(frequencies[term], days.length);
      scored.push({ word: vocabulary[word], score: stories * lift });
    }
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, TELLING_WORDS)
      .filter(({ score }) => score >= LEAST_TELLING * scored[0].score)
      .map(({ word }) => word);
  }
}
