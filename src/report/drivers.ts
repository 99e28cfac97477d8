/** Which events or sections account for an emotion, and for its change. */
import { sum } from "../compute/arrays.js";
import type { RatedStories } from "../network/events.js";
import { meanShares, type Rating, ratingsOf } from "./mood.js";
import type { NamedPart, Part } from "./parts.js";

export interface Driver extends Pick<NamedPart, "id" | "name" | "link"> {
  /** How many it has in the period. With none, it moved the mood by ending. */
  stories: number;
  /** What it adds to the emotion's mean share, or to the change in that. */
  effect: number;
}

const DRIVERS_KEPT = 5;
const LEAST_EFFECT = 1e-9;

/**
 * For each label, the parts that lift it most above the period's mean, and those that push most in the direction
 * of its change. Over parts that cover every story, the effects on the change sum to the change.
 */
export function findDrivers(
  rated: RatedStories,
  whole: Part,
  parts: readonly NamedPart[],
): { level: Driver[]; change: Driver[] }[] {
  const [now, before] = [ratingsOf(rated, whole.current), ratingsOf(rated, whole.previous)];
  const [meansNow, meansBefore] = [meanShares(now), meanShares(before)];
  const ratings = parts.map(({ current, previous }) => [
    ratingsOf(rated, current),
    ratingsOf(rated, previous),
  ]);
  return rated.labels.map((_, label) => {
    const excess = (own: Rating[], all: Rating[], centre: number): number =>
      sum(own.map(({ shares }) => shares[label] - centre)) / all.length;
    const strongest = (sign: number, effectOf: (own: Rating[][]) => number): Driver[] =>
      parts
        .map(({ id, name, link, current }, part) => ({
          id,
          name,
          link,
          stories: current.length,
          effect: effectOf(ratings[part]),
        }))
        .filter(({ effect }) => sign * effect > LEAST_EFFECT)
        .sort((a, b) => sign * (b.effect - a.effect))
        .slice(0, DRIVERS_KEPT);
    if (!meansNow) return { level: [], change: [] };
    const level = strongest(1, ([own]) => excess(own, now, meansNow[label]));
    if (!meansBefore) return { level, change: [] };
    const base = meansBefore[label];
    const change = strongest(
      Math.sign(meansNow[label] - base),
      ([own, earlier]) => excess(own, now, base) - excess(earlier, before, base),
    );
    return { level, change };
  });
}
