/** A multilayer perceptron of one hidden layer, which finds in dense vectors what a straight line cannot. */
import { chunks, range, rowOf, softmax } from "../../compute/arrays.js";
import type { DenseKernel } from "../../compute/dense.js";
import { Heap, padToLanes } from "../../compute/heap.js";
import { Random } from "../../compute/random.js";
import { type CrossValidationPlan, crossValidate } from "../validation/cross-validation.js";
import type { RowLogits } from "./contract.js";

const HIDDEN = 128;
const BATCH = 64;
/** The learning rate rises to this over the first twentieth of the steps, then falls to nothing. */
const PEAK_RATE = 0.015;
const [MEAN_DECAY, SQUARE_DECAY] = [0.9, 0.99];
/** A large corpus needs fewer passes: about this many rows in all. */
const [ROWS_LEARNED, FEWEST_PASSES, MOST_PASSES] = [200_000, 2, 7];

/** The MLP's arithmetic on up to `BATCH` rows at a time. Inputs end in a constant column, which gives the biases. */
class Mlp {
  /** `columns × HIDDEN`, then `HIDDEN × lanes`. */
  readonly weights: Float32Array;
  protected readonly dense: DenseKernel;
  protected readonly columns: number;
  protected readonly labels: number;
  protected readonly lanes: number;
  protected readonly upper: Float32Array;
  protected readonly inputs: Float32Array;
  protected readonly hidden: Float32Array;
  protected readonly outputs: Float32Array;

  constructor(heap: Heap, columns: number, labels: number) {
    this.dense = heap.kernel("dense");
    this.columns = columns;
    this.labels = labels;
    this.lanes = padToLanes(labels);
    this.weights = heap.allocate(Float32Array, (columns + this.lanes) * HIDDEN);
    this.upper = this.weights.subarray(columns * HIDDEN);
    this.inputs = heap.allocate(Float32Array, BATCH * columns);
    this.hidden = heap.allocate(Float32Array, BATCH * HIDDEN);
    this.outputs = heap.allocate(Float32Array, BATCH * this.lanes);
  }

  /** What the MLP adds to the baseline for the given rows of `matrix`, `labels` a row. */
  logitsOf(matrix: Float32Array, rows: readonly number[]): Float32Array {
    const logits = new Float32Array(rows.length * this.labels);
    let start = 0;
    for (const batch of chunks(rows, BATCH)) {
      this.forward(matrix, batch);
      for (let at = 0; at < batch.length; at++, start += this.labels)
        logits.set(rowOf(this.outputs, at, this.lanes).subarray(0, this.labels), start);
    }
    return logits;
  }

  protected forward(
    matrix: Float32Array,
    batch: readonly number[],
    drop?: (values: Float32Array) => void,
  ): void {
    const { inputs, hidden, outputs, columns } = this;
    for (const [at, row] of batch.entries()) inputs.set(rowOf(matrix, row, columns), at * columns);
    drop?.(inputs);
    this.dense.multiply(
      hidden.fill(0).byteOffset,
      inputs.byteOffset,
      this.weights.byteOffset,
      batch.length,
      columns,
      HIDDEN,
      columns,
      1,
    );
    for (let at = 0; at < batch.length * HIDDEN; at++) hidden[at] = (hidden[at] + Math.abs(hidden[at])) / 2;
    drop?.(hidden);
    this.dense.multiply(
      outputs.fill(0).byteOffset,
      hidden.byteOffset,
      this.upper.byteOffset,
      batch.length,
      HIDDEN,
      this.lanes,
      HIDDEN,
      1,
    );
  }
}

/** Zeroes a random share of the values, and scales the rest so that their sum is about the same. */
function dropOut(values: Float32Array, factors: Float32Array, random: Random): void {
  for (let at = 0; at < values.length; at += 4) {
    const bits = random.uint32();
    values[at] *= factors[bits & 255];
    values[at + 1] *= factors[(bits >>> 8) & 255];
    values[at + 2] *= factors[(bits >>> 16) & 255];
    values[at + 3] *= factors[bits >>> 24];
  }
}

class MlpTrainer extends Mlp {
  readonly #plan: CrossValidationPlan;
  readonly #matrix: Float32Array;
  /** The gradients, and Adam's two averages of them. */
  readonly #moments: Float32Array[];
  readonly #turnedUpper: Float32Array;
  readonly #hiddenErrors: Float32Array;

