/** The mean shares of some stories, and whether they differ from those of others by more than noise. */
import { byName, mean, rowOf, sum } from "../compute/arrays.js";
import { SIGNIFICANCE } from "../metrics/significance.js";
import { type RatedStories, sharesAt } from "../network/events.js";

export type Shares = Record<string, number>;

export interface Mood {
  stories: number;
  /** How many of them have votes. */
  voted: number;
  /** How many have none, and count in `emotions` by their forecasts. */
  forecasts: number;
  reactions: number;
  /** The mean shares, each story counting once. Null if no story has any. */
  emotions: Shares | null;
  /** The shares of all the reactions together. */
  weighted: Shares | null;
}

export interface Change {
  /** The share now, less the share before. */
  change: number;
  /** Chance alone leaves every label's change within its margin 95 times in 100. */
  margin: number;
  significant: boolean;
}

export type Changes = Record<"emotions" | "weighted", Record<string, Change> | null>;

export interface Rating {
  shares: number[];
  reactions: number;
}

/** The stories that have shares. */
export function ratingsOf(rated: RatedStories, members: readonly number[]): Rating[] {
  return members.flatMap((story) => {
    const shares = sharesAt(rated, story);
    return shares ? { shares, reactions: sum(rowOf(rated.stories.votes, story, shares.length)) } : [];
  });
}

type Weighing = (rating: Rating) => number;
const BY_STORY: Weighing = () => 1;
const BY_REACTIONS: Weighing = ({ reactions }) => reactions;

export function meanShares(ratings: readonly Rating[], weightOf: Weighing = BY_STORY): number[] | undefined {
  const total = sum(ratings.map(weightOf));
  if (total === 0) return undefined;
  return ratings[0].shares.map(
    (_, label) => sum(ratings.map((rating) => weightOf(rating) * rating.shares[label])) / total,
  );
}

export function moodOf(rated: RatedStories, members: readonly number[]): Mood {
  const ratings = ratingsOf(rated, members);
  const voted = ratings.filter(({ reactions }) => reactions > 0).length;
  const named = (shares?: number[]): Shares | null => (shares ? byName(rated.labels, shares) : null);
  return {
    stories: members.length,
    voted,
    forecasts: ratings.length - voted,
    reactions: sum(ratings.map(BY_REACTIONS)),
    emotions: named(meanShares(ratings)),
    weighted: named(meanShares(ratings, BY_REACTIONS)),
  };
}

/** The normal quantile that leaves `tail` above it, to within 0.0005 (Abramowitz and Stegun, 26.2.23). */
export function normalQuantile(tail: number): number {
  const t = Math.sqrt(-2 * Math.log(tail));
  return (
    t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)))
  );
}

/**
 * The story is the unit, since one story's readers do not react apart. Its variance is pooled over both periods,
 * and each counts by Kish's effective size, so that one viral story does not pass for a trend.
 */
function compare(labels: string[], now: Rating[], before: Rating[], weightOf: Weighing): Changes["emotions"] {
  const [sharesNow, sharesBefore] = [meanShares(now, weightOf), meanShares(before, weightOf)];
  if (!sharesNow || !sharesBefore) return null;
  const inverseSize = (ratings: Rating[]): number =>
    sum(ratings.map((rating) => weightOf(rating) ** 2)) / sum(ratings.map(weightOf)) ** 2;
  const scale = inverseSize(now) + inverseSize(before);
  const pooled = now.concat(before).filter((rating) => weightOf(rating) > 0);
  const quantile = normalQuantile(SIGNIFICANCE / 2 / labels.length);
  const changeOf = (label: number): Change => {
    const shares = pooled.map((rating) => rating.shares[label]);
    const centre = mean(shares);
    const variance = sum(shares.map((share) => (share - centre) ** 2)) / (shares.length - 1);
    const [change, margin] = [sharesNow[label] - sharesBefore[label], quantile * Math.sqrt(variance * scale)];
    // Equal stories have no variance, and their means still differ by rounding.
    return { change, margin, significant: Math.abs(change) > margin + 1e-9 };
  };
  return byName(
    labels,
    labels.map((_, label) => changeOf(label)),
  );
}

export function changesOf(
  rated: RatedStories,
  current: readonly number[],
  previous: readonly number[],
): Changes {
  const [now, before] = [ratingsOf(rated, current), ratingsOf(rated, previous)];
  return {
    emotions: compare(rated.labels, now, before, BY_STORY),
    weighted: compare(rated.labels, now, before, BY_REACTIONS),
  };
}
