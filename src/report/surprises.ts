/** The stories whose votes fell furthest outside their forecasts' intervals. */
import { argmax, byName, rowOf, sum, toShares } from "../compute/arrays.js";
import { namesIn, sharesOver } from "../inference/stand-ins.js";
import { type Interval, rateInterval } from "../metrics/significance.js";
import type { Forecast } from "../models/forecast.js";
import type { RatedStories } from "../network/events.js";
import { referenceTo, type StoryReference } from "../network/stories.js";
import type { Shares } from "./mood.js";
import type { Part } from "./parts.js";

export interface Surprise extends StoryReference {
  /** Its group of `by`. */
  group?: string;
  votes: Record<string, number>;
  /** The real shares. */
  emotions: Shares;
  forecast: Shares;
  /** The label that fell furthest outside its interval. */
  label: string;
  interval: Interval;
  /** How far above the interval the share is, or below it if negative, after allowing for the luck of few votes. */
  gap: number;
}

const SURPRISES_KEPT = 20;
/** An event that the model misjudged would otherwise fill the list. */
const MOST_AN_EVENT = 2;

function surpriseOf(
  { stories, labels }: RatedStories,
  story: number,
  forecast: Forecast,
): Surprise | undefined {
  const votes = rowOf(stories.votes, story, labels.length);
  const [names, expected] = [namesIn(forecast, labels), sharesOver(forecast, labels)];
  if (!names || !expected || sum(votes) === 0) return undefined;
  // A model with more labels than the file spends part of its shares on those.
  const covered = sum(names.map((name) => forecast.emotions[name]));
  const intervals = names.map((name, label): Interval => {
    const [low, high] = forecast.intervals?.[name].map((end) => Math.min(1, end / covered)) ?? [];
    return [low ?? expected[label], high ?? expected[label]];
  });
  const gaps = intervals.map(([low, high], label) => {
    const [least, most] = rateInterval(votes[label], sum(votes));
    return Math.max(0, least - high) + Math.min(0, most - low);
  });
  const label = argmax(gaps.map(Math.abs));
  if (gaps[label] === 0) return undefined;
  return {
    ...referenceTo(stories, story),
    votes: byName(labels, votes),
    emotions: byName(labels, toShares(votes)),
    forecast: byName(labels, expected),
    label: labels[label],
    interval: intervals[label],
    gap: gaps[label],
  };
}

export function findSurprises(
  rated: RatedStories,
  forecasts: ReadonlyMap<number, Forecast>,
  events: readonly Part[],
  groupOf?: (story: number) => string,
): Surprise[] {
  const inEvents = new Set(events.flatMap(({ current }) => current));
  const loose = [...forecasts.keys()].filter((story) => !inEvents.has(story));
  const furthestFirst = (surprises: Surprise[]): Surprise[] =>
    surprises.sort((a, b) => Math.abs(b.gap) - Math.abs(a.gap));
  const among = (members: readonly number[]): Surprise[] =>
    members.flatMap((story) => {
      const forecast = forecasts.get(story);
      const surprise = forecast && surpriseOf(rated, story, forecast);
      return surprise ? { ...surprise, group: groupOf?.(story) } : [];
    });
  const ofEvents = events.flatMap(({ current }) => furthestFirst(among(current)).slice(0, MOST_AN_EVENT));
  return furthestFirst(among(loose).concat(ofEvents)).slice(0, SURPRISES_KEPT);
}
