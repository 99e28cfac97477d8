/** Whether forecasts are as sure as they should be. */
import { mean, range, sum } from "../compute/arrays.js";
import { hitsTop } from "../metrics/agreement.js";
import type { Outcome } from "../metrics/scorecard.js";
import type { Forecast } from "../models/forecast.js";

export interface Certainty {
  /** How many forecasts had a confidence and intervals. */
  n: number;
  /** How often a label's real share fell inside its interval. It should be 0.8. */
  inside: number;
  /** The mean, over `fifths`, of how far the confidence is from being right. */
  gap: number;
  /** The forecasts in five equal parts by rising confidence: its mean, and how often the top label led. */
  fifths: { confidence: number; right: number }[];
}

/** A confidence has three decimals, so these bins lose nothing and need no list of the rows. */
const STEPS = 1000;
const PARTS = 5;

export class CertaintyTally {
  readonly #rows = new Float64Array(STEPS + 1);
  readonly #hits = new Float64Array(STEPS + 1);
  #inside = 0;

  add({ confidence, intervals }: Forecast, { predicted, actual }: Outcome, labels: readonly string[]): void {
    if (confidence === null || !intervals) return;
    const bin = Math.round(confidence * STEPS);
    this.#rows[bin]++;
    this.#hits[bin] += hitsTop(predicted, actual);
    let inside = 0;
    for (let label = 0; label < labels.length; label++) {
      const [low, high] = intervals[labels[label]];
      if (actual[label] >= low && actual[label] <= high) inside++;
    }
    this.#inside += inside / labels.length;
  }

  /** Undefined if no forecast said how sure it was. */
  result(): Certainty | undefined {
    const n = sum(this.#rows);
    if (n === 0) return undefined;
    const size = n / PARTS;
    const fifths = range(PARTS).map((part) => {
      let [before, confidence, right] = [0, 0, 0];
      for (const [bin, rows] of this.#rows.entries()) {
        // A bin that straddles two parts is shared between them.
        const taken = Math.min(before + rows, (part + 1) * size) - Math.max(before, part * size);
        before += rows;
        if (taken <= 0) continue;
        confidence += (taken * bin) / STEPS / size;
        right += (taken * this.#hits[bin]) / rows / size;
      }
      return { confidence, right };
    });
    const gap = mean(fifths.map(({ confidence, right }) => Math.abs(confidence - right)));
    return { n, inside: this.#inside / n, gap, fifths };
  }
}
