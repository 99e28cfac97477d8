import { rowOf } from "../../compute/arrays.js";
import type { Heap } from "../../compute/heap.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import { scaleToUnitLength } from "../sparse.js";
import { address, type Kernels } from "./kernel.js";
import { type LayerWeights, MARGIN, rowsBehind, type WeightLayout } from "./layout.js";

/** An id that stands for a row of zeros. */
export const NO_WORD = -1;

export interface CnnWorkspace {
  heap: Heap;
  kernels: Kernels;
  layout: WeightLayout;
  vectors: WordVectors;
  weights: Float32Array;
}

/**
 * The two convolutions and poolings for one text at a time. Only the positions that see one of its words are
 * computed: all the others have the value that an empty text has.
 */
export class Convolutions {
  /** How many positions the last text reached. */
  positions = 0;
  /** The second pooling's output for those. */
  readonly features: Float32Array;
  readonly #workspace: CnnWorkspace;
  readonly #input: Float32Array;
  readonly #firstSums: Float32Array;
  readonly #pooled: Float32Array;
  readonly #pooledGradients: Float32Array;
  readonly #secondSums: Float32Array;

  constructor(workspace: CnnWorkspace) {
    const { heap, layout, vectors } = workspace;
    const rows = rowsBehind(layout.positions);
    this.#workspace = workspace;
    this.#input = heap.allocate(Float32Array, rows.input * vectors.dimensions);
    this.#firstSums = heap.allocate(Float32Array, rows.first * layout.first.width);
    this.#pooled = heap.allocate(Float32Array, rows.pooled * layout.first.width);
    this.#pooledGradients = heap.allocate(Float32Array, this.#pooled.length);
    this.#secondSums = heap.allocate(Float32Array, rows.second * layout.second.width);
    this.features = heap.allocate(Float32Array, layout.positions * layout.second.width);
  }

  forward(ids: readonly number[]): void {
    const { layout, vectors } = this.#workspace;
    const { dimensions, values } = vectors;
    this.positions = Math.min(layout.positions, Math.ceil((MARGIN + ids.length) / 4));
    const rows = rowsBehind(this.positions);
    this.#input.fill(0, 0, rows.input * dimensions);
    for (const [place, id] of ids.entries()) {
      if (id === NO_WORD) continue;
      const row = rowOf(this.#input, MARGIN + place, dimensions);
      row.set(rowOf(values, id, dimensions));
      scaleToUnitLength(row);
    }
    this.#convolve(layout.first, this.#input, dimensions, rows.first, this.#firstSums, this.#pooled);
    this.#convolve(
      layout.second,
      this.#pooled,
      layout.first.width,
      rows.second,
      this.#secondSums,
      this.features,
    );
  }

  /** Adds both layers' gradients to `gradients`, which is laid out like the weights. */
  backward(featureGradients: Float32Array, gradients: Float32Array): void {
    const { kernels, layout, vectors, weights } = this.#workspace;
    const { first, second } = layout;
    const rows = rowsBehind(this.positions);
    const [secondSums, firstSums] = [address(this.#secondSums), address(this.#firstSums)];
    const pooledGradients = address(this.#pooledGradients.fill(0));

    kernels.unpool(
      secondSums,
      address(gradients, second.biases),
      address(this.features),
      address(featureGradients),
      this.positions,
      second.width,
    );
    kernels.multiply(
      address(gradients, second.weights),
      address(this.#pooled),
      secondSums,
      second.inputs,
      rows.second,
      second.width,
      1,
      first.width,
    );
    kernels.multiplyTransposed(
      pooledGradients,
      secondSums,
      address(weights, second.weights),
      rows.second,
      second.width,
      second.inputs,
      first.width,
    );

    kernels.unpool(
      firstSums,
      address(gradients, first.biases),
      address(this.#pooled),
      pooledGradients,
      rows.pooled,
      first.width,
    );
    kernels.multiply(
      address(gradients, first.weights),
      address(this.#input),
      firstSums,
      first.inputs,
      rows.first,
      first.width,
      1,
      vectors.dimensions,
    );
  }

  /** A window is a run of whole input rows, so a convolution is a product whose left rows overlap. */
  #convolve(
    layer: LayerWeights,
    input: Float32Array,
    inputWidth: number,
    rows: number,
    sums: Float32Array,
    out: Float32Array,
  ): void {
    const { kernels, weights } = this.#workspace;
    sums.fill(0, 0, rows * layer.width);
    kernels.multiply(
      address(sums),
      address(input),
      address(weights, layer.weights),
      rows,
      layer.inputs,
      layer.width,
      inputWidth,
      1,
    );
    kernels.pool(address(out), address(sums), address(weights, layer.biases), rows / 2, layer.width);
  }
}
