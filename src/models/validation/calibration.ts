/** Learns how sure a model's forecasts are, from forecasts of rows that it had not learned. */
import { argmax, mean, quantile, range, sum } from "../../compute/arrays.js";
import { type Calibration, COVERAGE, certaintyFeatures, intervalBetween, toAngle } from "../certainty.js";
import { fitStacker } from "./stacker.js";

type Matrix = readonly ArrayLike<number>[];

interface Pair {
  forecast: number;
  actual: number;
}

const FEWEST_ROWS = 8;
/** Shares are binned by equal steps of their angle, and thin bins are joined. */
const [MOST_BINS, FEWEST_PAIRS] = [16, 60];
/** The share of a bin's errors that may lie past each end of its interval, narrowest interval first. */
const TAILS = range(19).map((step) => (1 - COVERAGE) * (1 - step / 20));

/** A logistic regression is the stacker's softmax over two outcomes. */
function fitConfidence(forecasts: Matrix, actual: Matrix): number[] {
  const hits = forecasts.map((shares, row) =>
    Number(actual[row][argmax(shares)] === actual[row][argmax(actual[row])]),
  );
  const features = forecasts.map(certaintyFeatures);
  const centres = features[0].map((_, at) => mean(features.map((row) => row[at])));
  const right = sum(hits);
  const { weights, biases } = fitStacker(
    {
      validation: range(hits.length),
      labels: 2,
      shares: Float64Array.from(hits.flatMap((hit) => [hit, 1 - hit])),
      baseline: [Math.log(right + 1), Math.log(hits.length - right + 1)],
    },
    centres.map((centre, at) => ({
      logits: Float32Array.from(features.flatMap((row) => [row[at] - centre, 0])),
      priorWeight: 0.5,
    })),
  );
  return [biases[0] - biases[1] - sum(weights.map((weight, at) => weight * centres[at])), ...weights];
}

function binsOf(pairs: Pair[]): Pair[][] {
  const stepOf = ({ forecast }: Pair): number => Math.floor((toAngle(forecast) / toAngle(1)) * MOST_BINS);
  const sorted = pairs.toSorted((a, b) => a.forecast - b.forecast);
  const bins: Pair[][] = [];
  let start = 0;
  for (let end = FEWEST_PAIRS; end <= sorted.length - FEWEST_PAIRS; end++) {
    if (end - start < FEWEST_PAIRS || stepOf(sorted[end]) === stepOf(sorted[end - 1])) continue;
    bins.push(sorted.slice(start, end));
    start = end;
  }
  return [...bins, sorted.slice(start)];
}

/** Many real shares are exactly 0 or 1. Where one end of an interval holds all of those, the other moves in. */
function errorBounds(bin: Pair[]): [number, number] {
  const errors = Float64Array.from(bin, ({ forecast, actual }) => toAngle(actual) - toAngle(forecast)).sort();
  const boundsAt = (tail: number): [number, number] => [quantile(errors, tail), quantile(errors, 1 - tail)];
  // As in conformal prediction, a new row falls inside a little less often than those that set the bounds.
  const wanted = Math.min(bin.length, COVERAGE * (bin.length + 1));
  const holdsEnough = (tail: number): boolean => {
    const [below, above] = boundsAt(tail);
    const inside = bin.filter(({ forecast, actual }) => {
      const [low, high] = intervalBetween(forecast, below, above);
      return low <= actual && actual <= high;
    });
    return inside.length >= wanted;
  };
  return boundsAt(TAILS.find(holdsEnough) ?? 0);
}

/** `actual` has each row's real shares. Undefined if the rows are too few to say anything. */
export function calibrate(forecasts: Matrix, actual: Matrix): Calibration | undefined {
  if (forecasts.length < FEWEST_ROWS) return undefined;
  const bins = binsOf(
    forecasts.flatMap((shares, row) =>
      Array.from(shares, (forecast, label) => ({ forecast, actual: actual[row][label] })),
    ),
  );
  const bounds = bins.map(errorBounds);
  return {
    confidence: fitConfidence(forecasts, actual),
    knots: bins.map((bin) => bin[bin.length >> 1].forecast),
    below: bounds.map(([below]) => below),
    above: bounds.map(([, above]) => above),
  };
}
