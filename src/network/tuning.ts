/** Chooses k and σ by alternating search: the best σ for this k, then the best k for that σ, until k stays. */
import { argmax, mean, quantile, range } from "../compute/arrays.js";
import { pearson } from "../metrics/agreement.js";
import type { Neighbour } from "../transport/top-k.js";
import { addVote, kernelVote, kernelWeight, type StoryShares } from "./kernel-vote.js";

export interface Kernel {
  k: number;
  sigma: number;
}

/** A story that its own neighbours, listed nearest first, are to forecast. */
export interface TuningRow {
  shares: ArrayLike<number>;
  neighbours: readonly Neighbour[];
}

/** The largest k that is tried, and so the length of list that tuning can use. */
export const LARGEST_K = 100;
const FIRST_K = 20;
const MOST_ROUNDS = 10;
const SIGMA_COUNT = 30;
/** The range of σ, as multiples of the median distance to a neighbour. */
const [NARROWEST, WIDEST] = [0.01, 2];
/** A smaller gain in AP is rounding, and no reason to move. */
const LEAST_GAIN = 1e-12;

function sigmasFor(trials: readonly TuningRow[]): number[] {
  const distances = Float64Array.from(
    trials.flatMap(({ neighbours }) => neighbours.map(({ distance }) => distance)),
  );
  // Copies of a story say nothing about the scale.
  const apart = distances.filter((distance) => distance > 0).sort();
  const median = apart.length > 0 ? quantile(apart, 0.5) : 1;
  return range(SIGMA_COUNT).map((step) =>
    Number((median * NARROWEST * (WIDEST / NARROWEST) ** (step / (SIGMA_COUNT - 1))).toPrecision(4)),
  );
}

function scoreOf(trials: readonly TuningRow[], { k, sigma }: Kernel, stored: StoryShares): number {
  return mean(
    trials.map(({ shares, neighbours }) =>
      pearson(kernelVote(neighbours.slice(0, k), sigma, stored), shares),
    ),
  );
}

/** AP for k = 1, 2, …, from one pass down each list. */
function scoresByK(trials: readonly TuningRow[], sigma: number, stored: StoryShares): number[] {
  const scores: number[] = new Array(LARGEST_K).fill(0);
  for (const { shares, neighbours } of trials) {
    const tally: number[] = new Array(stored.labelCount).fill(0);
    for (let rank = 0; rank < LARGEST_K; rank++) {
      const next = neighbours[rank];
      if (next)
        addVote(tally, stored, next.story, kernelWeight(next.distance, neighbours[0].distance, sigma));
      scores[rank] += pearson(tally, shares) / trials.length;
    }
  }
  return scores;
}

function bestOrSame(scores: number[], current: number): number {
  return scores[argmax(scores)] > scores[current] + LEAST_GAIN ? argmax(scores) : current;
}

/** The kernel with the best AP over the trials. What is `fixed` stays as it is. */
export function tuneKernel(
  allTrials: readonly TuningRow[],
  stored: StoryShares,
  fixed: Partial<Kernel> = {},
): Kernel {
  const trials = allTrials.filter(({ neighbours }) => neighbours.length > 0);
  const sigmas = fixed.sigma === undefined ? sigmasFor(trials) : [fixed.sigma];
  let place = sigmas.length >> 1;
  let k = fixed.k ?? FIRST_K;
  for (let round = 0, before = 0; round < MOST_ROUNDS && k !== before; round++) {
    before = k;
    place = bestOrSame(
      sigmas.map((sigma) => scoreOf(trials, { k: before, sigma }, stored)),
      place,
    );
    k = fixed.k ?? 1 + bestOrSame(scoresByK(trials, sigmas[place], stored), k - 1);
  }
  return { k, sigma: sigmas[place] };
}
