/** From a path, a pipe or an upload to bytes, text and lines, a piece at a time. */
import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { codeOf, fileError, InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";

/** A path, `-` for standard input, or bytes already in memory. Reading bytes never opens a file. */
export type Source = string | { name: string; bytes: Uint8Array };

/** Consecutive lines without their line ends. `first` is counted from 1. */
export interface Lines {
  first: number;
  lines: string[];
}

/** A text at the limit can take six characters a byte as JSON, and its row has other fields too. */
export const LONGEST_ROW: number = 8 * LIMITS.textBytes;

/** How large an upload may become once unpacked. */
export const LARGEST_UPLOAD: number = 10 * LIMITS.requestBytes;

const CHUNK_BYTES = 1 << 16;
const LINE_END = /\r\n?|\n/;

export function nameOf(source: Source): string {
  if (typeof source !== "string") return source.name;
  return source === "-" ? "standard input" : source;
}

/** Reads until `isEnough`, and returns the items read beside a stream that starts with them again. */
export async function peek<Item>(
  stream: AsyncIterable<Item> | Iterable<Item>,
  isEnough: (head: Item[]) => boolean,
): Promise<[head: Item[], whole: AsyncGenerator<Item>]> {
  const iterator: AsyncIterator<Item> = (Symbol.asyncIterator in stream ? stream : Readable.from(stream))[
    Symbol.asyncIterator
  ]();
  const head: Item[] = [];
  while (!isEnough(head)) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* replay(): AsyncGenerator<Item> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: (): AsyncIterator<Item> => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, replay()];
}

function* slices(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

function open(source: Source): AsyncIterable<Uint8Array> {
  if (typeof source !== "string") return Readable.from(slices(source.bytes));
  return source === "-" ? process.stdin : createReadStream(source, { highWaterMark: CHUNK_BYTES });
}

/** The source's bytes, unpacked if they are gzipped. */
export async function* readBytes(source: Source): AsyncGenerator<Uint8Array> {
  const name = nameOf(source);
  try {
    const [head, chunks] = await peek(open(source), (read) => Buffer.concat(read).length >= 2);
    const [first, second] = Buffer.concat(head);
    if (first !== 0x1f || second !== 0x8b) return yield* chunks;
    const { createGunzip } = await import("node:zlib");
    // A failure anywhere in the pipeline is thrown by iterating its last stream.
    const unpacked = pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    let size = 0;
    for await (const chunk of unpacked) {
      size += chunk.length;
      if (typeof source !== "string" && size > LARGEST_UPLOAD) {
        throw new InputError(`${name}: unpacks to more than the limit of 100 MB. Send it in parts.`);
      }
      yield chunk;
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw fileError(name, error);
    throw new InputError(`${name}: the gzip data is damaged or cut short. Get a whole copy of the file.`);
  }
}

export async function* decode(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  encoding: string = "utf-8",
): AsyncGenerator<string> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    const examples = "such as windows-1252, gb18030, big5 or utf-16le";
    if (codeOf(error) === "ERR_ENCODING_NOT_SUPPORTED") {
      throw new InputError(`"${encoding}" is not a known encoding. Give --encoding a name ${examples}.`);
    }
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new InputError(
      `${name}: this is not ${encoding.toUpperCase()} text. Name its encoding with --encoding, ${examples}.`,
    );
  }
}

/** The whole lines of each piece of text as it arrives. LF, CRLF and CR each end a line. */
export async function* splitLines(pieces: AsyncIterable<string>, name: string): AsyncGenerator<Lines> {
  let unfinished = "";
  let first = 1;
  let endedInReturn = false;
  for await (const whole of pieces) {
    if (whole === "") continue;
    const piece = endedInReturn && whole[0] === "\n" ? whole.slice(1) : whole;
    endedInReturn = whole.endsWith("\r");
    const lines = piece.includes("\r") ? piece.split(LINE_END) : piece.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) yield { first, lines };
    first += lines.length;
    if (unfinished.length > LONGEST_ROW) {
      throw new InputError(
        `${name}, line ${first}: the line is past the limit of 1 MB for one text. Split it.`,
      );
    }
  }
  if (unfinished !== "") yield { first, lines: [unfinished] };
}

export function readLines(source: Source, encoding?: string): AsyncGenerator<Lines> {
  const name = nameOf(source);
  return splitLines(decode(readBytes(source), name, encoding), name);
}
