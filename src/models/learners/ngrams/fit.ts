/** Learns from a text's words, phrases, character n-grams and pooled word features, all in one regression. */
import { quantile, range, rowOf } from "../../../compute/arrays.js";
import { Heap } from "../../../compute/heap.js";
import { fullText } from "../../../corpus/document.js";
import type { TrainingSet } from "../../training-set.js";
import type { LearnerContext, OutOfFold } from "../contract.js";
import { seenInPretraining } from "../embeddings.js";
import {
  type PenaltyStep,
  type PenaltySteps,
  scalingVariance,
  searchPenalty,
} from "../regression/penalty-search.js";
import { type Penalty, Solver } from "../regression/solver.js";
import type { LinearSettings } from "../settings.js";
import { blendWithBayes } from "./bayes-blend.js";
import { buildDesignMatrix, idfAmong } from "./design-matrix.js";
import { featureRows, packTable } from "./packing.js";
import { type NgramWeights, relativeLength } from "./scorer.js";
import { teacherFeatures } from "./transfer.js";
import { PooledFeatures, vectorFeatures, type WordFeatures } from "./word-features.js";

const MOST_UNSEEN_WORDS = 100_000;
/** On fewer rows, a gain from their layout could be luck. */
const FEWEST_ROWS_FOR_LAYOUT = 5000;
const SPARSITY_STRIDE = 0.3;

/** Shares of many votes are less noisy than labels, but a large corpus of them still wants a firmer penalty. */
function firstPenalty(
  data: TrainingSet,
  { cost, sparsity = 0, layout }: LinearSettings,
  sources: WordFeatures[],
): Penalty {
  const rows = data.documents.length;
  const guess =
    data.supervision === "votes" ? Math.min(8, 100 / rows ** 0.4) : Math.min(8, 60 / rows ** 0.25);
  return { cost: cost ?? guess, sparsity, layout, variances: [0.1, ...sources.map(() => guess / 4)] };
}

function stepsOf(
  { cost, sparsity }: LinearSettings,
  sources: WordFeatures[],
  texts?: string[],
): PenaltySteps {
  const switchingOn =
    (part: "focused" | "layout"): PenaltyStep =>
    (penalty: Penalty): Penalty | undefined =>
      penalty[part] ? undefined : { ...penalty, [part]: true };
  const scalingCost =
    (factor: number): PenaltyStep =>
    (penalty: Penalty): Penalty => ({ ...penalty, cost: penalty.cost * factor });
  // The L1 penalty shrinks weights too, so the L2 penalty makes way for it.
  const sparser: PenaltyStep = (penalty: Penalty): Penalty => ({
    ...penalty,
    cost: cost ?? penalty.cost * 1.3,
    sparsity: penalty.sparsity + SPARSITY_STRIDE,
  });
  const axes = [
    ...sources.map((_, source) => [scalingVariance(source + 1, 3), scalingVariance(source + 1, 1 / 3)]),
    texts ? [switchingOn("layout")] : [],
    [switchingOn("focused")],
    cost === undefined ? [scalingCost(0.55), scalingCost(1 / 0.55)] : [],
    sparsity === undefined ? [sparser] : [],
  ];
  return { axes, forMoreRows: cost === undefined ? scalingCost(2.5) : undefined };
}

export async function crossValidateNgrams(context: LearnerContext): Promise<OutOfFold<NgramWeights>> {
  const { data, plan, settings, seed, reporter, teachers = [] } = context;
  const vectors = await context.vectors();
  const taught = settings.transfer ? teacherFeatures(teachers) : undefined;
  const sources = [vectorFeatures(vectors), ...(taught ? [taught] : [])];
  const { order, labels, baseline, validation } = plan;
  const texts =
    (settings.layout ?? order.length >= FEWEST_ROWS_FOR_LAYOUT) ? data.documents.map(fullText) : undefined;
  const steps = stepsOf(settings, sources, texts);
  const report = (done: number): void =>
    reporter.progress("Learning from words", done, steps.axes.length + 1);
  report(0);
  const heap = new Heap();
  const design = buildDesignMatrix(
    heap,
    { tokens: data.tokens, texts },
    order,
    labels,
    idfAmong(order.length),
  );
  const pool = new PooledFeatures(heap, design, sources, labels);
  const solver = new Solver(heap, {
    ...plan,
    ...design,
    features: design.keys.length,
    dense: pool.dense,
    offsetsOf: () => baseline,
  });
  const choices = searchPenalty(solver, plan, firstPenalty(data, settings, sources), steps, seed, report);
  const { penalty, solution, logits } = blendWithBayes(solver, design, plan, choices, seed);
  const sorted = design.squaredNorms.filter((squaredNorm) => squaredNorm > 0).sort();
  const squaredNorms: NgramWeights["squaredNorms"] = [
    quantile(sorted, 0.02),
    quantile(sorted, 0.5),
    quantile(sorted, 0.98),
  ];
  report(steps.axes.length + 1);

  function fit(): NgramWeights {
    // The vectors' words, commonest first, are known to the model even if its rows lack them.
    const features = featureRows(design, solution, labels, vectors.words.slice(0, MOST_UNSEEN_WORDS));
    const addWordFeatures = pool.reader(solution.dense);
    for (const [feature, word] of features.words)
      addWordFeatures(word, features.idfs[feature], rowOf(features.scores, feature, labels));
    return {
      ...packTable(features, settings.features),
      biases: range(labels).map((label) => solution.dense[label * pool.dense.columns]),
      baseline,
      squaredNorms,
      cost: penalty.cost,
      readsLayout: penalty.layout,
      readsWordEdges: penalty.layout,
    };
  }
  return {
    logits,
    seen: taught && seenInPretraining(context, ...teachers.map(({ learned }) => learned)),
    covariates: Float64Array.from(validation, (row) =>
      relativeLength(design.squaredNorms[row], squaredNorms),
    ),
    fit,
    tuned: {
      layout: penalty.layout ?? false,
      cost: Number(penalty.cost.toPrecision(3)),
      sparsity: Number(penalty.sparsity.toPrecision(3)),
    },
  };
}
