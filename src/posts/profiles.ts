/** For each author, the mix of emotions on each topic. A post counts once, for its likeliest of each. */
import { argmax, byName, sum, toShares } from "../compute/arrays.js";
import { authorKey, type Document, timestampOf } from "../corpus/document.js";
import { compareRates, type Interval, rateInterval, SIGNIFICANCE } from "../metrics/significance.js";
import type { PostForecasts } from "./analysis.js";
import { type Period, periodFor, startOf } from "./periods.js";

export interface EmotionMix {
  posts: number;
  /** Each emotion's share of the posts. */
  emotions: Record<string, number>;
  counts: Record<string, number>;
}

/** How one author feels about one topic. */
export interface Profile extends EmotionMix {
  author: string;
  /** Null gathers the posts that got an emotion but no topic, as Chinese ones do by default. */
  topic: string | null;
  /** The commonest emotion. */
  top: string;
  /** Where each share would lie over many such posts, with 95% confidence. It ignores the models' own errors. */
  intervals: Record<string, Interval>;
  /** The length of the timeline's periods, the same in every profile. */
  period: Period;
  /** The periods that have posts, oldest first. */
  timeline: (EmotionMix & { start: string })[];
  /** Null unless the later half of the posts differs from the earlier by more than chance. */
  change: MoodChange | null;
}

export interface MoodChange {
  /** The emotion whose share rose most surely. */
  emotion: string;
  before: number;
  after: number;
  /** The time of the later half's first post. */
  since: string;
  /** From a χ² test, multiplied by the number of emotions that were candidates. */
  p: number;
}

/** The posts that are in no profile. */
export interface LeftOut {
  /** How many have no author. */
  unsigned: number;
  /** How many have an author, but got no emotion. */
  unread: number;
}

interface DatedEmotion {
  emotion: number;
  /** NaN if the post has no time. */
  time: number;
}

/** With fewer posts in a half, χ² finds changes that are not there. */
const FEWEST_POSTS_IN_HALF = 5;

function countsOf(posts: readonly DatedEmotion[], names: readonly string[]): number[] {
  const counts = names.map(() => 0);
  for (const { emotion } of posts) counts[emotion]++;
  return counts;
}

function mixOf(counts: number[], names: readonly string[]): EmotionMix {
  return { posts: sum(counts), emotions: byName(names, toShares(counts)), counts: byName(names, counts) };
}

function timelineOf(
  dated: readonly DatedEmotion[],
  names: readonly string[],
  period: Period,
): Profile["timeline"] {
  const byStart = new Map<string, number[]>();
  for (const { emotion, time } of dated) {
    const start = startOf(period, time);
    const counts = byStart.get(start) ?? names.map(() => 0);
    counts[emotion]++;
    byStart.set(start, counts);
  }
  return Array.from(byStart, ([start, counts]) => ({ start, ...mixOf(counts, names) }));
}

function changeOf(dated: readonly DatedEmotion[], names: readonly string[]): MoodChange | null {
  const since = dated[dated.length >> 1]?.time;
  const halves = [dated.filter(({ time }) => time < since), dated.filter(({ time }) => time >= since)];
  if (halves.some(({ length }) => length < FEWEST_POSTS_IN_HALF)) return null;
  const [early, late] = halves.map((half) => countsOf(half, names));
  const [before, after] = [toShares(early), toShares(late)];
  const candidates = names.filter((_, emotion) => early[emotion] + late[emotion] > 0).length;
  const pOfRise = names.map((_, emotion) =>
    after[emotion] > before[emotion]
      ? candidates * compareRates(early[emotion], sum(early), late[emotion], sum(late)).p
      : 1,
  );
  const risen = argmax(pOfRise.map((p) => -p));
  if (pOfRise[risen] >= SIGNIFICANCE) return null;
  const [emotion, p] = [names[risen], pOfRise[risen]];
  return { emotion, before: before[risen], after: after[risen], since: new Date(since).toISOString(), p };
}

/** Ties keep the order of first appearance. */
function busiestFirst<Key, Group>(groups: Map<Key, Group>, sizeOf: (group: Group) => number): [Key, Group][] {
  return Array.from(groups, (entry) => ({ entry, size: sizeOf(entry[1]) }))
    .sort((a, b) => b.size - a.size)
    .map(({ entry }) => entry);
}

/** Gathers analysed posts. It keeps two numbers of each, and none of its text. */
export class ProfileBuilder {
  readonly leftOut: LeftOut = { unsigned: 0, unread: 0 };
  readonly #spellings = new Map<string, string>();
  readonly #authors = new Map<string, Map<string | null, DatedEmotion[]>>();
  /** Several models may answer, one for each language, so emotions are gathered by name. */
  readonly #emotions: string[] = [];
  readonly #answerers = new Set<string | undefined>();
  #earliest = Number.POSITIVE_INFINITY;
  #latest = Number.NEGATIVE_INFINITY;

  /** The first spelling seen of an author, which stands for `Ann`, `ann` and `@ann` alike. */
  nameOf(author: string): string {
    const key = authorKey(author);
    if (!this.#spellings.has(key)) this.#spellings.set(key, author);
    return this.#spellings.get(key) as string;
  }

  add({ author: spelled, time: written }: Document, forecasts: PostForecasts): void {
    if (spelled === undefined) {
      this.leftOut.unsigned++;
      return;
    }
    const author = this.nameOf(spelled);
    const [topic, emotion] = [forecasts.topic.top, forecasts.emotion.top];
    if (emotion === null) {
      this.leftOut.unread++;
      return;
    }
    if (!this.#answerers.has(forecasts.emotion.model)) {
      this.#answerers.add(forecasts.emotion.model);
      this.#emotions.push(
        ...Object.keys(forecasts.emotion.emotions).filter((name) => !this.#emotions.includes(name)),
      );
    }
    const time = written ? timestampOf(written) : Number.NaN;
    if (time < this.#earliest) this.#earliest = time;
    if (time > this.#latest) this.#latest = time;
    const topics = this.#authors.get(author) ?? new Map<string | null, DatedEmotion[]>();
    const posts = topics.get(topic) ?? [];
    posts.push({ emotion: this.#emotions.indexOf(emotion), time });
    this.#authors.set(author, topics.set(topic, posts));
  }

  /** Authors with most posts come first, and so do each one's topics. */
  build(period: Period = periodFor(this.#latest - this.#earliest)): Profile[] {
    const postCount = (topics: Map<string | null, DatedEmotion[]>): number =>
      sum(Array.from(topics.values(), ({ length }) => length));
    return busiestFirst(this.#authors, postCount).flatMap(([author, topics]) =>
      busiestFirst(topics, ({ length }) => length).map(([topic, posts]) => ({
        author,
        topic,
        ...this.#summarise(posts, period),
      })),
    );
  }

  #summarise(posts: readonly DatedEmotion[], period: Period): Omit<Profile, "author" | "topic"> {
    const names = this.#emotions;
    const counts = countsOf(posts, names);
    const dated = posts.filter(({ time }) => !Number.isNaN(time)).sort((a, b) => a.time - b.time);
    return {
      top: names[argmax(counts)],
      ...mixOf(counts, names),
      intervals: byName(
        names,
        counts.map((count) => rateInterval(count, posts.length)),
      ),
      period,
      timeline: timelineOf(dated, names, period),
      change: changeOf(dated, names),
    };
  }
}
