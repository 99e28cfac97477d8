/** The events that groups of readers took differently. */
import { byName, mean, sum } from "../compute/arrays.js";
import { SIGNIFICANCE } from "../metrics/significance.js";
import { toAngle } from "../models/certainty.js";
import type { RatedStories } from "../network/events.js";
import { meanShares, normalQuantile, type Rating, ratingsOf, type Shares } from "./mood.js";
import { type NamedPart, splitBy } from "./parts.js";

export interface Disagreement {
  /** The event's id. */
  event: string;
  title: string;
  /** The emotion on which the groups part most clearly. */
  label: string;
  /** The first group's share of it, less the last one's. */
  gap: number;
  /** Those with enough votes on the event, by falling share of `label`. */
  groups: { name: string; stories: number; emotions: Shares }[];
}

interface Cell {
  name: string;
  ratings: Rating[];
  shares: number[];
}

const DISAGREEMENTS_KEPT = 10;
/** A group has a view of an event once it has this many reactions, or stories, on it. */
const [FEWEST_REACTIONS, FEWEST_STORIES] = [20, 3];
const LEAST_GAP = 0.2;
/** Until the data says, one group's stories on one event are taken to differ by about this angle. */
const [PRIOR_SPREAD, PRIOR_STORIES] = [0.2, 5];

function cellsOf(rated: RatedStories, { current }: NamedPart, groupOf: (story: number) => string): Cell[] {
  const cells = splitBy({ current, previous: [] }, groupOf).flatMap(({ name, current: members }) => {
    const ratings = ratingsOf(rated, members).filter(({ reactions }) => reactions > 0);
    const isHeard =
      ratings.length >= FEWEST_STORIES || sum(ratings.map(({ reactions }) => reactions)) >= FEWEST_REACTIONS;
    return isHeard ? { name, ratings, shares: meanShares(ratings) as number[] } : [];
  });
  // A single story may only be another side of the event, so it speaks for a group where there is nothing better.
  const firm = cells.filter(({ ratings }) => ratings.length > 1);
  return firm.length > 1 ? firm : cells;
}

/** The standard deviation of a story's share within its cell, as an angle. */
function spreadOf(cells: readonly Cell[], label: number): number {
  let [squares, freedom] = [PRIOR_STORIES * PRIOR_SPREAD ** 2, PRIOR_STORIES];
  for (const { ratings } of cells) {
    const angles = ratings.map(({ shares }) => toAngle(shares[label]));
    const centre = mean(angles);
    squares += sum(angles.map((angle) => (angle - centre) ** 2));
    freedom += angles.length - 1;
  }
  return Math.sqrt(squares / freedom);
}

/** The clearest first. Only votes count, since a forecast is no group's view. */
export function findDisagreements(
  rated: RatedStories,
  events: readonly NamedPart[],
  groupOf: (story: number) => string,
): Disagreement[] {
  const { labels } = rated;
  const cellsByEvent = events.map((event) => cellsOf(rated, event, groupOf));
  const spreads = labels.map((_, label) => spreadOf(cellsByEvent.flat(), label));
  const found = events.flatMap(({ id = "", name: title }, event) => {
    const { length } = cellsByEvent[event];
    if (length < 2) return [];
    // In standard errors, allowing for the widest gap being chosen among all labels and pairs of groups.
    const leastClarity = normalQuantile(SIGNIFICANCE / (labels.length * length * (length - 1)));
    const splits = labels.flatMap((name, label) => {
      const cells = cellsByEvent[event].toSorted((a, b) => b.shares[label] - a.shares[label]);
      const [high, low] = [cells[0], cells[cells.length - 1]];
      const error = spreads[label] * Math.sqrt(1 / high.ratings.length + 1 / low.ratings.length);
      const clarity = (toAngle(high.shares[label]) - toAngle(low.shares[label])) / error;
      const gap = high.shares[label] - low.shares[label];
      return gap >= LEAST_GAP && clarity >= leastClarity
        ? { event: id, title, label: name, gap, cells, clarity }
        : [];
    });
    return splits.sort((a, b) => b.clarity - a.clarity).slice(0, 1);
  });
  return found
    .sort((a, b) => b.clarity - a.clarity)
    .slice(0, DISAGREEMENTS_KEPT)
    .map(({ cells, clarity: _clarity, ...split }) => ({
      ...split,
      groups: cells.map(({ name, ratings, shares }) => ({
        name,
        stories: ratings.length,
        emotions: byName(labels, shares),
      })),
    }));
}
