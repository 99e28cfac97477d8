import { LRUCache } from "lru-cache";
import { rowOf } from "../../compute/arrays.js";
import type { Encoder } from "./pooling.js";

const REMEMBERED_BYTES = 16e6;

/** Reposts are common, and `analyze` has two models read each text, which usually share their encoder. */
export function encodingOnce({ encode, dimensions }: Encoder): Encoder {
  const recent = new LRUCache<string, Float32Array>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (row: Float32Array, text: string): number => row.byteLength + 2 * text.length,
  });
  async function encodeFresh(texts: string[]): Promise<Float32Array> {
    const known = new Map(texts.map((text) => [text, recent.get(text)]));
    const fresh = [...known.keys()].filter((text) => !known.get(text));
    const encoded = await encode(fresh);
    for (const [at, text] of fresh.entries()) {
      const row = rowOf(encoded, at, dimensions).slice();
      known.set(text, row);
      // A copy, since a slice of a larger string would keep all of that alive.
      recent.set(structuredClone(text), row);
    }
    const rows = new Float32Array(texts.length * dimensions);
    for (const [at, text] of texts.entries()) rows.set(known.get(text) as Float32Array, at * dimensions);
    return rows;
  }
  return { dimensions, encode: encodeFresh };
}
