/** The two learners on a sentence encoder's vectors: a softmax regression and an MLP. */
import { range, rowOf } from "../../compute/arrays.js";
import type { DenseKernel } from "../../compute/dense.js";
import { Heap } from "../../compute/heap.js";
import type { EncoderIdentity } from "../../vectors/encoder/index.js";
import type { Learner, LearnerContext, LearnerPredictor, OutOfFold, RowLogits } from "./contract.js";
import { embedTrainingRows, isGibberish, openEmbedding, seenInPretraining } from "./embeddings.js";
import { crossValidateMlp, openMlp } from "./mlp.js";
import { scalingVariance, searchPenalty } from "./regression/penalty-search.js";
import { allocateEntries, Solver } from "./regression/solver.js";
import { columnsFor, type Scaler } from "./scaler.js";

export interface EncoderState {
  scaler: Scaler;
  /** The regression's are one row of `columnsFor` values a label. */
  weights: Float32Array;
}

const DROPOUT = 0.15;
/** On fewer rows an MLP only repeats the regression. */
const FEWEST_ROWS_FOR_MLP = 1000;

/** Opens a learner whose `openHead` gives a function from scaled vectors to their logits. */
function opening(openHead: typeof openMlp): Learner<EncoderState>["open"] {
  return async (state, { info }, context): Promise<LearnerPredictor> => {
    const embed = await openEmbedding(info.encoder as EncoderIdentity, state.scaler, context);
    const head = openHead(state.weights, columnsFor(state.scaler.centre.length), info.labels.length);
    return {
      predict: async (passages) =>
        head(await embed(passages)).map((output, row) => ({
          ...output,
          isGuess: isGibberish(passages[row]),
        })),
    };
  };
}

function openRegression(
  weights: Float32Array,
  columns: number,
  labels: number,
): (matrix: Float32Array) => RowLogits[] {
  const heap = new Heap();
  const kernel = heap.kernel<DenseKernel>("dense");
  const { byteOffset } = heap.copy(Float32Array, weights);
  const input = heap.allocate(Float32Array, columns);
  return (matrix: Float32Array): RowLogits[] =>
    range(matrix.length / columns).map((row) => {
      input.set(rowOf(matrix, row, columns));
      return {
        logits: range(labels).map((label) =>
          kernel.dot(input.byteOffset, byteOffset + 4 * label * columns, columns),
        ),
      };
    });
}

export const encoderRegression: Learner<EncoderState> = {
  tags: { priorWeight: 1.5, usesEncoder: true },
  applies: ({ encoder }) => encoder !== undefined,
  async crossValidate(context: LearnerContext): Promise<OutOfFold<EncoderState>> {
    const { plan, seed } = context;
    const { scaler, matrix, columns, heap } = await embedTrainingRows(context);
    const solver = new Solver(heap, {
      ...plan,
      features: 0,
      layout: [],
      rows: allocateEntries(heap, plan.order.length, 0),
      spellings: allocateEntries(heap, 0, 0),
      dense: { values: matrix, columns, blocks: [columns] },
      offsetsOf: () => plan.baseline,
    });
    const axes = [[scalingVariance(0, 2), scalingVariance(0, 1 / 2)]];
    const [{ penalty, logits }] = searchPenalty(
      solver,
      plan,
      { cost: 1, sparsity: 0, variances: [1.5] },
      { axes },
      seed,
    );
    return {
      logits,
      seen: seenInPretraining(context),
      fit: () => ({
        scaler,
        weights: solver.fit(range(plan.order.length), penalty, seed).solution().dense,
      }),
    };
  },
  open: opening(openRegression),
};

export const encoderMlp: Learner<EncoderState> = {
  tags: { priorWeight: 0, usesEncoder: true },
  applies: ({ encoder, plan }) => encoder !== undefined && plan.order.length >= FEWEST_ROWS_FOR_MLP,
  async crossValidate(context: LearnerContext): Promise<OutOfFold<EncoderState>> {
    const { plan, seed } = context;
    const { scaler, matrix, columns } = await embedTrainingRows(context);
    const mlp = crossValidateMlp(matrix, columns, plan, { dropout: DROPOUT, seed });
    return {
      logits: mlp.logits,
      seen: seenInPretraining(context),
      fit: () => ({ scaler, weights: mlp.fit() }),
    };
  },
  open: opening(openMlp),
};
