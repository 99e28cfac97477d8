import { mixBits } from "../../compute/random.js";

/**
 * The latest scores of pairs of clusters, since many links join the same two. A newcomer takes any other's slot.
 * Clusters only grow, so a score holds for as long as their joint size does.
 */
export class RecentScores {
  /** For each slot: the two roots, their joint size and the score. */
  readonly #entries: Float64Array;
  readonly #slots: number;

  constructor(slots: number) {
    this.#slots = slots;
    this.#entries = new Float64Array(4 * slots);
  }

  get(one: number, other: number, size: number, score: (one: number, other: number) => number): number {
    const entries = this.#entries;
    const at = 4 * ((mixBits(mixBits(one) + other) >>> 0) % this.#slots);
    if (entries[at] !== one || entries[at + 1] !== other || entries[at + 2] !== size) {
      entries[at] = one;
      entries[at + 1] = other;
      entries[at + 2] = size;
      entries[at + 3] = score(one, other);
    }
    return entries[at + 3];
  }
}
