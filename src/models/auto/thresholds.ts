/** The multi-label decision: the top label, and every other whose share passes that label's own threshold. */
import { argmax, range, rowOf } from "../../compute/arrays.js";
import { LABEL_THRESHOLD, trueLabels } from "../targets.js";
import type { TrainingSet } from "../training-set.js";

const BINS = 100;
/** F1 is averaged over this many bins to either side, since its exact peak is mostly luck. */
const SMOOTHING = 3;
/** With fewer held-out cases of a label, its threshold would be a guess. */
const FEWEST_CASES = 10;

/** The bin above which deciding for a label gives it the best F1, given each bin's rows and true cases. */
function bestBin(rows: Int32Array, cases: Int32Array, allCases: number): number {
  const scores = new Float64Array(BINS + 1);
  for (let bin = BINS, decisions = 0, hits = 0; bin >= 0; bin--) {
    decisions += rows[bin];
    hits += cases[bin];
    scores[bin] = (2 * hits) / (decisions + allCases);
  }
  const near = (bin: number): number =>
    range(2 * SMOOTHING + 1).reduce((total, step) => total + (scores[bin + step - SMOOTHING] ?? 0), 0);
  // No label but the top one can pass a half.
  return argmax(range(BINS / 2 + 1).map(near));
}

/** `shares` has the out-of-fold forecasts of the `validation` rows of `data`. */
export function chooseThresholds(
  data: TrainingSet,
  validation: readonly number[],
  shares: Float64Array,
): number[] {
  const labels = data.labels.length;
  const truths = validation.map((row) => trueLabels(data, row));
  const tops = validation.map((_, at) => argmax(rowOf(shares, at, labels)));
  return range(labels).map((label) => {
    const [rows, cases] = [new Int32Array(BINS + 1), new Int32Array(BINS + 1)];
    let allCases = 0;
    truths.forEach((truth, at) => {
      const bin = tops[at] === label ? BINS : Math.floor(BINS * shares[at * labels + label]);
      rows[bin]++;
      if (!truth.includes(label)) return;
      cases[bin]++;
      allCases++;
    });
    return allCases < FEWEST_CASES ? LABEL_THRESHOLD : bestBin(rows, cases, allCases) / BINS;
  });
}
