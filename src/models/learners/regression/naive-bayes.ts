/** What counting alone says of each feature. `tallies` has, `lanes` a feature, its rows' summed shares. */
import { sum } from "../../../compute/arrays.js";

export interface Tallies {
  tallies: Float32Array;
  features: number;
  labels: number;
  lanes: number;
}

/** A feature's labels are judged as if it also stood in this many average rows. */
const AVERAGE_ROWS = 3;
const SMOOTHING = 0.08;
/** Naive Bayes counts the same evidence many times over. This brings its scores near a regression's. */
const DAMPING = 0.15;

/** Multiplies each feature's scale by a factor that grows with how far its labels are from the prior. */
export function focusScales(
  { tallies, features, labels, lanes }: Tallies,
  prior: number[],
  scales: Float32Array,
): void {
  for (let feature = 0, start = 0; feature < features; feature++, start += lanes) {
    let total = 0;
    for (let label = 0; label < labels; label++) total += tallies[start + label];
    let chiSquared = 0;
    for (let label = 0; label < labels; label++) {
      const excess = (tallies[start + label] - total * prior[label]) / (total + AVERAGE_ROWS);
      chiSquared += (excess * excess) / prior[label];
    }
    scales[feature] *= Math.sqrt(0.5 + 1.5 * Math.log1p(chiSquared));
  }
}

/** Turns the tallies, in place, into multinomial naive Bayes's log ratios, centred on 0 for each feature. */
export function toLogRatios({ tallies, features, labels, lanes }: Tallies): void {
  const totals = new Float64Array(labels).fill(1);
  for (let start = 0; start < features * lanes; start += lanes)
    for (let label = 0; label < labels; label++) totals[label] += tallies[start + label];
  const all = sum(totals);
  const factors = totals.map((total) => all / total / SMOOTHING);
  for (let start = 0; start < features * lanes; start += lanes) {
    let centre = 0;
    for (let label = 0; label < labels; label++) {
      const tally = tallies[start + label];
      if (tally > 0) tallies[start + label] = DAMPING * Math.log(1 + tally * factors[label]);
      centre += tallies[start + label] / labels;
    }
    for (let label = 0; label < labels; label++) tallies[start + label] -= centre;
  }
}
