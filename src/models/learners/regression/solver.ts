/** Softmax regression on shares, by the dual coordinate ascent of `kernels/linear/dual.ts`. */
import { isDeepStrictEqual } from "node:util";
import { rowOf, softmax } from "../../../compute/arrays.js";
import { type Heap, padToLanes } from "../../../compute/heap.js";
import { Random } from "../../../compute/random.js";
import type { LinearKernel } from "./kernel.js";
import { focusScales, type Tallies, toLogRatios } from "./naive-bayes.js";

/** Rows of (feature, value) pairs, as the kernel reads them: the two arrays view the same memory. */
export interface Entries {
  starts: Int32Array;
  /** At even places. */
  features: Int32Array;
  /** At odd places. */
  values: Float32Array;
}

export function allocateEntries(heap: Heap, rows: number, entries: number): Entries {
  const features = heap.allocate(Int32Array, 2 * entries);
  const values = new Float32Array(features.buffer, features.byteOffset, features.length);
  return { starts: heap.allocate(Int32Array, rows + 1), features, values };
}

/** Dense values on the heap: `columns` a row, in blocks that each have their own penalty. */
export interface DenseRows {
  values: Float32Array;
  columns: number;
  /** Each block's number of columns. What is left of a row is padding. */
  blocks: number[];
}

export interface Problem {
  labels: number;
  features: number;
  rows: Entries;
  spellings: Entries;
  /** The features that only a penalty with `layout` uses. */
  layout: number[];
  dense: DenseRows;
  /** `labels` a row. */
  shares: Float64Array;
  sampleWeights: Float64Array;
  /** A row's scores before anything is learned. */
  offsetsOf(row: number): ArrayLike<number>;
}

export interface Penalty {
  /** The prior variance of a sparse feature's weights: the inverse of their L2 penalty. */
  cost: number;
  /** How much of each such weight the L1 penalty takes away. */
  sparsity: number;
  /** The prior variance of each dense block's weights. */
  variances: number[];
  /** Penalise a feature less the more its rows' labels differ from the rest's, as naive Bayes would. */
  focused?: boolean;
  layout?: boolean;
}

export interface Solution {
  /** `lanes` a feature, of which the first `labels` are used. */
  sparse: Float32Array;
  lanes: number;
  /** `columns` a label. */
  dense: Float32Array;
}

/** More passes fit the training rows better, and held-out rows no better. */
const PASSES = 3;
/** The weights are averaged over this many points of the last pass, which quiets its noise. */
const SNAPSHOTS = 4;

function longestRow({ starts }: Entries): number {
  let longest = 0;
  for (let row = 1; row < starts.length; row++) longest = Math.max(longest, starts[row] - starts[row - 1]);
  return longest;
}

export class Solver {
  readonly #problem: Problem;
  readonly #lanes: number;
  readonly #kernel: LinearKernel;
  readonly #plan: number;
  readonly #weights: Float32Array;
  readonly #average: Float32Array;
  readonly #scales: Float32Array;
  readonly #variances: Float32Array;
  readonly #duals: Float32Array;
  readonly #scores: Float32Array;
  readonly #order: Int32Array;
  /** The last tallies, and what they counted: one fit after another asks for the same. */
  readonly #tallies: Float32Array;
  #tallied: { rows: Int32Array; layout: boolean } | undefined;
  #threshold = 0;

