/** Exact top-k search that solves few stories: a quick bound for all, a close one for some, then the solver. */
import { checkpoint } from "../compute/cancellation.js";
import { byDistance, type Neighbour, TopK } from "./top-k.js";
import type { Workspace } from "./workspace.js";

/** About how far a distance lies above its close bound. Too low a guess costs time, never a result. */
const GAP = 1.01;
/** Stories with good quick bounds go first, this many for each neighbour wanted. */
const SEEDS = 10;
/** The bound of a story that needs no more work. No limit admits it, not even Infinity. */
const SETTLED: number = Number.NaN;

export interface Wanted {
  count: number;
  radius: number;
  /** The distance to a story, given its close bound. */
  solve(story: number, bound: number): number;
}

/** Deals the places into `hands`, and gives the best of each, best first. That is near enough to the top ones. */
function promisingPlaces(bounds: Float64Array, hands: number, radius: number): number[] {
  const least: number[] = new Array(Math.min(hands, bounds.length)).fill(radius);
  const places: number[] = new Array(least.length).fill(-1);
  for (let place = 0, hand = 0; place < bounds.length; place++) {
    if (bounds[place] < least[hand]) {
      least[hand] = bounds[place];
      places[hand] = place;
    }
    if (++hand === hands) hand = 0;
  }
  return places.filter((place) => place >= 0).sort((left, right) => bounds[left] - bounds[right]);
}

/** The nearest of the listed `stories` to the workspace's query. */
export function findNearest(
  workspace: Workspace,
  stories: Int32Array,
  { count, radius, solve }: Wanted,
): Neighbour[] {
  checkpoint();
  const bounds = workspace.scan(stories);
  const found = new TopK(count, radius);
  // These two hold places in `stories`, and bounds in place of distances.
  const likeliest = new TopK(count, radius);
  const waiting: Neighbour[] = [];

  const tighten = (place: number, limit: number): void => {
    const bound = Math.max(bounds[place], workspace.tighten(stories[place], limit));
    bounds[place] = bound > limit ? bound : SETTLED;
    if (bound > limit) return;
    waiting.push({ story: place, distance: bound });
    likeliest.offer(place, Math.max(0, bound) * GAP);
  };
  const solveWaiting = (): void => {
    for (const { story: place, distance: bound } of waiting.splice(0).sort(byDistance)) {
      checkpoint();
      if (bound <= found.cutoff) found.offer(stories[place], solve(stories[place], bound));
    }
  };

  // Solving is dear, so it waits until the close bounds have shown which stories are likeliest.
  for (const place of promisingPlaces(bounds, SEEDS * count, radius)) {
    if (bounds[place] <= likeliest.cutoff) tighten(place, likeliest.cutoff);
  }
  for (let place = 0; place < bounds.length; place++) {
    if (bounds[place] <= likeliest.cutoff) tighten(place, likeliest.cutoff);
  }
  solveWaiting();

  // So far, stories were put aside by a guess at the cutoff. Now it is known.
  if (found.cutoff > likeliest.cutoff) {
    for (let place = 0; place < bounds.length; place++) {
      if (bounds[place] <= found.cutoff) tighten(place, found.cutoff);
    }
    solveWaiting();
  }
  return found.list;
}
