/**
 * The layer from the convolutions' features to the hidden units, where nearly all the work is.
 * With W_p the weights of position p, and c the features of padding, a text's sums are
 *
 *     c · Σ W_p  +  Σ (x_p − c) · W_p
 *
 * The first term is the same for every text, and the second stops where the text's words do.
 */
import { rowOf } from "../../compute/arrays.js";
import type { CnnWorkspace, Convolutions } from "./convolutions.js";
import { address } from "./kernel.js";
import { HIDDEN_UNITS, SECOND } from "./layout.js";

/** Takes the gradients of the weights from `start` on, and may change those weights. */
export type GradientSink = (start: number, gradients: Float32Array) => void;

const CHANNELS = SECOND.channels;
const BLOCK = CHANNELS * HIDDEN_UNITS;

export class DenseLayer {
  /** A row for each text of the batch: the hidden units' sums, or in the backward pass their gradients. */
  readonly sums: Float32Array;
  /** After the backward pass, the gradients of the padding's features. */
  readonly paddingGradients: Float32Array;
  readonly #workspace: CnnWorkspace;
  /** x − c for each text, or after the backward pass the gradients of x. */
  readonly #features: Float32Array;
  readonly #summedWeights: Float32Array;
  readonly #common: Float32Array;
  readonly #commonGradients: Float32Array;
  readonly #blockGradients: Float32Array;

  /** `batch` is even. */
  constructor(workspace: CnnWorkspace, batch: number) {
    const { heap, layout } = workspace;
    this.#workspace = workspace;
    this.sums = heap.allocate(Float32Array, batch * HIDDEN_UNITS);
    this.paddingGradients = heap.allocate(Float32Array, CHANNELS);
    this.#features = heap.allocate(Float32Array, batch * layout.dense.inputs);
    this.#summedWeights = heap.allocate(Float32Array, BLOCK);
    this.#common = heap.allocate(Float32Array, HIDDEN_UNITS);
    this.#commonGradients = heap.allocate(Float32Array, BLOCK);
    this.#blockGradients = heap.allocate(Float32Array, BLOCK);
    for (let position = 0; position < layout.positions; position++) this.#addToSummed(position);
  }

  featureGradients(text: number): Float32Array {
    return rowOf(this.#features, text, this.#workspace.layout.dense.inputs);
  }

  /** `texts` come longest first, so that each position is reached by the first few of them. */
  forward(texts: readonly Convolutions[], padding: Convolutions): void {
    const { kernels, layout, weights } = this.#workspace;
    const { inputs, biases } = layout.dense;
    const common = this.#common;
    common.set(weights.subarray(biases, biases + HIDDEN_UNITS));
    kernels.multiply(
      address(common),
      address(padding.features),
      address(this.#summedWeights),
      1,
      CHANNELS,
      HIDDEN_UNITS,
      0,
      1,
    );
    this.#features.fill(0, 0, (texts.length + 1) * inputs);
    for (const [row, { features, positions }] of texts.entries()) {
      this.sums.set(common, row * HIDDEN_UNITS);
      this.#features.set(features.subarray(0, positions * CHANNELS), row * inputs);
      for (let position = 0; position < positions; position++) {
        kernels.addScaled(
          address(this.#features, row * inputs + position * CHANNELS),
          address(padding.features),
          -1,
          CHANNELS,
        );
      }
    }
    for (let position = 0; position < texts[0].positions; position++) {
      // The kernel is fastest on pairs of rows, and a row of zeros adds nothing.
      const rows = 2 * Math.ceil(reaching(texts, position) / 2);
      kernels.multiply(
        address(this.sums),
        address(this.#features, position * CHANNELS),
        this.#weightsAt(position),
        rows,
        CHANNELS,
        HIDDEN_UNITS,
        inputs,
        1,
      );
    }
  }

  /** Hands each position's gradients to `sink` while they are in the cache. Returns the biases'. */
  backward(texts: readonly Convolutions[], padding: Convolutions, sink: GradientSink): Float32Array {
    const { kernels, layout } = this.#workspace;
    const { inputs, weights } = layout.dense;
    const sums = address(this.sums);
    const total = address(this.#common.fill(0));
    const paddingGradients = address(this.paddingGradients.fill(0));
    for (const row of texts.keys())
      kernels.addScaled(total, address(this.sums, row * HIDDEN_UNITS), 1, HIDDEN_UNITS);
    kernels.multiplyTransposed(
      paddingGradients,
      total,
      address(this.#summedWeights),
      1,
      HIDDEN_UNITS,
      CHANNELS,
      0,
    );
    kernels.multiply(
      address(this.#commonGradients.fill(0)),
      address(padding.features),
      total,
      CHANNELS,
      1,
      HIDDEN_UNITS,
      1,
      0,
    );

    this.#summedWeights.fill(0);
    for (let position = 0; position < layout.positions; position++) {
      const rows = reaching(texts, position);
      const start = position * CHANNELS;
      if (rows > 0) {
        const features = address(this.#features, start);
        this.#blockGradients.set(this.#commonGradients);
        kernels.multiply(
          address(this.#blockGradients),
          features,
          sums,
          CHANNELS,
          rows,
          HIDDEN_UNITS,
          1,
          inputs,
        );
        for (let row = 0; row < rows; row++) this.featureGradients(row).fill(0, start, start + CHANNELS);
        kernels.multiplyTransposed(
          features,
          sums,
          this.#weightsAt(position),
          rows,
          HIDDEN_UNITS,
          CHANNELS,
          inputs,
        );
        for (let row = 0; row < rows; row++)
          kernels.addScaled(paddingGradients, address(this.#features, row * inputs + start), -1, CHANNELS);
      }
      sink(weights + position * BLOCK, rows > 0 ? this.#blockGradients : this.#commonGradients);
      this.#addToSummed(position);
    }
    return this.#common;
  }

  #weightsAt(position: number): number {
    return address(this.#workspace.weights, this.#workspace.layout.dense.weights + position * BLOCK);
  }

  #addToSummed(position: number): void {
    this.#workspace.kernels.addScaled(address(this.#summedWeights), this.#weightsAt(position), 1, BLOCK);
  }
}

function reaching(texts: readonly Convolutions[], position: number): number {
  return texts.findLastIndex(({ positions }) => positions > position) + 1;
}
