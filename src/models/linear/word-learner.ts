/** Learns from a text's words, phrases, character n-grams and pooled traits, all in one regression. */
import { quantile, range, rowOf } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import { fullText } from "../../corpus/document.js";
import type { FitContext } from "../contract.js";
import type { TrainingSet } from "../training-set.js";
import { blendWithBayes } from "./bayes-blend.js";
import type { Opinion } from "./calibration.js";
import { buildDesign, rarityAmong } from "./design.js";
import { featureRows, packTable } from "./packing.js";
import { lengthOf } from "./predictor.js";
import { type Move, type Moves, scalingVariance, searchPenalty } from "./search.js";
import type { LinearSettings } from "./settings.js";
import { type Penalty, Solver } from "./solver.js";
import type { Syllabus } from "./syllabus.js";
import { type Trait, TraitPool } from "./traits.js";
import type { WordWeights } from "./weights.js";

export interface WordLesson {
  weights: WordWeights;
  /** Its opinion on the held-out rows, and the correction for their lengths. */
  opinions: [Opinion, Opinion];
  tuned: Pick<LinearSettings, "cost" | "sparsity" | "layout">;
}

/** What is known of words beforehand. */
export interface Background {
  traits: Trait[];
  /** The words that the model should know even if its rows lack them, commonest first. */
  words: readonly string[];
}

const MOST_STRANGERS = 100_000;
/** On fewer rows, a gain from their layout could be luck. */
const FEWEST_ROWS_FOR_LAYOUT = 5000;
const SPARSITY_STRIDE = 0.3;

/** Shares of many votes are less noisy than labels, but a large corpus of them still wants a firmer penalty. */
function firstPenalty(
  data: TrainingSet,
  { cost, sparsity = 0, layout }: LinearSettings,
  traits: Trait[],
): Penalty {
  const rows = data.documents.length;
  const guess =
    data.supervision === "votes" ? Math.min(8, 100 / rows ** 0.4) : Math.min(8, 60 / rows ** 0.25);
  return { cost: cost ?? guess, sparsity, layout, variances: [0.1, ...traits.map(() => guess / 4)] };
}

function movesOf({ cost, sparsity }: LinearSettings, traits: Trait[], texts?: string[]): Moves {
  const switchingOn =
    (part: "focused" | "layout"): Move =>
    (penalty: Penalty): Penalty | undefined =>
      penalty[part] ? undefined : { ...penalty, [part]: true };
  const scalingCost =
    (factor: number): Move =>
    (penalty: Penalty): Penalty => ({ ...penalty, cost: penalty.cost * factor });
  // The L1 penalty shrinks weights too, so the L2 penalty makes way for it.
  const sparser: Move = (penalty: Penalty): Penalty => ({
    ...penalty,
    cost: cost ?? penalty.cost * 1.3,
    sparsity: penalty.sparsity + SPARSITY_STRIDE,
  });
  const axes = [
    ...traits.map((_, trait) => [scalingVariance(trait + 1, 3), scalingVariance(trait + 1, 1 / 3)]),
    texts ? [switchingOn("layout")] : [],
    [switchingOn("focused")],
    cost === undefined ? [scalingCost(0.55), scalingCost(1 / 0.55)] : [],
    sparsity === undefined ? [sparser] : [],
  ];
  return { axes, forMoreRows: cost === undefined ? scalingCost(2.5) : undefined };
}

export function learnWords(
  data: TrainingSet,
  syllabus: Syllabus,
  { traits, words }: Background,
  { settings, seed, reporter }: FitContext<LinearSettings>,
): WordLesson {
  const { order, labels, baseline, held } = syllabus;
  const texts =
    (settings.layout ?? order.length >= FEWEST_ROWS_FOR_LAYOUT) ? data.documents.map(fullText) : undefined;
  const moves = movesOf(settings, traits, texts);
  const report = (done: number): void =>
    reporter.progress("Learning from words", done, moves.axes.length + 1);
  report(0);
  const heap = new Heap();
  const design = buildDesign(heap, { tokens: data.tokens, texts }, order, labels, rarityAmong(order.length));
  const pool = new TraitPool(heap, design, traits, labels);
  const solver = new Solver(heap, {
    ...syllabus,
    ...design,
    features: design.keys.length,
    dense: pool.dense,
    offsetsOf: () => baseline,
  });
  const choices = searchPenalty(solver, syllabus, firstPenalty(data, settings, traits), moves, seed, report);
  const { penalty, solution, scores } = blendWithBayes(solver, design, syllabus, choices, seed);

  const features = featureRows(design, solution, labels, words.slice(0, MOST_STRANGERS));
  const addTraits = pool.reader(solution.dense);
  for (const [feature, word] of features.words)
    addTraits(word, features.rarities[feature], rowOf(features.scores, feature, labels));
  const sorted = design.masses.filter((mass) => mass > 0).sort();
  const weights: WordWeights = {
    ...packTable(features, settings.features),
    biases: range(labels).map((label) => solution.dense[label * pool.dense.columns]),
    masses: [quantile(sorted, 0.02), quantile(sorted, 0.5), quantile(sorted, 0.98)],
    cost: penalty.cost,
    readsLayout: penalty.layout,
    readsWordEdges: penalty.layout,
  };
  report(moves.axes.length + 1);
  const byLength = scores.map(
    (score, at) => score * lengthOf(design.masses[held[(at / labels) | 0]], weights),
  );
  return {
    weights,
    opinions: [
      { scores, presumed: 1 },
      { scores: byLength, presumed: 0, mayBeNegative: true },
    ],
    tuned: {
      layout: penalty.layout ?? false,
      cost: Number(penalty.cost.toPrecision(3)),
      sparsity: Number(penalty.sparsity.toPrecision(3)),
    },
  };
}
