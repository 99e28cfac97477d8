import { chunks } from "../../compute/arrays.js";
import { checkpoint } from "../../compute/cancellation.js";
import type { Graph } from "./folder.js";
import { openSession } from "./session.js";

export interface Encoder {
  readonly dimensions: number;
  /** One row of unit length for each text. A row depends on nothing but its text. */
  encode(texts: string[]): Promise<Float32Array>;
}

interface Window {
  text: number;
  ids: number[];
}

/** Enough rows to keep the matrix products busy, and few enough to stay in the processor's cache. */
const BATCH_TOKENS = 288;
/** Texts tokenized at a time: enough to fill batches of each length, without holding a corpus's tokens. */
const TEXTS_AT_ONCE = 4096;

/** Batches of windows of one length, shortest first, so that a text's windows are always summed in one order. */
function* batchesOf(windowsByText: number[][][], batchTokens: number): Generator<Window[]> {
  const byLength: Window[][] = [];
  for (const [text, windows] of windowsByText.entries()) {
    for (const ids of windows) {
      byLength[ids.length] ??= [];
      byLength[ids.length].push({ text, ids });
    }
  }
  for (const [length, windows] of byLength.entries()) {
    if (windows && length > 0) yield* chunks(windows, Math.max(1, Math.floor(batchTokens / length)));
  }
}

function addRows(total: Float32Array, rows: Float32Array): void {
  for (let start = 0; start < rows.length; start += total.length) {
    for (let column = 0; column < total.length; column++) total[column] += rows[start + column];
  }
}

function scaleRows(values: Float32Array, width: number, length: number): void {
  for (let start = 0; start < values.length; start += width) {
    let squares = 0;
    for (let at = start; at < start + width; at++) squares += values[at] ** 2;
    const factor = length / (Math.sqrt(squares) || 1);
    for (let at = start; at < start + width; at++) values[at] *= factor;
  }
}

/** An encoder whose rows join the mean token vector of each output layer, with equal weight. */
export async function poolingEncoder(
  windowsOf: (text: string) => number[][],
  graph: Graph,
): Promise<Encoder> {
  const run = await openSession(graph);
  const sample = await run(windowsOf("a"));
  const { width } = sample[0];
  const dimensions = width * sample.length;
  // A publisher's graph may quantise a whole batch on one scale, which would let texts affect each other.
  const batchTokens = graph.converted ? BATCH_TOKENS : 1;

  async function encode(texts: string[]): Promise<Float32Array> {
    const rows = new Float32Array(texts.length * dimensions);
    for (let first = 0; first < texts.length; first += TEXTS_AT_ONCE) {
      for (const batch of batchesOf(texts.slice(first, first + TEXTS_AT_ONCE).map(windowsOf), batchTokens)) {
        checkpoint();
        const layers = await run(batch.map(({ ids }) => ids));
        for (const [layer, { values }] of layers.entries()) {
          const size = values.length / batch.length;
          for (const [at, { text }] of batch.entries()) {
            const start = (first + text) * dimensions + layer * width;
            addRows(rows.subarray(start, start + width), values.subarray(at * size, (at + 1) * size));
          }
        }
      }
    }
    scaleRows(rows, width, Math.sqrt(1 / sample.length));
    return rows;
  }
  return { dimensions, encode };
}
