/** From a model's forecasts on voted rows to its scores. `evaluate` and `compare` both go through here. */
import { argmax, byName, rowOf, toShares } from "../compute/arrays.js";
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

/**
 * A model that abstained counts by its prior. Where rows have one label each, so does the decision.
 * Where the targets lack some of the model's labels, the others share its whole forecast.
 */
export function outcomesOf(
  forecasts: readonly Pick<Forecast, "emotions" | "labels" | "reason">[],
  targets: Targets,
): Outcome[] {
  const names = targets.labels;
  const isPartial = forecasts.length > 0 && Object.keys(forecasts[0].emotions).length > names.length;
  return forecasts.map(({ emotions, labels, reason }, row) => {
    const shares = names.map((name) => emotions[name]);
    const predicted = isPartial ? toShares(shares) : shares;
    const chosen =
      reason || isPartial ? leadingLabels(predicted) : labels.map((label) => names.indexOf(label));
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

/** Pearson's correlation of pairs that arrive one by one, by Welford's updates. It is 0 if either side is constant. */
class Correlation {
  #count = 0;
  #leftMean = 0;
  #rightMean = 0;
  #leftSquares = 0;
  #rightSquares = 0;
  #product = 0;

  add(left: number, right: number): void {
    const leftStep = left - this.#leftMean;
    const rightStep = right - this.#rightMean;
    this.#count++;
    this.#leftMean += leftStep / this.#count;
    this.#rightMean += rightStep / this.#count;
    this.#leftSquares += leftStep * (left - this.#leftMean);
    this.#rightSquares += rightStep * (right - this.#rightMean);
    this.#product += leftStep * (right - this.#rightMean);
  }

  get value(): number {
    return this.#product === 0
      ? 0
      : this.#product / (Math.sqrt(this.#leftSquares) * Math.sqrt(this.#rightSquares));
  }
}

type Scheme = Pick<Targets, "labels" | "supervision">;

/** Takes outcomes one by one, and keeps none. */
export class Assessor {
  readonly #scheme: Scheme;
  readonly #tally: Float64Array;
  readonly #confusion: number[][];
  readonly #correlations: Correlation[];

  constructor(scheme: Scheme) {
    const { labels } = scheme;
    this.#scheme = scheme;
    this.#tally = new Float64Array(tallyWidth(labels.length));
    this.#confusion = labels.map(() => labels.map(() => 0));
    this.#correlations = labels.map(() => new Correlation());
  }

  add(outcome: Outcome): void {
    const { predicted, actual } = outcome;
    addToTally(this.#tally, outcome);
    this.#confusion[trueTop(outcome)][argmax(predicted)]++;
    for (let label = 0; label < actual.length; label++)
      this.#correlations[label].add(predicted[label], actual[label]);
  }

  result(): Assessment {
    const { labels, supervision } = this.#scheme;
    const perLabel = this.#correlations.map(({ value: pearson }, label): LabelScores => {
      const [hits, decisions, support] = countsOf(this.#tally, label);
      return { ...detectionOf(hits, decisions, support), pearson, support };
    });
    return {
      ...scoresOf(this.#tally, labels.length, supervision === "label"),
      perLabel: byName(labels, perLabel),
      confusion: this.#confusion,
    };
  }
}

export function assess(outcomes: readonly Outcome[], scheme: Scheme): Assessment {
  const assessor = new Assessor(scheme);
  for (const outcome of outcomes) assessor.add(outcome);
  return assessor.result();
}
