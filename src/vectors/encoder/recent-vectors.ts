import { LRUCache } from "lru-cache";
import { rowOf } from "../../compute/arrays.js";
import type { EncoderIdentity } from "./identity.js";
import type { Encoder } from "./pooling.js";

const REMEMBERED_BYTES = 16e6;

const recentByEncoder = new Map<string, LRUCache<string, Float32Array>>();

function recentOf({ name, revision, prompt }: EncoderIdentity): LRUCache<string, Float32Array> {
  const key = `${name} ${revision} ${prompt}`;
  const recent =
    recentByEncoder.get(key) ??
    new LRUCache<string, Float32Array>({
      maxSize: REMEMBERED_BYTES,
      sizeCalculation: (row: Float32Array, text: string): number => row.byteLength + 2 * text.length,
    });
  recentByEncoder.set(key, recent);
  return recent;
}

/** Keeps a vector for this thread's later forecasts, wherever it was made. */
export function rememberVector(identity: EncoderIdentity, text: string, vector: Float32Array): void {
  // Copies, since a slice of a larger string or array would keep all of that alive.
  recentOf(identity).set(structuredClone(text), vector.slice());
}

/** Reposts are common, and `analyze` has two models read each text, which usually share their encoder. */
export function encodingOnce({ encode, dimensions }: Encoder, identity: EncoderIdentity): Encoder {
  const recent = recentOf(identity);
  async function encodeFresh(texts: string[]): Promise<Float32Array> {
    const known = new Map(texts.map((text) => [text, recent.get(text)]));
    const fresh = [...known.keys()].filter((text) => !known.get(text));
    const encoded = await encode(fresh);
    for (const [at, text] of fresh.entries()) {
      const row = rowOf(encoded, at, dimensions);
      known.set(text, row);
      rememberVector(identity, text, row);
    }
    const rows = new Float32Array(texts.length * dimensions);
    for (const [at, text] of texts.entries()) rows.set(known.get(text) as Float32Array, at * dimensions);
    return rows;
  }
  return { dimensions, encode: encodeFresh };
}
