import { LRUCache } from "lru-cache";
import { rowOf } from "../../compute/arrays.js";
import type { EncoderIdentity } from "./identity.js";
import type { Encoder } from "./pooling.js";

const REMEMBERED_BYTES = 16e6;

/** An encoder's latest vectors, by their texts. */
class RecentVectors {
  /** The last one evicted, to be written over. Dropped arrays would pile up outside the heap until a full collection. */
  #spare: Float32Array | undefined;
  readonly #vectors = new LRUCache<string, Float32Array>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (row: Float32Array, text: string): number => row.byteLength + 2 * text.length,
    dispose: (row: Float32Array): void => {
      this.#spare = row;
    },
  });

  /** Writes the text's vector to `out`, or returns false if it is not here. */
  read(text: string, out: Float32Array): boolean {
    const vector = this.#vectors.get(text);
    if (vector) out.set(vector);
    return vector !== undefined;
  }

  store(text: string, vector: Float32Array): void {
    const row = this.#spare ?? new Float32Array(vector.length);
    this.#spare = undefined;
    row.set(vector);
    // A copy, since a slice of a larger string would keep all of that alive.
    this.#vectors.set(structuredClone(text), row);
  }
}

const recentByEncoder = new Map<string, RecentVectors>();

/** This thread's, which may be given vectors that were made elsewhere. */
export function recentVectorsOf({ name, revision, prompt }: EncoderIdentity): RecentVectors {
  const key = `${name} ${revision} ${prompt}`;
  const recent = recentByEncoder.get(key) ?? new RecentVectors();
  recentByEncoder.set(key, recent);
  return recent;
}

/** Reposts are common, and `analyze` has two models read each text, which usually share their encoder. */
export function encodingOnce({ encode, dimensions }: Encoder, identity: EncoderIdentity): Encoder {
  const recent = recentVectorsOf(identity);
  async function encodeFresh(texts: string[]): Promise<Float32Array> {
    const rows = new Float32Array(texts.length * dimensions);
    const fresh = new Map<string, number[]>();
    for (const [row, text] of texts.entries()) {
      if (recent.read(text, rowOf(rows, row, dimensions))) continue;
      const places = fresh.get(text) ?? [];
      places.push(row);
      fresh.set(text, places);
    }
    const encoded = await encode([...fresh.keys()]);
    for (const [at, [text, places]] of [...fresh].entries()) {
      const vector = rowOf(encoded, at, dimensions);
      for (const row of places) rows.set(vector, row * dimensions);
      recent.store(text, vector);
    }
    return rows;
  }
  return { dimensions, encode: encodeFresh };
}
