/** Weighs learners' opinions so that the held-out rows' shares are as likely as can be. */
import { sum } from "../../compute/arrays.js";
import type { Syllabus } from "./syllabus.js";

/** What one learner would add to the baseline's scores, `labels` for each held-out row. */
export interface Opinion {
  scores: Float32Array;
  /** Its weight if the held-out rows are too few to say. */
  presumed: number;
  /** Only a correction to another opinion may count against itself. */
  mayBeNegative?: boolean;
}

export interface Calibration {
  weights: number[];
  /** The baseline, with each label's correction. */
  biases: number[];
  /** The mean cross-entropy of the held-out rows. */
  loss: number;
  /** Their forecast shares, `labels` a row. */
  shares: Float64Array;
}

/** How strongly a weight is drawn to its presumed value, and a bias to the baseline, in rows' worth. */
const [WEIGHT_PULL, BIAS_PULL] = [6, 100];
const [LARGEST_STEP, SETTLED_STEP] = [0.5, 0.005];
const MOST_STEPS = 12;

/** Fills in `fit.shares` and `fit.loss`. */
function forecast(
  { held, labels, shares: actual }: Syllabus,
  opinions: readonly Opinion[],
  fit: Calibration,
): void {
  const { shares, weights, biases } = fit;
  shares.fill(0);
  opinions.forEach(({ scores }, member) => {
    for (let at = 0; at < shares.length; at++) shares[at] += weights[member] * scores[at];
  });
  let loss = 0;
  for (let row = 0, start = 0; row < held.length; row++, start += labels) {
    let total = 0;
    for (let label = 0; label < labels; label++) {
      const score = shares[start + label] + biases[label];
      loss -= actual[held[row] * labels + label] * score;
      shares[start + label] = Math.exp(score);
      total += shares[start + label];
    }
    for (let label = 0; label < labels; label++) shares[start + label] /= total;
    loss += Math.log(total);
  }
  fit.loss = loss / Math.max(1, held.length);
}

/** The loss's first and second derivatives in two opinions' weights: the first in `left`'s alone. */
function derivatives(
  { held, labels, shares: actual }: Syllabus,
  shares: Float64Array,
  left: Float32Array,
  right: Float32Array,
): { slope: number; curvature: number } {
  let [slope, curvature] = [0, 0];
  for (let row = 0, at = 0; row < held.length; row++) {
    let leftMean = 0;
    let rightMean = 0;
    for (let label = 0; label < labels; label++, at++) {
      leftMean += shares[at] * left[at];
      rightMean += shares[at] * right[at];
      curvature += shares[at] * left[at] * right[at];
      slope -= actual[held[row] * labels + label] * left[at];
    }
    slope += leftMean;
    curvature -= leftMean * rightMean;
  }
  return { slope, curvature };
}

/** A Newton step, found one weight at a time so that each can stop at zero. */
function weightSteps(
  syllabus: Syllabus,
  opinions: readonly Opinion[],
  { weights, shares }: Calibration,
): number[] {
  // The curvatures are symmetric, so only a triangle is worked out.
  const table = opinions.map((left, member) =>
    opinions.slice(0, member + 1).map((right) => derivatives(syllabus, shares, left.scores, right.scores)),
  );
  const between = (one: number, other: number): number =>
    table[Math.max(one, other)][Math.min(one, other)].curvature;
  const steps = weights.map(() => 0);
  for (let sweep = 0; sweep < 50; sweep++) {
    opinions.forEach(({ presumed, mayBeNegative }, member) => {
      const { slope, curvature } = table[member][member];
      const coupling = sum(steps.map((step, other) => step * between(member, other)));
      const pull = WEIGHT_PULL * (weights[member] + steps[member] - presumed);
      const step = steps[member] - (slope + coupling + pull) / (curvature + WEIGHT_PULL);
      steps[member] = mayBeNegative ? step : Math.max(step, -weights[member]);
    });
  }
  const excess = Math.max(1, ...steps.map((step) => Math.abs(step) / LARGEST_STEP));
  return steps.map((step) => step / excess);
}

function biasSteps(
  { held, labels, shares: actual, baseline }: Syllabus,
  { biases, shares }: Calibration,
): number[] {
  return biases.map((bias, label) => {
    let [slope, curvature] = [BIAS_PULL * (bias - baseline[label]), BIAS_PULL];
    for (let row = 0; row < held.length; row++) {
      const share = shares[row * labels + label];
      slope += share - actual[held[row] * labels + label];
      curvature += share;
    }
    return Math.max(-LARGEST_STEP, Math.min(LARGEST_STEP, -slope / curvature));
  });
}

export function calibrate(syllabus: Syllabus, opinions: readonly Opinion[]): Calibration {
  const fit: Calibration = {
    weights: opinions.map(({ presumed }) => presumed),
    biases: syllabus.baseline,
    loss: 0,
    shares: new Float64Array(syllabus.held.length * syllabus.labels),
  };
  forecast(syllabus, opinions, fit);
  for (let step = 0, largest = 1; step < MOST_STEPS && largest > SETTLED_STEP; step++) {
    const [ofWeights, ofBiases] = [weightSteps(syllabus, opinions, fit), biasSteps(syllabus, fit)];
    fit.weights = fit.weights.map((weight, member) => weight + ofWeights[member]);
    fit.biases = fit.biases.map((bias, label) => bias + ofBiases[label]);
    forecast(syllabus, opinions, fit);
    largest = Math.max(...[...ofWeights, ...ofBiases].map(Math.abs));
  }
  return fit;
}
