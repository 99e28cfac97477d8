/** The opinion network's forecast: the neighbours' shares, averaged under a Gaussian kernel. */
import { toShares } from "../compute/arrays.js";
import type { Neighbour } from "../transport/top-k.js";

/** Each stored story's shares, one row of `labelCount` a story. */
export interface StoryShares {
  shares: Float64Array;
  labelCount: number;
}

/** A neighbour's weight beside the nearest one's, which is 1 so that the weights cannot all underflow. */
export function kernelWeight(distance: number, nearest: number, sigma: number): number {
  return Math.exp((nearest * nearest - distance * distance) / (2 * sigma * sigma));
}

/** The weights of neighbours listed nearest first. They sum to 1. */
export function kernelWeights(neighbours: readonly Neighbour[], sigma: number): number[] {
  return toShares(neighbours.map(({ distance }) => kernelWeight(distance, neighbours[0].distance, sigma)));
}

export function addVote(
  tally: number[],
  { shares, labelCount }: StoryShares,
  story: number,
  weight: number,
): void {
  for (let label = 0; label < labelCount; label++)
    tally[label] += weight * shares[story * labelCount + label];
}

/** The shares that one or more neighbours forecast. */
export function kernelVote(neighbours: readonly Neighbour[], sigma: number, stored: StoryShares): number[] {
  const tally: number[] = new Array(stored.labelCount).fill(0);
  for (const { story, distance } of neighbours) {
    addVote(tally, stored, story, kernelWeight(distance, neighbours[0].distance, sigma));
  }
  return toShares(tally);
}