  constructor(heap: Heap, matrix: Float32Array, columns: number, plan: CrossValidationPlan) {
    super(heap, columns, plan.labels);
    this.#plan = plan;
    this.#matrix = matrix;
    this.#moments = [0, 1, 2].map(() => heap.allocate(Float32Array, this.weights.length));
    this.#turnedUpper = heap.allocate(Float32Array, this.upper.length);
    this.#hiddenErrors = heap.allocate(Float32Array, this.hidden.length);
  }

  /** Learns from `rows`, forgetting any earlier fit. */
  fit(rows: readonly number[], dropout: number, seed: number): this {
    const random = new Random(seed);
    const { weights, upper } = this;
    for (const moment of this.#moments) moment.fill(0);
    for (let at = 0; at < weights.length - upper.length; at++) weights[at] = 0.5 * random.normal();
    upper.fill(0);
    const factors = Float32Array.from({ length: 256 }, (_, byte) =>
      byte < 256 * dropout ? 0 : 1 / (1 - dropout),
    );
    const drop = (values: Float32Array): void => dropOut(values, factors, random);
    const [gradients, means, squares] = this.#moments.map(({ byteOffset }) => byteOffset);
    const order = [...rows];
    const passes = Math.max(FEWEST_PASSES, Math.min(MOST_PASSES, Math.round(ROWS_LEARNED / rows.length)));
    const steps = passes * Math.ceil(rows.length / BATCH);
    for (let step = 0; step < steps; ) {
      for (const batch of chunks(random.shuffle(order), BATCH)) {
        this.forward(this.#matrix, batch, drop);
        this.#backward(batch, factors[255]);
        const progress = ++step / steps;
        this.dense.adam(
          weights.byteOffset,
          gradients,
          means,
          squares,
          weights.length,
          PEAK_RATE * Math.min(20 * progress, 1 - progress),
          MEAN_DECAY,
          SQUARE_DECAY,
        );
      }
    }
    return this;
  }

  #backward(batch: readonly number[], keptFactor: number): void {
    const { outputs, hidden, upper, labels, lanes, columns, dense } = this;
    const { baseline, shares, sampleWeights } = this.#plan;
    batch.forEach((row, at) => {
      const forecast = softmax(baseline.map((base, label) => base + outputs[at * lanes + label]));
      for (let label = 0; label < labels; label++)
        outputs[at * lanes + label] =
          (sampleWeights[row] * (forecast[label] - shares[row * labels + label])) / BATCH;
    });
    const [gradients, errors, turned] = [this.#moments[0], this.#hiddenErrors, this.#turnedUpper];
    gradients.fill(0);
    dense.multiply(
      gradients.subarray(-upper.length).byteOffset,
      hidden.byteOffset,
      outputs.byteOffset,
      HIDDEN,
      batch.length,
      lanes,
      1,
      HIDDEN,
    );
    for (let at = 0; at < upper.length; at++)
      turned[(at % lanes) * HIDDEN + Math.floor(at / lanes)] = upper[at];
    dense.multiply(
      errors.fill(0).byteOffset,
      outputs.byteOffset,
      turned.byteOffset,
      batch.length,
      lanes,
      HIDDEN,
      lanes,
      1,
    );
    for (let at = 0; at < batch.length * HIDDEN; at++) errors[at] *= Math.sign(hidden[at]) * keptFactor;
    dense.multiply(
      gradients.byteOffset,
      this.inputs.byteOffset,
      errors.byteOffset,
      columns,
      batch.length,
      HIDDEN,
      1,
      columns,
    );
  }
}

/** `matrix` has a row of `columns` values for each place in the plan. `fit` gives the weights from all of them. */
export function crossValidateMlp(
  matrix: Float32Array,
  columns: number,
  plan: CrossValidationPlan,
  { dropout, seed }: { dropout: number; seed: number },
): { logits: Float32Array; fit(): Float32Array } {
  const trainer = new MlpTrainer(new Heap(), matrix, columns, plan);
  return {
    logits: crossValidate(plan, ({ train, validation }) =>
      trainer.fit(train, dropout, seed).logitsOf(matrix, validation),
    ),
    fit: () => trainer.fit(range(plan.order.length), dropout, seed).weights.slice(),
  };
}

/** Gives a function from a matrix to each of its rows' logits. */
export function openMlp(
  weights: Float32Array,
  columns: number,
  labels: number,
): (matrix: Float32Array) => RowLogits[] {
  const mlp = new Mlp(new Heap(), columns, labels);
  mlp.weights.set(weights);
  return (matrix: Float32Array): RowLogits[] => {
    const rows = range(matrix.length / columns);
    const logits = mlp.logitsOf(matrix, rows);
    return rows.map((row) => ({ logits: rowOf(logits, row, labels) }));
  };
}
