/** An MLP on the mean of a text's word vectors: a cheap stand-in for a sentence encoder. */
import type { DenseKernel } from "../../compute/dense.js";
import { Heap } from "../../compute/heap.js";
import { indexWords, tokensOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { Passage } from "../contract.js";
import { scaleToUnitLength } from "../sparse.js";
import { votedPart } from "../story-model.js";
import type {
  Learner,
  LearnerContext,
  LearnerPredictor,
  OutOfFold,
  RowLogits,
  StackModel,
} from "./contract.js";
import { crossValidateMlp, openMlp } from "./mlp.js";
import { emphasisAt } from "./ngrams/features.js";
import { applyScaler, columnsFor, fitScaler, type Scaler } from "./scaler.js";

interface State {
  scaler: Scaler;
  weights: Float32Array;
}

const FEWEST_ROWS = 5000;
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
function pooling({
  words,
  dimensions,
  values,
}: WordVectors): (text: Places, matrix: Float32Array, row: number) => void {
  const heap = new Heap();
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

async function crossValidate(context: LearnerContext): Promise<OutOfFold<State>> {
  const { data, plan, seed } = context;
  const vectors = await context.vectors();
  const columns = columnsFor(vectors.dimensions);
  const matrix = new Float32Array(plan.order.length * columns);
  const pool = pooling(vectors);
  const placed = { ...data.tokens, vocabulary: placeFinder(vectors)(data.tokens.vocabulary) };
  for (const [place, row] of plan.order.entries()) pool(tokensOf(placed, row), matrix, place);
  const scaler = fitScaler(matrix, vectors.dimensions);
  applyScaler(matrix, scaler);
  const mlp = crossValidateMlp(matrix, columns, plan, { dropout: DROPOUT, seed });
  return { logits: mlp.logits, fit: () => ({ scaler, weights: mlp.fit() }) };
}

function open({ scaler, weights }: State, model: StackModel): LearnerPredictor {
  const { vectors, info } = votedPart(model);
  const columns = columnsFor(vectors.dimensions);
  const pool = pooling(vectors);
  const placesOf = placeFinder(vectors);
  const mlp = openMlp(weights, columns, info.labels.length);
  return {
    predict(passages: readonly Passage[]): RowLogits[] {
      const matrix = new Float32Array(passages.length * columns);
      for (const [row, { tokens }] of passages.entries()) pool(placesOf(tokens), matrix, row);
      applyScaler(matrix, scaler);
      return mlp(matrix);
    },
  };
}

export const wordVectorMlp: Learner<State> = {
  tags: { priorWeight: 0, needsStories: true, mustLowerLoss: true, auxiliary: true },
  applies: ({ encoder, plan }) => !encoder && plan.order.length >= FEWEST_ROWS,
  crossValidate,
  open,
};
