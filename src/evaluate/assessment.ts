/** From a model's forecasts on voted rows to its scores. `evaluate` and `compare` both go through here. */
import { argmax, byName, range, rowOf } from "../compute/arrays.js";
import { pearson } from "../metrics/agreement.js";
import {
  addToTally,
  countsOf,
  type Detection,
  detectionOf,
  type Outcome,
  type Scores,
  scoresOf,
  tallyWidth,
} from "../metrics/scorecard.js";
import type { Forecast } from "../models/forecast.js";
import { leadingLabels, type Targets, trueLabels } from "../models/targets.js";

export interface LabelScores extends Detection {
  /** How many rows the label applies to. */
  support: number;
  /** The correlation, across rows, of its predicted and true shares. */
  pearson: number;
}

export interface Assessment extends Scores {
  perLabel: Record<string, LabelScores>;
  /** Rows counted by their most voted label, then by their predicted one, both in the order of `labels`. */
  confusion: number[][];
}

/** A model that abstained counts by its prior. Where rows have one label each, so does the decision. */
export function outcomesOf(
  forecasts: readonly Pick<Forecast, "emotions" | "labels" | "reason">[],
  targets: Targets,
): Outcome[] {
  const names = targets.labels;
  return forecasts.map(({ emotions, labels, reason }, row) => {
    const predicted = names.map((name) => emotions[name]);
    const chosen = reason ? leadingLabels(predicted) : labels.map((label) => names.indexOf(label));
    return {
      predicted,
      actual: rowOf(targets.shares, row, names.length),
      decided: targets.supervision === "label" ? [argmax(predicted)] : chosen,
      truth: trueLabels(targets, row),
    };
  });
}

/** A row's most voted label. A tie goes to the prediction, so that the diagonal of a confusion matrix is Acc@1. */
function trueTop({ predicted, actual }: Outcome): number {
  const [guess, top] = [argmax(predicted), argmax(actual)];
  return actual[guess] === actual[top] ? guess : top;
}

export function assess(outcomes: readonly Outcome[], { labels, supervision }: Targets): Assessment {
  const tally = new Float64Array(tallyWidth(labels.length));
  const confusion = labels.map(() => labels.map(() => 0));
  for (const outcome of outcomes) {
    addToTally(tally, outcome);
    confusion[trueTop(outcome)][argmax(outcome.predicted)]++;
  }
  const perLabel = range(labels.length).map((label): LabelScores => {
    const [hits, decisions, support] = countsOf(tally, label);
    const correlation = pearson(
      outcomes.map(({ predicted }) => predicted[label]),
      outcomes.map(({ actual }) => actual[label]),
    );
    return { ...detectionOf(hits, decisions, support), pearson: correlation, support };
  });
  return {
    ...scoresOf(tally, labels.length, supervision === "label"),
    perLabel: byName(labels, perLabel),
    confusion,
  };
}
