/** A sentence encoder's vectors as rows of a matrix. Learners that read the same texts share one pass over them. */
import { chunks } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import { fullText } from "../../corpus/document.js";
import { type Encoder, type EncoderIdentity, openEncoder } from "../../vectors/encoder/index.js";
import type { OpenContext, Passage } from "../contract.js";
import type { LearnerContext } from "./contract.js";
import { applyScaler, columnsFor, fitScaler, placeVectors, type Scaler } from "./scaler.js";

/** An encoder, and how its vectors are scaled. */
export interface Embedding {
  encoder: EncoderIdentity;
  scaler: Scaler;
}

export interface EmbeddedRows {
  embedding: Embedding;
  /** On `heap`, with `columns` values for each place in the plan. */
  matrix: Float32Array;
  columns: number;
  heap: Heap;
}

const TEXTS_PER_REPORT = 512;

const results = new WeakMap<object, Map<Encoder, unknown>>();

/** Calls `encode` once for each encoder and set of rows, for as long as the rows are in use. */
function once<Result>(rows: object, encoder: Encoder, encode: () => Result): Result {
  const byEncoder = results.get(rows) ?? new Map<Encoder, unknown>();
  results.set(rows, byEncoder);
  if (!byEncoder.has(encoder)) byEncoder.set(encoder, encode());
  return byEncoder.get(encoder) as Result;
}

export async function embedTrainingRows(
  identity: EncoderIdentity,
  { data, plan, runner, reporter }: LearnerContext,
): Promise<EmbeddedRows> {
  const encoder = await openEncoder(identity, { threads: runner.width, reporter });
  return once(plan, encoder, async (): Promise<EmbeddedRows> => {
    const { dimensions } = encoder;
    const columns = columnsFor(dimensions);
    const heap = new Heap();
    const matrix = heap.allocate(Float32Array, plan.order.length * columns);
    let done = 0;
    for (const rows of chunks(plan.order, TEXTS_PER_REPORT)) {
      const vectors = await encoder.encode(rows.map((row) => fullText(data.documents[row])));
      placeVectors(matrix.subarray(done * columns), vectors, dimensions);
      done += rows.length;
      reporter.progress("Encoding", done, plan.order.length);
    }
    const scaler = fitScaler(matrix, dimensions);
    applyScaler(matrix, scaler);
    return { embedding: { encoder: identity, scaler }, matrix, columns, heap };
  });
}

/** Gives a function from passages to their rows. */
export async function openEmbedding(
  { encoder: identity, scaler }: Embedding,
  { encoderFolder }: OpenContext,
): Promise<(passages: readonly Passage[]) => Promise<Float32Array>> {
  // The runner spreads the texts over the threads that the user allows.
  const encoder = await openEncoder(identity, { folder: encoderFolder, threads: 1 });
  return async (passages: readonly Passage[]): Promise<Float32Array> => {
    const vectors = await once(passages, encoder, () => encoder.encode(passages.map(({ text }) => text)));
    const matrix = new Float32Array(passages.length * columnsFor(encoder.dimensions));
    placeVectors(matrix, vectors, encoder.dimensions);
    applyScaler(matrix, scaler);
    return matrix;
  };
}
