/** A head on the mean of a text's word vectors: a cheap stand-in for a sentence encoder. */
import { range } from "../../compute/arrays.js";
import type { DenseKernel } from "../../compute/dense.js";
import { Heap } from "../../compute/heap.js";
import { indexWords, tokensOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { Passage } from "../contract.js";
import type { Opinion } from "../linear/calibration.js";
import { emphasisAt } from "../linear/features.js";
import { crossValidate } from "../linear/search.js";
import type { Syllabus } from "../linear/syllabus.js";
import { scaleToUnitLength } from "../sparse.js";
import type { TrainingSet } from "../training-set.js";
import { Head, HeadTrainer } from "./head.js";
import { columnsFor, frameOf, type HeadWeights, reframe } from "./sentences.js";

const DROPOUT = 0.05;
/** Published vector files list millions of words, commonest first. The rest would only fill memory. */
const MOST_WORDS = 300_000;

/** A text as each token's place among the vectors' words, if it has one. */
type Places = readonly (number | undefined)[];

function placeFinder({ words }: WordVectors): (tokens: readonly string[]) => Places {
  const index = indexWords(words.slice(0, MOST_WORDS));
  return (tokens: readonly string[]): Places => tokens.map((token) => index.get(token));
}

/** Gives a function that writes a text's mean vector, at unit length, to a row of a matrix. */
function pooling(
  heap: Heap,
  { words, dimensions, values }: WordVectors,
): (text: Places, matrix: Float32Array, row: number) => void {
  const count = Math.min(words.length, MOST_WORDS);
  const columns = columnsFor(dimensions);
  const kernel = heap.kernel<DenseKernel>("dense");
  // A word is copied to the heap when it is first read, so opening a model costs little.
  const table = heap.allocate(Float32Array, count * columns);
  const isCopied = new Uint8Array(count);
  const mean = heap.allocate(Float32Array, columns);
  return (text: Places, matrix: Float32Array, row: number): void => {
    mean.fill(0);
    for (let at = 0; at < text.length; at++) {
      const word = text[at];
      if (word === undefined) continue;
      if (!isCopied[word])
        table.set(values.subarray(word * dimensions, (word + 1) * dimensions), word * columns + 1);
      isCopied[word] = 1;
      kernel.addScaled(mean.byteOffset, table.byteOffset + 4 * word * columns, emphasisAt(at), columns);
    }
    scaleToUnitLength(mean);
    matrix.set(mean, row * columns);
  };
}

/** `finish` trains on every row, which is worth the time only if the opinion proves useful. */
export function learnPooled(
  { tokens }: TrainingSet,
  syllabus: Syllabus,
  vectors: WordVectors,
  seed: number,
): { opinion: Opinion; finish(): HeadWeights } {
  const { order } = syllabus;
  const heap = new Heap();
  const columns = columnsFor(vectors.dimensions);
  const matrix = heap.allocate(Float32Array, order.length * columns);
  const pool = pooling(heap, vectors);
  const placed = { ...tokens, vocabulary: placeFinder(vectors)(tokens.vocabulary) };
  for (const [place, row] of order.entries()) pool(tokensOf(placed, row), matrix, place);
  const frame = frameOf(matrix, vectors.dimensions);
  reframe(matrix, frame);
  const head = new HeadTrainer(heap, matrix, columns, syllabus);
  const scores = crossValidate(syllabus, ({ kept, held }) =>
    head.fit(kept, DROPOUT, seed).opinionsOn(matrix, held),
  );
  return {
    opinion: { scores, presumed: 0 },
    finish: (): HeadWeights => ({
      ...frame,
      head: head.fit(range(order.length), DROPOUT, seed).weights.slice(),
    }),
  };
}

/** Gives a function from passages to their scores, `labels` a passage. */
export function pooledScorer(
  weights: HeadWeights,
  vectors: WordVectors,
  labels: number,
): (passages: Passage[]) => Float32Array {
  const heap = new Heap();
  const columns = columnsFor(vectors.dimensions);
  const pool = pooling(heap, vectors);
  const placesOf = placeFinder(vectors);
  const head = new Head(heap, columns, labels);
  head.weights.set(weights.head);
  return (passages: Passage[]): Float32Array => {
    const matrix = new Float32Array(passages.length * columns);
    for (const [row, { tokens }] of passages.entries()) pool(placesOf(tokens), matrix, row);
    reframe(matrix, weights);
    return head.opinionsOn(matrix, range(passages.length));
  };
}
