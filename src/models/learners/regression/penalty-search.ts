/** Chooses a penalty by walking each of its parts up or down for as long as held-out rows gain. */

import { type CrossValidationPlan, crossValidate } from "../../validation/cross-validation.js";
import { fitStacker } from "../../validation/stacker.js";
import type { Penalty, Solver } from "./solver.js";

/** One way to change a penalty. `undefined` where it can go no further. */
export type PenaltyStep = (penalty: Penalty) => Penalty | undefined;

export interface PenaltySteps {
  axes: PenaltyStep[][];
  forMoreRows?: PenaltyStep;
}

export interface Choice {
  penalty: Penalty;
  /** The logits on the held-out rows under it. */
  logits: Float32Array;
}

/** The best penalty changes slowly with the corpus's size, so this many rows are enough to find it. */
const MOST_ROWS_SEARCHED = 30_000;
const MOST_STRIDES = 6;
/** A smaller fall in the loss is noise. */
const LEAST_GAIN = 3e-4;
/** A model that reads layout is swayed by how a text is typed, which only a clear gain is worth. */
const LEAST_LAYOUT_GAIN = 0.008;

export function scalingVariance(block: number, factor: number): PenaltyStep {
  return (penalty: Penalty): Penalty => ({
    ...penalty,
    variances: penalty.variances.with(block, penalty.variances[block] * factor),
  });
}

/**
 * Each of `axes` lists opposite steps, of which the first that gains is followed.
 * If only a sample was searched, the best penalty comes with a runner-up, made by `forMoreRows`.
 */
export function searchPenalty(
  solver: Solver,
  plan: CrossValidationPlan,
  start: Penalty,
  { axes, forMoreRows }: PenaltySteps,
  seed: number,
  onAxis: (done: number) => void = () => {},
): Choice[] {
  const logitsUnder = (penalty: Penalty, mostRows: number): Float32Array =>
    crossValidate(plan, ({ train, validation }) =>
      solver.fit(train.slice(-mostRows), penalty, seed).logitsOf(validation),
    );
  const tryOut = (penalty: Penalty): Choice & { loss: number } => {
    const logits = logitsUnder(penalty, MOST_ROWS_SEARCHED);
    return { penalty, logits, loss: fitStacker(plan, [{ logits, priorWeight: 1 }]).loss };
  };
  let best = tryOut(start);
  const follow = (step: PenaltyStep): boolean => {
    const before = best;
    for (let stride = 0; stride < MOST_STRIDES; stride++) {
      const penalty = step(best.penalty);
      const trial = penalty && tryOut(penalty);
      const leastGain = penalty?.layout === best.penalty.layout ? LEAST_GAIN : LEAST_LAYOUT_GAIN;
      if (!trial || !(trial.loss < best.loss - leastGain)) break;
      best = trial;
    }
    return best !== before;
  };
  axes.forEach((steps, axis) => {
    steps.some(follow);
    onAxis(axis + 1);
  });
  if (plan.folds.every(({ train }) => train.length <= MOST_ROWS_SEARCHED)) return [best];
  return [best.penalty, forMoreRows?.(best.penalty) ?? []]
    .flat()
    .map((penalty) => ({ penalty, logits: logitsUnder(penalty, plan.order.length) }));
}
