/** The order in which rows are learned, how much each counts, and which are held out to validate. */
import { range, rowOf, sum, takeRows } from "../../compute/arrays.js";
import { hashText, mixBits } from "../../compute/random.js";
import { fullText } from "../../corpus/document.js";
import { type Fingerprints, fingerprintOf, includes } from "../../text/fingerprints.js";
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
const ENOUGH_UNSEEN_ROWS = 500;

/** How far a row's shares are to be trusted. Labels are all trusted alike. */
export function sampleWeightOf({ supervision, votes, labels }: TrainingSet, row: number): number {
  const total = sum(rowOf(votes, row, labels.length));
  return supervision === "votes" ? total / (total + HALF_TRUSTED_VOTES) : 1;
}

type Division = Pick<CrossValidationPlan, "order" | "folds" | "scheme">;

function divide(order: number[], isTimed: boolean): Division {
  const count = order.length;
  const places = range(count);
  const foldOf = (start: number, end: number): Fold => foldBetween(places, start, end, isTimed);
  if (count >= FEW_ROWS) {
    const validation = Math.min(MOST_VALIDATION_ROWS, Math.floor(count / FOLDS));
    return {
      order,
      folds: [foldOf(count - validation, count)],
      scheme: `${isTimed ? "the latest" : "random"} rows held out`,
    };
  }
  // In time order, the first third is only ever learned from.
  const first = isTimed ? count / 3 : 0;
  const boundary = (fold: number): number => Math.ceil(first + ((count - first) * fold) / FOLDS);
  return {
    order,
    folds: range(FOLDS).map((fold) => foldOf(boundary(fold), boundary(fold + 1))),
    scheme: isTimed ? "five periods, each forecast from the rows before it" : "five folds",
  };
}

/** Rows that an encoder learned cannot validate. Where they fill the one held-out part, the others take their place. */
function holdingOutUnseen(division: Division, isSeen: (row: number) => boolean): Division {
  const { order, folds } = division;
  if (folds.length > 1) return division;
  const held = folds[0].validation.filter((place) => !isSeen(order[place])).length;
  if (held >= ENOUGH_UNSEEN_ROWS) return division;
  const unseen = new Set(order.filter((row) => !isSeen(row)).slice(-folds[0].validation.length));
  if (unseen.size <= held) return division;
  return {
    order: [...order.filter((row) => !unseen.has(row)), ...unseen],
    folds: [foldBetween(range(order.length), order.length - unseen.size, order.length, false)],
    scheme: "rows that the encoder never learned, held out",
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

/** `pretrained` has the texts that the encoder learned, if there is one. */
export function planCrossValidation(
  data: TrainingSet,
  seed: number,
  pretrained?: Fingerprints,
): CrossValidationPlan {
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
  const usual = divide(isTimed ? byTime : shuffled, isTimed);
  const { order, folds, scheme } = pretrained
    ? holdingOutUnseen(usual, (row) => includes(pretrained, fingerprintOf(fullText(documents[row]))))
    : usual;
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
