/** Learns from new rows alone, with the stored weights as the prior mean, and adds what it learns to them. */
import { range, rowOf } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import { fullText } from "../../corpus/document.js";
import { tokensOf } from "../../text/token-table.js";
import type { ModelData } from "../contract.js";
import type { TrainingSet } from "../training-set.js";
import { buildDesign } from "./design.js";
import { addToTable, featureRows } from "./packing.js";
import type { LinearState } from "./predictor.js";
import { Solver } from "./solver.js";
import { trustIn } from "./syllabus.js";
import { WordScorer } from "./weights.js";

export function growWords<State extends LinearState>(
  { info, state }: ModelData<unknown, State>,
  added: TrainingSet | undefined,
): { state: State } {
  if (!added) return { state };
  const { words, baseline } = state;
  const labels = baseline.length;
  const order = range(added.documents.length);
  const scorer = WordScorer.of(words);
  const heap = new Heap();
  const design = buildDesign(heap, added, order, labels, (key) => scorer.rarityOf(key));
  const solution = new Solver(heap, {
    ...design,
    labels,
    features: design.keys.length,
    dense: { values: heap.allocate(Float32Array, 0), columns: 0, blocks: [] },
    shares: added.shares,
    importance: Float64Array.from(order, (row) => trustIn(added, row)),
    offsetsOf(row: number): Float64Array {
      scorer.read(tokensOf(added.tokens, row), fullText(added.documents[row]));
      return scorer.scores.map((score, label) => score + baseline[label]);
    },
  })
    .fit(order, { cost: words.cost, sparsity: 0, variances: [] }, info.seed)
    .solution();

  const features = featureRows(design, solution, labels);
  for (const [feature, word] of features.words) {
    // A new word was scored by its n-grams until now, and starts from there.
    if (scorer.has(features.keys[feature])) continue;
    const spelled = scorer.scoresOfWord(word, words.step);
    const scores = rowOf(features.scores, feature, labels);
    scores.set(spelled.map((score, label) => score + scores[label]));
  }
  return { state: { ...state, words: { ...words, ...addToTable(words, features) } } };
}
