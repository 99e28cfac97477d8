/** Learns from new rows alone, with the stored weights as the prior mean, and adds what it learns to them. */
import { range, rowOf } from "../../../compute/arrays.js";
import { Heap } from "../../../compute/heap.js";
import { fullText } from "../../../corpus/document.js";
import { tokensOf } from "../../../text/token-table.js";
import type { ModelInfo } from "../../contract.js";
import type { TrainingSet } from "../../training-set.js";
import { sampleWeightOf } from "../../validation/cross-validation.js";
import { Solver } from "../regression/solver.js";
import { buildDesignMatrix } from "./design-matrix.js";
import { addToTable, featureRows } from "./packing.js";
import { NgramScorer, type NgramWeights } from "./scorer.js";

export function updateNgrams(
  weights: NgramWeights,
  added: TrainingSet,
  { seed }: Pick<ModelInfo, "seed">,
): NgramWeights {
  const { baseline } = weights;
  const labels = baseline.length;
  const order = range(added.documents.length);
  const scorer = NgramScorer.of(weights);
  const heap = new Heap();
  const design = buildDesignMatrix(heap, added, order, labels, (key) => scorer.idfOf(key));
  const solution = new Solver(heap, {
    ...design,
    labels,
    features: design.keys.length,
    dense: { values: heap.allocate(Float32Array, 0), columns: 0, blocks: [] },
    shares: added.shares,
    sampleWeights: Float64Array.from(order, (row) => sampleWeightOf(added, row)),
    offsetsOf(row: number): number[] {
      scorer.read(tokensOf(added.tokens, row), fullText(added.documents[row]));
      return scorer.logits.map((logit, label) => logit + baseline[label]);
    },
  })
    .fit(order, { cost: weights.cost, sparsity: 0, variances: [] }, seed)
    .solution();

  const features = featureRows(design, solution, labels);
  for (const [feature, word] of features.words) {
    // A new word was scored by its n-grams until now, and starts from there.
    if (scorer.has(features.keys[feature])) continue;
    const spelled = scorer.scoresOfWord(word, weights.step);
    const scores = rowOf(features.scores, feature, labels);
    scores.set(spelled.map((score, label) => score + scores[label]));
  }
  return { ...weights, ...addToTable(weights, features) };
}
