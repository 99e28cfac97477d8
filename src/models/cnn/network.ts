/** The first paper's network: two convolutions with pooling, 500 hidden units and a softmax. */
import { chunks, range, rowOf, softmax } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import type { Random } from "../../compute/random.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import { type CnnWorkspace, Convolutions } from "./convolutions.js";
import { DenseLayer, type GradientSink } from "./dense-layer.js";
import { address, kernelsOn } from "./kernel.js";
import { HIDDEN_UNITS, layoutOf, type Shape } from "./layout.js";

export interface Example {
  /** The rows of its words' vectors, at most as many as the network reads. */
  ids: number[];
  shares: ArrayLike<number>;
}

/** The last two layers' values for a text. `hidden` lasts only until the network's next batch. */
export interface CnnActivations {
  hidden: Float32Array;
  shares: number[];
}

export const BATCH = 32;

export class Network {
  readonly workspace: CnnWorkspace;
  readonly #texts: Convolutions[] = [];
  readonly #padding: Convolutions;
  readonly #dense: DenseLayer;
  readonly #hidden: Float32Array;
  /** The hidden units' derivatives by their sums. */
  readonly #slopes: Float32Array;
  readonly #logits: Float32Array;
  /** The gradients of all that lies before the dense layer's weights. */
  readonly #gradients: Float32Array;

  constructor(shape: Shape, weights: Float32Array, vectors: WordVectors) {
    const heap = new Heap();
    const layout = layoutOf(shape);
    this.workspace = {
      heap,
      kernels: kernelsOn(heap),
      layout,
      vectors,
      weights: heap.copy(Float32Array, weights),
    };
    this.#padding = new Convolutions(this.workspace);
    this.#dense = new DenseLayer(this.workspace, BATCH);
    this.#hidden = heap.allocate(Float32Array, BATCH * HIDDEN_UNITS);
    this.#slopes = new Float32Array(BATCH * HIDDEN_UNITS);
    this.#logits = heap.allocate(Float32Array, BATCH * layout.output.width);
    this.#gradients = heap.allocate(Float32Array, layout.dense.weights);
  }

  /** What `use` makes of each text's activations, in the texts' order. */
  read<Result>(
    texts: readonly number[][],
    use: (activations: CnnActivations, text: number) => Result,
  ): Result[] {
    const results: Result[] = new Array(texts.length);
    const longestFirst = range(texts.length).sort((a, b) => texts[b].length - texts[a].length);
    for (const batch of chunks(longestFirst, BATCH)) {
      const shares = this.#forward(
        batch.map((text) => texts[text]),
        () => 1,
      );
      for (const [row, text] of batch.entries()) {
        results[text] = use({ hidden: rowOf(this.#hidden, row, HIDDEN_UNITS), shares: shares[row] }, text);
      }
    }
    return results;
  }

  /** Gives `sink` the gradients of a batch's mean cross-entropy, with a share of the hidden units dropped. */
  differentiate(examples: readonly Example[], dropout: number, random: Random, sink: GradientSink): void {
    const { kernels, layout, weights } = this.workspace;
    const { output, dense } = layout;
    const batch = examples.toSorted((a, b) => b.ids.length - a.ids.length);
    const predicted = this.#forward(
      batch.map(({ ids }) => ids),
      () => (random.fraction() < dropout ? 0 : 1 / (1 - dropout)),
    );

    const gradients = this.#gradients.fill(0);
    const errors = this.#logits.fill(0);
    for (const [row, { shares }] of batch.entries()) {
      for (let label = 0; label < output.outputs; label++) {
        errors[row * output.width + label] = (predicted[row][label] - shares[label]) / batch.length;
        gradients[output.biases + label] += errors[row * output.width + label];
      }
    }
    const sums = this.#dense.sums.fill(0);
    kernels.multiply(
      address(gradients, output.weights),
      address(this.#hidden),
      address(errors),
      HIDDEN_UNITS,
      batch.length,
      output.width,
      1,
      HIDDEN_UNITS,
    );
    kernels.multiplyTransposed(
      address(sums),
      address(errors),
      address(weights, output.weights),
      batch.length,
      output.width,
      HIDDEN_UNITS,
      HIDDEN_UNITS,
    );
    for (let at = 0; at < batch.length * HIDDEN_UNITS; at++) sums[at] *= this.#slopes[at];

    const texts = this.#texts.slice(0, batch.length);
    gradients.set(this.#dense.backward(texts, this.#padding, sink), dense.biases);
    for (const [row, text] of texts.entries()) text.backward(this.#dense.featureGradients(row), gradients);
    this.#padding.backward(this.#dense.paddingGradients, gradients);
    sink(0, gradients);
  }

  /** `batch` comes longest first. Each hidden unit is multiplied by a fresh `scale()`. */
  #forward(batch: readonly number[][], scale: () => number): number[][] {
    const { kernels, layout, weights } = this.workspace;
    const { biases, width, outputs } = layout.output;
    const texts = batch.map((ids, row) => {
      this.#texts[row] ??= new Convolutions(this.workspace);
      this.#texts[row].forward(ids);
      this.#logits.set(weights.subarray(biases, biases + width), row * width);
      return this.#texts[row];
    });
    this.#padding.forward([]);
    this.#dense.forward(texts, this.#padding);
    for (let at = 0; at < batch.length * HIDDEN_UNITS; at++) {
      const value = Math.tanh(this.#dense.sums[at]);
      const factor = scale();
      this.#hidden[at] = factor * value;
      this.#slopes[at] = factor * (1 - value * value);
    }
    kernels.multiply(
      address(this.#logits),
      address(this.#hidden),
      address(weights, layout.output.weights),
      batch.length,
      HIDDEN_UNITS,
      width,
      HIDDEN_UNITS,
      1,
    );
    return batch.map((_, row) => softmax(rowOf(this.#logits, row, width).subarray(0, outputs)));
  }
}
