/** Blends naive Bayes into the regression. Both are sums over the same features, so the blend is one set of weights. */
import { argmax, range } from "../../../compute/arrays.js";
import type { CrossValidationPlan } from "../../validation/cross-validation.js";
import { fitStacker } from "../../validation/stacker.js";
import type { Choice } from "../regression/penalty-search.js";
import type { Solution, Solver } from "../regression/solver.js";
import type { DesignMatrix } from "./design-matrix.js";

/** The counts of rows that part rare features from common ones. A penalty undersells the rare, which counting repairs. */
const [RARE, COMMON] = [6, 30];
const BANDS = 6;

/** Rare, middling and common words and phrases, then the same of n-grams. Each band gets its own weight. */
function bandsOf({ counts, words, phraseCount }: DesignMatrix): Uint8Array {
  return Uint8Array.from(counts, (count, feature) => {
    const band = count < RARE ? 0 : count < COMMON ? 1 : 2;
    return feature < words.length + phraseCount ? band : band + BANDS / 2;
  });
}

function addWeighted(parts: readonly Float32Array[], weights: readonly number[]): Float32Array {
  const [total] = parts;
  for (let at = 0; at < total.length; at++) {
    total[at] *= weights[0];
    for (let part = 1; part < parts.length; part++) total[at] += weights[part] * parts[part][at];
  }
  return total;
}

/** Takes the choice that blends best. Returns the blend's solution from every row, and its held-out logits. */
export function blendWithBayes(
  solver: Solver,
  design: DesignMatrix,
  plan: CrossValidationPlan,
  choices: readonly Choice[],
  seed: number,
): Choice & { solution: Solution } {
  const bands = bandsOf(design);
  const counted = range(BANDS).map(() => new Float32Array(choices[0].logits.length));
  let start = 0;
  for (const { train, validation } of plan.folds) {
    solver.count(train, choices[0].penalty);
    counted.forEach((logits, band) => {
      const alone = range(BANDS).map((other) => Number(other === band));
      logits.set(solver.weighBands(bands, alone).logitsOf(validation), start);
    });
    start += validation.length * plan.labels;
  }
  const blends = choices.map(({ penalty, logits }) => {
    const parts = [logits, ...counted];
    const inputs = parts.map((part, at) => ({ logits: part, priorWeight: Number(at === 0) }));
    return { penalty, parts, ...fitStacker(plan, inputs) };
  });
  const { penalty, parts, weights } = blends[argmax(blends.map(({ loss }) => -loss))];

  const everyRow = range(plan.order.length);
  const solution = solver.fit(everyRow, penalty, seed).solution();
  const bayes = solver.count(everyRow, penalty).weighBands(bands, weights.slice(1)).solution();
  addWeighted([solution.sparse, bayes.sparse], [weights[0], 1]);
  addWeighted([solution.dense], weights);
  return { penalty, solution, logits: addWeighted(parts, weights) };
}
