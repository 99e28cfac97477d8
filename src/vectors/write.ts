import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { InputError } from "../base/errors.js";
import { VECTORS_FILE } from "../base/file-kinds.js";
import { writeOutput } from "../base/output-file.js";
import type { WordVectors } from "./word-vectors.js";

const ROWS_A_CHUNK = 256;
/** Seven significant digits, which is all but the last bit or two of a float. */
const DIGITS = 7;

function* chunksOf({ words, dimensions, values }: WordVectors, binary: boolean): Generator<Buffer> {
  let pieces: Uint8Array[] = [Buffer.from(`${words.length} ${dimensions}\n`)];
  const newline = Buffer.from("\n");
  for (const [index, word] of words.entries()) {
    const row = new Float32Array(values.subarray(index * dimensions, (index + 1) * dimensions));
    const numbers = binary
      ? new Uint8Array(row.buffer)
      : Buffer.from(Array.from(row, (value) => value.toPrecision(DIGITS)).join(" "));
    pieces.push(Buffer.from(`${word} `), numbers, newline);
    if (index % ROWS_A_CHUNK === 0) {
      yield Buffer.concat(pieces);
      pieces = [];
    }
  }
  yield Buffer.concat(pieces);
}

/** Writes word2vec's binary format if the name ends in `.bin`, or else its text format; `.gz` packs either. */
export async function writeVectors(path: string, vectors: WordVectors): Promise<void> {
  const binary = /\.bin(\.gz)?$/i.test(path);
  const unfit = vectors.words.find((word) => (binary ? /[ \n]/ : /\n/).test(word));
  if (unfit !== undefined) {
    throw new InputError(
      `${path}: this format cannot hold the word ${JSON.stringify(unfit)}. Remove its spaces.`,
    );
  }
  await writeOutput(path, VECTORS_FILE, (draft) =>
    /\.gz$/i.test(path)
      ? pipeline(chunksOf(vectors, binary), createGzip(), createWriteStream(draft))
      : pipeline(chunksOf(vectors, binary), createWriteStream(draft)),
  );
}
