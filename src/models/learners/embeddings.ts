/** A sentence encoder's vectors as rows of a matrix. Learners that read the same texts share one pass over them. */

import { chunks, range, rowOf } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import { fullText } from "../../corpus/document.js";
import { isEmoji } from "../../text/emoji.js";
import { type Fingerprints, fingerprintOf, includes } from "../../text/fingerprints.js";
import { wordList } from "../../text/word-list.js";
import { encodeTask } from "../../vectors/encoder/encode-task.js";
import { type EncoderIdentity, openEncoder } from "../../vectors/encoder/index.js";
import { recentVectorsOf } from "../../vectors/encoder/recent-vectors.js";
import type { OpenContext, Passage } from "../contract.js";
import type { LearnerContext } from "./contract.js";
import { applyScaler, columnsFor, fitScaler, placeVectors, type Scaler } from "./scaler.js";

export interface EmbeddedRows {
  scaler: Scaler;
  /** On `heap`, with `columns` values for each place in the plan. */
  matrix: Float32Array;
  columns: number;
  heap: Heap;
}

const TEXTS_PER_PART = 256;

const results = new WeakMap<object, Map<string, unknown>>();

/** Calls `encode` once for each encoder and set of rows, for as long as the rows are in use. */
function once<Result>(rows: object, { revision }: EncoderIdentity, encode: () => Result): Result {
  const byEncoder = results.get(rows) ?? new Map<string, unknown>();
  results.set(rows, byEncoder);
  if (!byEncoder.has(revision)) byEncoder.set(revision, encode());
  return byEncoder.get(revision) as Result;
}

/** Each training row's vector, with its place in the plan. The runner encodes those that were not kept, in input order. */
async function* trainingVectors(
  { data, plan, runner, reporter, encoder, encoderFolder: folder, embeddings }: LearnerContext,
  dimensions: number,
): AsyncGenerator<[place: number, vector: Float32Array]> {
  const { order } = plan;
  const identity = encoder as EncoderIdentity;
  const textAt = (place: number): string => fullText(data.documents[order[place]]);
  const kept = new Float32Array(dimensions);
  const missing: number[] = [];
  for (const place of range(order.length).sort((a, b) => order[a] - order[b])) {
    if (embeddings?.read(order[place], kept)) yield [place, kept];
    else missing.push(place);
  }
  if (missing.length === 0) return;
  function* parts(): Generator<string[]> {
    for (const places of chunks(missing, TEXTS_PER_PART)) yield places.map(textAt);
  }
  let done = 0;
  for await (const encoded of runner.map(encodeTask, { identity, folder }, parts())) {
    for (const row of range(encoded.length / dimensions)) {
      const [place, vector] = [missing[done++], rowOf(encoded, row, dimensions)];
      embeddings?.store(order[place], vector);
      recentVectorsOf(identity).store(textAt(place), vector);
      yield [place, vector];
    }
    reporter.progress("Encoding", done, missing.length);
  }
}

export async function embedTrainingRows(context: LearnerContext): Promise<EmbeddedRows> {
  const { plan, reporter, encoderFolder: folder } = context;
  const identity = context.encoder as EncoderIdentity;
  const { dimensions } = await openEncoder(identity, { folder, reporter });
  return once(plan, identity, async (): Promise<EmbeddedRows> => {
    const columns = columnsFor(dimensions);
    const heap = new Heap();
    const matrix = heap.allocate(Float32Array, plan.order.length * columns);
    for await (const [place, vector] of trainingVectors(context, dimensions))
      placeVectors(matrix.subarray(place * columns), vector, dimensions);
    const scaler = fitScaler(matrix, dimensions);
    applyScaler(matrix, scaler);
    return { scaler, matrix, columns, heap };
  });
}

/** Has learners that read `passages`, the plan's validation rows, reuse the vectors of the training pass. */
export async function shareTrainingVectors(
  context: LearnerContext,
  passages: readonly Passage[],
): Promise<void> {
  const { matrix, columns, scaler } = await embedTrainingRows(context);
  const { centre, scale } = scaler;
  const vectors = new Float32Array(passages.length * centre.length);
  for (const [row, place] of context.plan.validation.entries()) {
    for (let at = 0; at < centre.length; at++)
      vectors[row * centre.length + at] = matrix[place * columns + 1 + at] / scale + centre[at];
  }
  once(passages, context.encoder as EncoderIdentity, async () => vectors);
}

/** Gives a function from passages to their rows. */
export async function openEmbedding(
  identity: EncoderIdentity,
  scaler: Scaler,
  { encoderFolder }: OpenContext,
): Promise<(passages: readonly Passage[]) => Promise<Float32Array>> {
  const encoder = await openEncoder(identity, { folder: encoderFolder });
  return async (passages: readonly Passage[]): Promise<Float32Array> => {
    const vectors = await once(passages, identity, () => encoder.encode(passages.map(({ text }) => text)));
    const matrix = new Float32Array(passages.length * columnsFor(encoder.dimensions));
    placeVectors(matrix, vectors, encoder.dimensions);
    applyScaler(matrix, scaler);
    return matrix;
  };
}

/** 1 for each validation row that the encoder, or one of the `others`, was trained on. */
export function seenInPretraining(
  { data, plan, pretraining }: LearnerContext,
  ...others: (Fingerprints | undefined)[]
): Uint8Array {
  const sets = [pretraining?.learned, ...others].filter((set) => set !== undefined);
  return Uint8Array.from(plan.validation, (place) => {
    const hash = fingerprintOf(fullText(data.documents[plan.order[place]]));
    return Number(sets.some((set) => includes(set, hash)));
  });
}

/** An encoder gives a vector for any string, even for a run of digits or of random keys. */
export function isGibberish({ language, tokens }: Passage): boolean {
  if (language !== null && language !== "en") return false;
  return !tokens.some((token) => isEmoji(token) || Number.isFinite(wordList("english").costOf(token)));
}
