/** What is known of words before training, such as their vectors, pooled into dense columns for each row. */
import { rowOf, sum } from "../../../compute/arrays.js";
import { type Heap, padToLanes } from "../../../compute/heap.js";
import { indexWords } from "../../../text/token-table.js";
import type { WordVectors } from "../../../vectors/word-vectors.js";
import { scaleToUnitLength } from "../../sparse.js";
import type { LinearKernel } from "../regression/kernel.js";
import type { DenseRows } from "../regression/solver.js";
import type { DesignMatrix } from "./design-matrix.js";

/** One block of numbers a word. */
export interface WordFeatures {
  width: number;
  /** Writes the word's numbers to `out`, or returns false if it has none. */
  describe(word: string, out: Float32Array): boolean;
}

export function vectorFeatures({ words, dimensions, values }: WordVectors): WordFeatures {
  const index = indexWords(words);
  return {
    width: dimensions,
    describe(word: string, out: Float32Array): boolean {
      const row = index.get(word);
      if (row === undefined) return false;
      out.set(rowOf(values, row, dimensions));
      scaleToUnitLength(out);
      return true;
    },
  };
}

/** The first block is one constant column, whose weights are the biases. Each source then has its own. */
export class PooledFeatures {
  readonly dense: DenseRows;
  readonly #kernel: LinearKernel;
  readonly #sources: readonly WordFeatures[];
  readonly #row: Float32Array;
  readonly #blocks: Float32Array[];
  /** Each source's mean over running text. Without it, every row would share one direction. */
  readonly #centres: Float32Array[];
  readonly #weights: Float32Array;

  constructor(
    heap: Heap,
    { rows, words, counts, idfs }: DesignMatrix,
    sources: readonly WordFeatures[],
    labels: number,
  ) {
    const blocks = [1, ...sources.map(({ width }) => width)];
    const columns = padToLanes(sum(blocks));
    const rowCount = rows.starts.length - 1;
    this.dense = { values: heap.allocate(Float32Array, rowCount * columns), columns, blocks };
    this.#kernel = heap.kernel("linear");
    this.#sources = sources;
    this.#row = heap.allocate(Float32Array, columns);
    this.#weights = heap.allocate(Float32Array, labels * columns);
    this.#blocks = sources.map((_, source) =>
      this.#row.subarray(sum(blocks.slice(0, source + 1)), sum(blocks.slice(0, source + 2))),
    );
    this.#centres = sources.map((source) => {
      const [centre, one] = [new Float32Array(source.width), new Float32Array(source.width)];
      let total = 0;
      words.forEach((text, word) => {
        if (!source.describe(text, one)) return;
        const use = counts[word] * idfs[word];
        for (let at = 0; at < one.length; at++) centre[at] += use * one[at];
        total += use;
      });
      return centre.map((value) => value / (total || 1));
    });
    const table = heap.allocate(Float32Array, words.length * columns);
    for (const [word, text] of words.entries()) table.set(this.#describe(text), word * columns);
    const { values } = this.dense;
    this.#kernel.poolRows(
      values.byteOffset,
      rows.starts.byteOffset,
      rows.features.byteOffset,
      rowCount,
      table.byteOffset,
      words.length,
      columns,
    );
    for (let row = 0; row < rowCount; row++) values[row * columns] = 1;
  }

  /** Given the dense weights, a function that adds to `scores` what a word's features say, times `factor`. */
  reader(weights: Float32Array): (word: string, factor: number, scores: Float32Array) => void {
    const { columns } = this.dense;
    this.#weights.set(weights);
    return (word: string, factor: number, scores: Float32Array): void => {
      const row = this.#describe(word).byteOffset;
      for (let label = 0; label < scores.length; label++)
        scores[label] +=
          factor * this.#kernel.dot(row, this.#weights.byteOffset + 4 * label * columns, columns);
    };
  }

  #describe(word: string): Float32Array {
    this.#blocks.forEach((block, source) => {
      const centre = this.#centres[source];
      if (!this.#sources[source].describe(word, block)) block.fill(0);
      else for (let at = 0; at < block.length; at++) block[at] -= centre[at];
    });
    return this.#row;
  }
}
