/**
 * The linear SVM with hinge loss, by dual coordinate descent with shrinking:
 * Hsieh et al., "A dual coordinate descent method for large-scale linear SVM" (2008).
 */
import type { DenseKernel } from "../../compute/dense.js";
import { Heap } from "../../compute/heap.js";
import { Random } from "../../compute/random.js";
import type { Task } from "../../compute/task.js";
import type { SparseRows } from "../sparse.js";

/** Each example is a sparse row, a dense row, and a constant 1 for the bias. Either row may be empty. */
export interface Examples {
  sparse: SparseRows;
  dense: Float32Array;
  /** A multiple of 4. */
  denseWidth: number;
}

export interface BinaryProblem {
  /** 1 for each example of the class, 0 for the others. */
  members: Uint8Array;
  /** C, the price of a margin violation. */
  cost: number;
  seed: number;
}

export interface SvmSolution {
  /** The sparse columns' weights, the dense columns', then the bias. */
  weights: Float32Array;
  converged: boolean;
}

export const MOST_EPOCHS = 1000;
const TOLERANCE = 0.1;
/** The margin of a class that has every example or none: far past any that is learned. */
const CONSTANT_MARGIN = 10;

class SvmSolver {
  readonly #sparse: SparseRows;
  readonly #dense: Float32Array;
  readonly #denseWidth: number;
  readonly #kernel: DenseKernel;
  readonly #weights: Float32Array;
  readonly #squaredLengths: Float64Array;

  constructor({ sparse, dense, denseWidth }: Examples) {
    const heap = new Heap();
    this.#sparse = sparse;
    this.#dense = heap.copy(Float32Array, dense);
    this.#denseWidth = denseWidth;
    this.#kernel = heap.kernel("dense");
    this.#weights = heap.allocate(Float32Array, sparse.width + denseWidth + 1);
    this.#squaredLengths = Float64Array.from({ length: sparse.starts.length - 1 }, (_, row) => {
      let squares = 1 + this.#kernel.dot(this.#denseRow(row), this.#denseRow(row), denseWidth);
      for (let at = sparse.starts[row]; at < sparse.starts[row + 1]; at++) squares += sparse.values[at] ** 2;
      return squares;
    });
  }

  solve(problem: BinaryProblem): SvmSolution {
    const { members } = problem;
    this.#weights.fill(0);
    const varies = members.includes(0) && members.includes(1);
    if (!varies) this.#weights[this.#weights.length - 1] = members[0] ? CONSTANT_MARGIN : -CONSTANT_MARGIN;
    const converged = !varies || this.#descend(problem);
    return { weights: this.#weights.slice(), converged };
  }

  #descend({ members, cost, seed }: BinaryProblem): boolean {
    const random = new Random(seed);
    const duals = new Float64Array(members.length);
    const order = Int32Array.from(members.keys());
    let active = order.length;
    // An example at a bound is set aside while its gradient lies outside the last epoch's range.
    let [floor, ceiling] = [-Infinity, Infinity];

    for (let epoch = 0; epoch < MOST_EPOCHS; epoch++) {
      random.shuffle(order.subarray(0, active));
      let [lowest, highest] = [0, 0];
      for (let at = 0; at < active; at++) {
        const row = order[at];
        const sign = 2 * members[row] - 1;
        const dual = duals[row];
        const gradient = sign * this.#margin(row) - 1;
        if ((dual === 0 && gradient > ceiling) || (dual === cost && gradient < floor)) {
          order[at--] = order[--active];
          order[active] = row;
        } else if (gradient < 0 ? dual < cost : dual > 0) {
          lowest = Math.min(lowest, gradient);
          highest = Math.max(highest, gradient);
          duals[row] = Math.min(cost, Math.max(0, dual - gradient / this.#squaredLengths[row]));
          this.#addExample(row, (duals[row] - dual) * sign);
        }
      }
      const settled = Math.max(highest, -lowest) < TOLERANCE;
      if (settled && active === order.length) return true;
      if (settled) active = order.length;
      floor = settled || lowest === 0 ? -Infinity : lowest;
      ceiling = settled || highest === 0 ? Infinity : highest;
    }
    return false;
  }

  #denseRow(row: number): number {
    return this.#dense.byteOffset + 4 * row * this.#denseWidth;
  }

  get #denseWeights(): number {
    return this.#weights.byteOffset + 4 * this.#sparse.width;
  }

  #margin(row: number): number {
    const { starts, columns, values } = this.#sparse;
    const weights = this.#weights;
    let margin = weights[weights.length - 1];
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      margin += weights[columns[at]] * values[at];
    return margin + this.#kernel.dot(this.#denseWeights, this.#denseRow(row), this.#denseWidth);
  }

  #addExample(row: number, factor: number): void {
    const { starts, columns, values } = this.#sparse;
    const weights = this.#weights;
    weights[weights.length - 1] += factor;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      weights[columns[at]] += factor * values[at];
    this.#kernel.addScaled(this.#denseWeights, this.#denseRow(row), factor, this.#denseWidth);
  }
}

export const svmTask: Task<Examples, BinaryProblem, SvmSolution> = {
  name: "svm",
  prepare(examples: Examples): (problem: BinaryProblem) => SvmSolution {
    const solver = new SvmSolver(examples);
    return (problem: BinaryProblem) => solver.solve(problem);
  },
};