  constructor(heap: Heap, problem: Problem) {
    const { labels, features, rows, spellings, dense, shares, sampleWeights } = problem;
    const lanes = padToLanes(labels);
    const floats = (length: number): Float32Array => heap.allocate(Float32Array, length);
    const [offsets, targets] = [floats(sampleWeights.length * lanes), floats(sampleWeights.length * lanes)];
    for (let row = 0; row < sampleWeights.length; row++) {
      offsets.set(problem.offsetsOf(row), row * lanes);
      targets.set(rowOf(shares, row, labels), row * lanes);
    }
    this.#problem = problem;
    this.#lanes = lanes;
    this.#kernel = heap.kernel("linear");
    this.#weights = floats(features * lanes + labels * dense.columns);
    this.#average = floats(this.#weights.length);
    this.#tallies = floats(this.#weights.length);
    this.#scales = floats(features);
    this.#variances = floats(dense.columns);
    this.#duals = floats(targets.length);
    this.#scores = floats(targets.length);
    this.#order = heap.allocate(Int32Array, sampleWeights.length);
    const plan: (number | ArrayBufferView)[] = [
      ...[labels, lanes, rows.starts, rows.features],
      ...[spellings.starts.length - 1, spellings.starts, spellings.features, this.#scales],
      ...[
        dense.columns,
        dense.values,
        this.#variances,
        this.#weights,
        this.#weights.subarray(features * lanes),
      ],
      ...[offsets, targets, heap.copy(Float32Array, sampleWeights), this.#duals],
      ...[2 * longestRow(rows) * (1 + longestRow(spellings)), dense.columns, lanes, lanes].map(floats),
    ];
    const fields = plan.map((field) => (typeof field === "number" ? field : field.byteOffset));
    this.#plan = heap.copy(Uint32Array, fields).byteOffset;
  }

  /** Learns from `rows`, forgetting any earlier fit. */
  fit(rows: readonly number[], { cost, sparsity, variances, focused, layout }: Penalty, seed: number): this {
    this.#threshold = sparsity;
    this.#problem.dense.blocks.reduce((start, width, block) => {
      this.#variances.fill(variances[block] / cost, start, start + width);
      return start + width;
    }, 0);
    const order = this.#select(rows, layout);
    if (focused) focusScales(this.#tally(order, layout), softmax(this.#problem.offsetsOf(0)), this.#scales);
    for (const array of [this.#weights, this.#average, this.#duals]) array.fill(0);
    const random = new Random(seed);
    const ascend = ({ byteOffset, length }: Int32Array): void =>
      this.#kernel.ascend(this.#plan, byteOffset, length, cost, sparsity);
    for (let pass = 1; pass < PASSES; pass++) ascend(random.shuffle(order));
    random.shuffle(order);
    const { byteOffset, length } = this.#weights;
    for (let part = 0; part < SNAPSHOTS; part++) {
      ascend(order.subarray((part * rows.length) / SNAPSHOTS, ((part + 1) * rows.length) / SNAPSHOTS));
      this.#kernel.addScaled(this.#average.byteOffset, byteOffset, 1 / SNAPSHOTS, length);
    }
    this.#weights.set(this.#average);
    return this;
  }

  /** Like `fit`, but the weights are those of naive Bayes, whose errors differ enough to be worth blending in. */
  count(rows: readonly number[], { layout }: Penalty): this {
    toLogRatios(this.#tally(this.#select(rows, layout), layout));
    this.#threshold = 0;
    return this;
  }

  /** Multiplies each feature's weights by the factor of its band, in place of any earlier factor. */
  weighBands(bands: Uint8Array, factors: readonly number[]): this {
    for (let feature = 0; feature < bands.length; feature++) this.#scales[feature] = factors[bands[feature]];
    return this;
  }

  /** What the weights add to each row's offsets, `labels` a row. */
  logitsOf(rows: readonly number[]): Float32Array {
    const { labels } = this.#problem;
    this.#order.set(rows);
    this.#kernel.scoreRows(
      this.#plan,
      this.#order.byteOffset,
      rows.length,
      this.#threshold,
      this.#scores.byteOffset,
    );
    const logits = new Float32Array(rows.length * labels);
    rows.forEach((row, at) => {
      const offsets = this.#problem.offsetsOf(row);
      for (let label = 0; label < labels; label++)
        logits[at * labels + label] = this.#scores[at * this.#lanes + label] - offsets[label];
    });
    return logits;
  }

  solution(): Solution {
    const sparse = this.#weights.slice(0, this.#problem.features * this.#lanes);
    for (let at = 0; at < sparse.length; at++) {
      const shrunk = sparse[at] - Math.max(-this.#threshold, Math.min(this.#threshold, sparse[at]));
      sparse[at] = shrunk * this.#scales[(at / this.#lanes) | 0];
    }
    return { sparse, lanes: this.#lanes, dense: this.#weights.slice(sparse.length) };
  }

  #select(rows: readonly number[], layout: boolean = false): Int32Array {
    this.#scales.fill(1);
    if (!layout) for (const feature of this.#problem.layout) this.#scales[feature] = 0;
    this.#order.set(rows);
    return this.#order.subarray(0, rows.length);
  }

  #tally(rows: Int32Array, layout: boolean = false): Tallies {
    const { labels, features } = this.#problem;
    const wanted = { rows: rows.slice(), layout };
    if (isDeepStrictEqual(wanted, this.#tallied)) this.#weights.set(this.#tallies);
    else {
      this.#weights.fill(0);
      this.#kernel.tallyRows(this.#plan, rows.byteOffset, rows.length);
      this.#tallies.set(this.#weights);
      this.#tallied = wanted;
    }
    return { tallies: this.#weights, features, labels, lanes: this.#lanes };
  }
}
