import { LIMITS } from "../base/limits.js";
import { quantile, range, sum, toShares } from "../compute/arrays.js";
import { type Heap, padToLanes } from "../compute/heap.js";
import type { Bags } from "./bags.js";
import { COLUMNS_AT_ONCE } from "./columns.js";
import type { TransportKernel } from "./kernel.js";
import type { TypicalStory } from "./typical.js";

/** All but the remotest hundredth of words lie within this many steps of a typical word. */
const [REMOTE_STEPS, REMOTE_QUANTILE] = [230, 0.99];
/** The kernel's 16-bit vectors cannot resolve finer steps. */
const MOST_STEPS_PER_RADIUS = 2000;

/** The stories' words' vectors, with room after them for the other words of a query. */
export class KernelVectors {
  /** The length of the stories' longest vector. */
  readonly radius: number;
  readonly #bags: Bags;
  readonly #stride: number;
  readonly #values: Float32Array;
  /** The mean of the typical story's vectors, and their variance about it. */
  readonly #centre: number[];
  readonly #variance: number;

  constructor(heap: Heap, kernel: TransportKernel, bags: Bags, typical: TypicalStory) {
    const wordCount = bags.rowOfWord.length;
    this.#bags = bags;
    this.#stride = padToLanes(bags.vectors.dimensions, 8);
    this.#values = heap.allocate(Float32Array, (wordCount + LIMITS.transportWords) * this.#stride);
    this.radius = bags.rowOfWord.reduce((most, row, word) => Math.max(most, this.set(word, row)), 0) || 1;
    const shares = toShares(typical.amounts);
    const average = (measure: (word: number) => number): number =>
      sum(typical.words.map((word, at) => shares[at] * measure(word)));
    this.#centre = range(this.#stride).map((axis) =>
      average((word) => this.#values[word * this.#stride + axis]),
    );
    this.#variance = average((word) => this.#squaredOffset(word));
    kernel.attachVectors(this.#values.byteOffset, wordCount, this.#stride);

    const probeLength = 1 + this.#stride / 2;
    const panels = heap.allocate(Int32Array, padToLanes(wordCount, 16) * probeLength);
    const probes = heap.allocate(Int32Array, COLUMNS_AT_ONCE * probeLength);
    // Never written, and so never in memory, unless a search of a few stories needs them.
    const wordProbes = heap.allocate(Int32Array, wordCount * probeLength);
    kernel.attachPanels(
      panels.byteOffset,
      probes.byteOffset,
      wordProbes.byteOffset,
      this.radius,
      this.#stepLength(typical.words),
    );
    for (let word = 0; word < wordCount; word++) kernel.addToPanel(word);
  }

  /** Each word's `#spreadFrom`, scaled so that 1 is average. */
  remoteness(): Float32Array {
    const average = Math.sqrt(2 * this.#variance);
    return Float32Array.from(this.#bags.rowOfWord, (_, word) =>
      average > 0 ? this.#spreadFrom(word) / average : 1,
    );
  }

  /** Gives a kernel word the vector in `row`, and returns its length. */
  set(word: number, row: number): number {
    const { values, dimensions } = this.#bags.vectors;
    const source = row * dimensions;
    const target = word * this.#stride;
    const copies = this.#values;
    let squares = 0;
    for (let axis = 0; axis < dimensions; axis++) squares += values[source + axis] * values[source + axis];
    const scale = this.#bags.normalize ? 1 / Math.sqrt(squares) : 1;
    for (let axis = 0; axis < dimensions; axis++) copies[target + axis] = values[source + axis] * scale;
    return Math.sqrt(squares) * scale;
  }

  /** Suits the step to the words' spread: vectors learned from little text crowd into a narrow cone. */
  #stepLength(words: number[]): number {
    const spreads = Float64Array.from(words, (word) => this.#spreadFrom(word)).sort();
    const remote = words.length > 0 ? quantile(spreads, REMOTE_QUANTILE) : 0;
    return Math.max(remote / REMOTE_STEPS, this.radius / MOST_STEPS_PER_RADIUS);
  }

  /** The root-mean-square distance from a word to those of the typical story. */
  #spreadFrom(word: number): number {
    return Math.sqrt(this.#squaredOffset(word) + this.#variance);
  }

  #squaredOffset(word: number): number {
    const [centre, values, first] = [this.#centre, this.#values, word * this.#stride];
    let total = 0;
    for (let axis = 0; axis < centre.length; axis++) total += (values[first + axis] - centre[axis]) ** 2;
    return total;
  }
}
