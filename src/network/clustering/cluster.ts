import { firstAtLeast } from "../../compute/arrays.js";
import type { StoryVectors } from "./story-vectors.js";

/** A sum that grows to twice this many terms is cut back to them, which bounds the cost of a merge. */
const TERMS_KEPT = 128;

const scratch = { terms: new Int32Array(0), weights: new Float32Array(0) };
/** Sums are cut from slabs of this many entries. Arrays of their own would each cost an allocation and two cache misses. */
const SLAB_ENTRIES = 1 << 16;
let slab = { terms: new Int32Array(0), weights: new Float32Array(0), used: 0 };

/** Some stories as the sum of their vectors and of their times, from which any linkage follows without the pairs. */
export class Cluster {
  size = 1;
  /** The length of the sum. */
  norm = 1;
  #terms: Int32Array;
  #weights: Float32Array;
  #start: number;
  #end: number;
  /** How many entries from `#start` it may overwrite. A story's own are not among them. */
  #room = 0;
  #dated = 0;
  #daySum = 0;
  #daySquares = 0;

  constructor({ starts, ends, terms, weights, days }: StoryVectors, story: number) {
    this.#terms = terms;
    this.#weights = weights;
    this.#start = starts[story];
    this.#end = ends[story];
    if (Number.isNaN(days[story])) return;
    this.#dated = 1;
    this.#daySum = days[story];
    this.#daySquares = days[story] ** 2;
  }

  static of(vectors: StoryVectors, members: readonly number[]): Cluster {
    const cluster = new Cluster(vectors, members[0]);
    for (let at = 1; at < members.length; at++) cluster.absorb(new Cluster(vectors, members[at]));
    return cluster;
  }

  /** The sum of the cosines of all pairs with a story from each. With `without`, this cluster's own part is left out. */
  dot(other: Cluster, without: boolean = false): number {
    const isShorter = this.#end - this.#start <= other.#end - other.#start;
    if (!isShorter && !without) return other.dot(this);
    const [terms, theirs, end] = [this.#terms, other.#terms, other.#end];
    const isLopsided = end - other.#start > 4 * (this.#end - this.#start);
    let total = 0;
    for (let at = this.#start, place = other.#start; at < this.#end && place < end; at++) {
      if (isLopsided) place = firstAtLeast(theirs, terms[at], place, end);
      else while (place < end && theirs[place] < terms[at]) place++;
      if (place < end && theirs[place] === terms[at])
        total += this.#weights[at] * (other.#weights[place] - (without ? this.#weights[at] : 0));
    }
    return total;
  }

  /** The root mean square of the days between a story of each; 0 if either has no times. */
  daysFrom(other: Cluster): number {
    if (this.#dated === 0 || other.#dated === 0) return 0;
    const squares = this.#daySquares / this.#dated + other.#daySquares / other.#dated;
    return Math.sqrt(
      Math.max(0, squares - (2 * this.#daySum * other.#daySum) / (this.#dated * other.#dated)),
    );
  }

  absorb(other: Cluster): void {
    const most = this.#end - this.#start + other.#end - other.#start;
    if (scratch.terms.length < most) {
      scratch.terms = new Int32Array(2 * most);
      scratch.weights = new Float32Array(2 * most);
    }
    const { terms, weights } = scratch;
    let length = 0;
    for (let own = this.#start, theirs = other.#start; own < this.#end || theirs < other.#end; length++) {
      const one = own < this.#end ? this.#terms[own] : Number.POSITIVE_INFINITY;
      const another = theirs < other.#end ? other.#terms[theirs] : Number.POSITIVE_INFINITY;
      terms[length] = Math.min(one, another);
      weights[length] =
        (one <= another ? this.#weights[own++] : 0) + (another <= one ? other.#weights[theirs++] : 0);
    }
    const least = length > 2 * TERMS_KEPT ? weights.slice(0, length).sort()[length - TERMS_KEPT] : 0;
    if (length > this.#room) this.#moveToSlab(2 * length);
    let squares = 0;
    this.#end = this.#start;
    for (let at = 0; at < length; at++) {
      squares += weights[at] ** 2;
      if (weights[at] < least) continue;
      this.#terms[this.#end] = terms[at];
      this.#weights[this.#end++] = weights[at];
    }
    this.norm = Math.sqrt(squares);
    this.size += other.size;
    this.#dated += other.#dated;
    this.#daySum += other.#daySum;
    this.#daySquares += other.#daySquares;
  }

  #moveToSlab(room: number): void {
    if (slab.used + room > slab.terms.length) {
      const entries = Math.max(room, SLAB_ENTRIES);
      slab = { terms: new Int32Array(entries), weights: new Float32Array(entries), used: 0 };
    }
    this.#terms = slab.terms;
    this.#weights = slab.weights;
    this.#start = slab.used;
    this.#room = room;
    slab.used += room;
  }
}

/** The stories most like the others first. Of two, neither is. */
export function byCentrality(vectors: StoryVectors, members: readonly number[]): number[] {
  if (members.length < 3) return [...members];
  const whole = Cluster.of(vectors, members);
  return members
    .map((story) => ({ story, likeness: new Cluster(vectors, story).dot(whole, true) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ story }) => story);
}
