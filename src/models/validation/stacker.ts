/** The stacker: weighs out-of-fold logits so that the held-out rows' shares are as likely as can be. */
import { sum } from "../../compute/arrays.js";
import type { CrossValidationPlan } from "./cross-validation.js";

/** The rows that the stacker is fitted on: a plan's validation rows, or some of them. */
export type StackerRows = Pick<CrossValidationPlan, "validation" | "labels" | "shares" | "baseline">;

/** What one learner would add to the baseline's logits, `labels` for each held-out row. */
export interface StackerInput {
  logits: Float32Array;
  /** Its weight if the held-out rows are too few to say. */
  priorWeight: number;
  /** Only a correction to another input may count against itself. */
  mayBeNegative?: boolean;
}

export interface StackerFit {
  weights: number[];
  /** The baseline, with each label's correction. */
  biases: number[];
  /** The mean cross-entropy of the held-out rows. */
  loss: number;
  /** Their forecast shares, `labels` a row. */
  shares: Float64Array;
}

/** How strongly a weight is drawn to its prior, and a bias to the baseline, in rows' worth. */
const [WEIGHT_PULL, BIAS_PULL] = [6, 100];
const [LARGEST_STEP, SETTLED_STEP] = [0.5, 0.005];
const MOST_STEPS = 12;

/** Fills in `fit.shares` and `fit.loss`. */
function forecast(
  { validation, labels, shares: actual }: StackerRows,
  inputs: readonly StackerInput[],
  fit: StackerFit,
): void {
  const { shares, weights, biases } = fit;
  shares.fill(0);
  inputs.forEach(({ logits }, member) => {
    for (let at = 0; at < shares.length; at++) shares[at] += weights[member] * logits[at];
  });
  let loss = 0;
  for (let row = 0, start = 0; row < validation.length; row++, start += labels) {
    let total = 0;
    for (let label = 0; label < labels; label++) {
      const score = shares[start + label] + biases[label];
      loss -= actual[validation[row] * labels + label] * score;
      shares[start + label] = Math.exp(score);
      total += shares[start + label];
    }
    for (let label = 0; label < labels; label++) shares[start + label] /= total;
    loss += Math.log(total);
  }
  fit.loss = loss / Math.max(1, validation.length);
}

/** The loss's first and second derivatives in two inputs' weights: the first in `left`'s alone. */
function derivatives(
  { validation, labels, shares: actual }: StackerRows,
  shares: Float64Array,
  left: Float32Array,
  right: Float32Array,
): { slope: number; curvature: number } {
  let [slope, curvature] = [0, 0];
  for (let row = 0, at = 0; row < validation.length; row++) {
    let leftMean = 0;
    let rightMean = 0;
    for (let label = 0; label < labels; label++, at++) {
      leftMean += shares[at] * left[at];
      rightMean += shares[at] * right[at];
      curvature += shares[at] * left[at] * right[at];
      slope -= actual[validation[row] * labels + label] * left[at];
    }
    slope += leftMean;
    curvature -= leftMean * rightMean;
  }
  return { slope, curvature };
}

/** A Newton step, found one weight at a time so that each can stop at zero. */
function weightSteps(
  plan: StackerRows,
  inputs: readonly StackerInput[],
  { weights, shares }: StackerFit,
): number[] {
  // The curvatures are symmetric, so only a triangle is worked out.
  const table = inputs.map((left, member) =>
    inputs.slice(0, member + 1).map((right) => derivatives(plan, shares, left.logits, right.logits)),
  );
  const between = (one: number, other: number): number =>
    table[Math.max(one, other)][Math.min(one, other)].curvature;
  const steps = weights.map(() => 0);
  for (let sweep = 0; sweep < 50; sweep++) {
    inputs.forEach(({ priorWeight, mayBeNegative }, member) => {
      const { slope, curvature } = table[member][member];
      const coupling = sum(steps.map((step, other) => step * between(member, other)));
      const pull = WEIGHT_PULL * (weights[member] + steps[member] - priorWeight);
      const step = steps[member] - (slope + coupling + pull) / (curvature + WEIGHT_PULL);
      steps[member] = mayBeNegative ? step : Math.max(step, -weights[member]);
    });
  }
  const excess = Math.max(1, ...steps.map((step) => Math.abs(step) / LARGEST_STEP));
  return steps.map((step) => step / excess);
}

function biasSteps(
  { validation, labels, shares: actual, baseline }: StackerRows,
  { biases, shares }: StackerFit,
): number[] {
  return biases.map((bias, label) => {
    let [slope, curvature] = [BIAS_PULL * (bias - baseline[label]), BIAS_PULL];
    for (let row = 0; row < validation.length; row++) {
      const share = shares[row * labels + label];
      slope += share - actual[validation[row] * labels + label];
      curvature += share;
    }
    return Math.max(-LARGEST_STEP, Math.min(LARGEST_STEP, -slope / curvature));
  });
}

export function fitStacker(plan: StackerRows, inputs: readonly StackerInput[]): StackerFit {
  const fit: StackerFit = {
    weights: inputs.map(({ priorWeight }) => priorWeight),
    biases: plan.baseline,
    loss: 0,
    shares: new Float64Array(plan.validation.length * plan.labels),
  };
  forecast(plan, inputs, fit);
  for (let step = 0, largest = 1; step < MOST_STEPS && largest > SETTLED_STEP; step++) {
    const [ofWeights, ofBiases] = [weightSteps(plan, inputs, fit), biasSteps(plan, fit)];
    fit.weights = fit.weights.map((weight, member) => weight + ofWeights[member]);
    fit.biases = fit.biases.map((bias, label) => bias + ofBiases[label]);
    forecast(plan, inputs, fit);
    largest = Math.max(...[...ofWeights, ...ofBiases].map(Math.abs));
  }
  return fit;
}
