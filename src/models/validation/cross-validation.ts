/** The order in which rows are learned, how much each counts, and which are held out to validate. */
import { range, rowOf, sum, takeRows } from "../../compute/arrays.js";
import { hashText, mixBits } from "../../compute/random.js";
import { fullText } from "../../corpus/document.js";
import type { TrainingSet } from "../training-set.js";
import { type Fold, foldBetween } from "./folds.js";

/** Every row number here is a place in `order`, so nothing depends on the order of the input. */
export interface CrossValidationPlan {
  /** The training set's rows: by time if all have one, and otherwise shuffled by a hash of their content. */
  order: number[];
  labels: number;
  shares: Float64Array;
  /** Each label's log mean share, which a text's evidence then moves. */
  baseline: number[];
  /** About 1 on average. */
  sampleWeights: Float64Array;
  folds: Fold[];
  /** The folds' validation rows, one after another. */
  validation: number[];
  scheme: string;
}

/** A row with this many votes counts half as much as one with thousands. */
const HALF_TRUSTED_VOTES = 15;
/** Below this many rows, one held-out part would be too small to judge by. */
const FEW_ROWS = 8000;
const MOST_VALIDATION_ROWS = 10_000;
const FOLDS = 5;

/** How far a row's shares are to be trusted. Labels are all trusted alike. */
export function sampleWeightOf({ supervision, votes, labels }: TrainingSet, row: number): number {
  const total = sum(rowOf(votes, row, labels.length));
  return supervision === "votes" ? total / (total + HALF_TRUSTED_VOTES) : 1;
}

function foldsOf(count: number, isTimed: boolean): Pick<CrossValidationPlan, "folds" | "scheme"> {
  const places = range(count);
  const foldOf = (start: number, end: number): Fold => foldBetween(places, start, end, isTimed);
  if (count >= FEW_ROWS) {
    const validation = Math.min(MOST_VALIDATION_ROWS, Math.floor(count / FOLDS));
    return {
      folds: [foldOf(count - validation, count)],
      scheme: `${isTimed ? "the latest" : "random"} rows held out`,
    };
  }
  // In time order, the first third is only ever learned from.
  const first = isTimed ? count / 3 : 0;
  const boundary = (fold: number): number => Math.ceil(first + ((count - first) * fold) / FOLDS);
  return {
    folds: range(FOLDS).map((fold) => foldOf(boundary(fold), boundary(fold + 1))),
    scheme: isTimed ? "five periods, each forecast from the rows before it" : "five folds",
  };
}

function totalsOf({ shares, labels }: TrainingSet, rows: readonly number[]): Float64Array {
  const totals = new Float64Array(labels.length);
  for (const row of rows) {
    for (let label = 0; label < totals.length; label++) totals[label] += shares[row * totals.length + label];
  }
  return totals;
}

/** Files collected one label at a time have times that say nothing of an audience, and much of the label. */
function isCollectedByLabel(data: TrainingSet, byTime: readonly number[]): boolean {
  const half = byTime.length >> 1;
  const [early, late] = [totalsOf(data, byTime.slice(0, half)), totalsOf(data, byTime.slice(half))];
  return sum(early.map((total, label) => Math.abs(total - late[label]))) > half;
}

export function planCrossValidation(data: TrainingSet, seed: number): CrossValidationPlan {
  const { documents, times, votes } = data;
  const labels = data.labels.length;
  const hashes = documents.map((document) => mixBits(hashText(fullText(document)) ^ seed));
  const byContent = (a: number, b: number): number => {
    let difference = hashes[a] - hashes[b];
    for (let label = 0; difference === 0 && label < labels; label++)
      difference = votes[a * labels + label] - votes[b * labels + label];
    return difference;
  };
  const shuffled = range(documents.length).sort(byContent);
  const byTime = times.some(Number.isNaN) ? undefined : shuffled.toSorted((a, b) => times[a] - times[b]);
  const isTimed =
    byTime !== undefined && times.some((time) => time !== times[0]) && !isCollectedByLabel(data, byTime);
  const order = isTimed ? byTime : shuffled;

  const { folds, scheme } = foldsOf(order.length, isTimed);
  for (const fold of folds) {
    const learned = new Set(fold.train.map((place) => hashes[order[place]]));
    fold.validation = fold.validation.filter((place) => !learned.has(hashes[order[place]]));
  }
  // Audiences drift, so the latest row counts e times as much as the first.
  const weights = Float64Array.from(
    order,
    (row, place) => sampleWeightOf(data, row) * (isTimed ? Math.exp(place / order.length) : 1),
  );
  const average = sum(weights) / weights.length;
  return {
    order,
    labels,
    shares: takeRows(data.shares, order, labels),
    baseline: Array.from(totalsOf(data, order), (total) => Math.log((total + 0.1) / order.length)),
    sampleWeights: weights.map((weight) => weight / average),
    folds: folds.filter(({ validation }) => validation.length > 0),
    validation: folds.flatMap(({ validation }) => validation),
    scheme,
  };
}

/** The logits of `learn` on each fold's validation rows, one fold after another. */
export function crossValidate(
  { folds, validation, labels }: CrossValidationPlan,
  learn: (fold: Fold) => Float32Array,
): Float32Array {
  const logits = new Float32Array(validation.length * labels);
  let start = 0;
  for (const fold of folds) {
    logits.set(learn(fold), start);
    start += fold.validation.length * labels;
  }
  return logits;
}
