/** A sentence encoder's vectors of many texts, at one byte a number. */
import { range, rowOf } from "../compute/arrays.js";

export interface Embeddings {
  dimensions: number;
  values: Int8Array;
  /** What a step of each row is worth. A text with 0, or past the last row, has not been encoded. */
  scales: Float32Array;
}

const STEPS = 127;

function emptyEmbeddings(count: number, dimensions: number): Embeddings {
  return { dimensions, values: new Int8Array(count * dimensions), scales: new Float32Array(count) };
}

export function isEncoded({ scales }: Embeddings, text: number): boolean {
  return scales[text] > 0;
}

function storeVector({ dimensions, values, scales }: Embeddings, text: number, vector: Float32Array): void {
  let largest = 0;
  for (let axis = 0; axis < dimensions; axis++) largest = Math.max(largest, Math.abs(vector[axis]));
  scales[text] = largest / STEPS;
  for (let axis = 0; axis < dimensions; axis++)
    values[text * dimensions + axis] = Math.round(vector[axis] / scales[text]);
}

export function readVector(
  { dimensions, values, scales }: Embeddings,
  text: number,
  out: Float32Array,
): void {
  for (let axis = 0; axis < dimensions; axis++) out[axis] = values[text * dimensions + axis] * scales[text];
}

/** The given texts' rows, in the given order. A place of −1 gets an unencoded row. */
export function selectEmbeddings(embeddings: Embeddings, chosen: readonly number[]): Embeddings {
  const { dimensions, values, scales } = embeddings;
  const selected = emptyEmbeddings(chosen.length, dimensions);
  chosen.forEach((text, row) => {
    if (!isEncoded(embeddings, text)) return;
    selected.values.set(rowOf(values, text, dimensions), row * dimensions);
    selected.scales[row] = scales[text];
  });
  return selected;
}

/** Keeps the vectors of `count` texts, so that none is encoded twice. */
export class EmbeddingCache {
  /** Undefined until a text has been asked for. */
  kept: Embeddings | undefined;
  readonly #count: number;
  readonly #known: Embeddings | undefined;

  constructor(count: number, known?: Embeddings) {
    this.#count = count;
    this.#known = known;
  }

  /** Writes the text's vector to `out`, or returns false if it has none yet. */
  read(text: number, out: Float32Array): boolean {
    const kept = this.#keptAt(out.length);
    if (!isEncoded(kept, text)) return false;
    readVector(kept, text, out);
    return true;
  }

  store(text: number, vector: Float32Array): void {
    storeVector(this.#keptAt(vector.length), text, vector);
  }

  #keptAt(dimensions: number): Embeddings {
    this.kept ??= selectEmbeddings(this.#known ?? emptyEmbeddings(0, dimensions), range(this.#count));
    return this.kept;
  }
}
