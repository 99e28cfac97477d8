/** Learns from new rows alone, with the stored weights as the prior mean, and adds what it learns to them. */
import { range, rowOf, softmax, sum, toShares } from "../../../compute/arrays.js";
import { Heap } from "../../../compute/heap.js";
import { fullText } from "../../../corpus/document.js";
import { tokensOf } from "../../../text/token-table.js";
import type { ModelInfo } from "../../contract.js";
import type { TrainingSet } from "../../training-set.js";
import { sampleWeightOf } from "../../validation/cross-validation.js";
import { Solver } from "../regression/solver.js";
import { buildDesignMatrix } from "./design-matrix.js";
import { gramKeys, wordKey } from "./features.js";
import { addToTable, featureRows, withoutKeys } from "./packing.js";
import { NgramScorer, type NgramWeights } from "./scorer.js";

/**
 * A row that was learned before teaches only how its votes have moved, or each recount would teach it again.
 * Its target is set so that its error is the new votes' error less the earlier ones'.
 */
function targetsOf(added: TrainingSet, offsetsOf: (row: number) => number[]): Float64Array {
  const { earlierVotes, labels } = added;
  const targets = added.shares.slice();
  for (let row = 0; earlierVotes && row < added.documents.length; row++) {
    const earlier = rowOf(earlierVotes, row, labels.length);
    if (sum(earlier) === 0) continue;
    const part = Math.min(
      1,
      sampleWeightOf({ ...added, votes: earlierVotes }, row) / sampleWeightOf(added, row),
    );
    const [before, forecast] = [toShares(earlier), softmax(offsetsOf(row))];
    const target = rowOf(targets, row, labels.length);
    target.set(toShares(target.map((share, at) => Math.max(0, share - part * (before[at] - forecast[at])))));
  }
  return targets;
}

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
  const offsetsOf = (row: number): number[] => {
    scorer.read(tokensOf(added.tokens, row), fullText(added.documents[row]));
    return scorer.logits.map((logit, label) => logit + baseline[label]);
  };
  const solution = new Solver(heap, {
    ...design,
    labels,
    features: design.keys.length,
    dense: { values: heap.allocate(Float32Array, 0), columns: 0, blocks: [] },
    shares: targetsOf(added, offsetsOf),
    sampleWeights: Float64Array.from(order, (row) => sampleWeightOf(added, row)),
    offsetsOf,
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

/** Takes out the rows of the lost words, and of those character n-grams that no other word has. */
export function forgetWords(
  weights: NgramWeights,
  lost: readonly string[],
  vocabulary: readonly string[],
): NgramWeights {
  const keys = new Set(lost.flatMap((word) => [wordKey(word), ...gramKeys(word)]));
  for (const word of vocabulary) for (const key of [wordKey(word), ...gramKeys(word)]) keys.delete(key);
  return { ...weights, ...withoutKeys(weights, keys) };
}
