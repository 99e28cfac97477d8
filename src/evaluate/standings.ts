/** Scores each entry of a comparison, and ranks them. */
import { byName, sum } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import { type Difference, intervalOf, pairedDifference, resample } from "../metrics/bootstrap.js";
import { METRIC_NAMES, METRICS, type MetricName } from "../metrics/scorecard.js";
import type { Interval } from "../metrics/significance.js";
import type { Targets } from "../models/targets.js";
import { type Assessment, assess, outcomesOf } from "./assessment.js";
import { type CalibrationBin, calibrationOf, type Miss, worstErrorsOf } from "./diagnosis.js";
import type { MethodEntry } from "./entries.js";
import type { TrialResult } from "./trial.js";

export interface MethodResult extends MethodEntry, Assessment {
  /** On one thread, summed over folds. Tokenizing the training rows and choosing vectors are shared, and left out. */
  trainSeconds: number;
  predictSeconds: number;
  /** How many test rows it had nothing to say about. They count by its prior. */
  abstained: number;
  /** Each score's 95% bootstrap interval. */
  intervals: Record<MetricName, Interval>;
  /** Its ranking score less the best method's, by the paired bootstrap. */
  versusBest: Difference & { difference: number };
  calibration: CalibrationBin[];
  worstErrors: Miss[];
}

export class Standings {
  readonly #documents: readonly Document[];
  readonly #targets: Targets;
  readonly #metric: MetricName;
  readonly #seed: number;
  readonly #scored: { result: Omit<MethodResult, "versusBest">; resampled: Float64Array }[] = [];

  /** `documents` are the test rows of all the folds in turn, and `metric` decides the ranking. */
  constructor(documents: readonly Document[], targets: Targets, metric: MetricName, seed: number) {
    this.#documents = documents;
    this.#targets = targets;
    this.#metric = metric;
    this.#seed = seed;
  }

  add(entry: MethodEntry, folds: readonly TrialResult[]): void {
    const targets = this.#targets;
    const forecasts = folds.flatMap((fold) => fold.forecasts);
    const outcomes = outcomesOf(forecasts, targets);
    const resamples = resample(outcomes, targets.supervision === "label", this.#seed);
    const intervals = METRIC_NAMES.map((name) => intervalOf(resamples[name]));
    const result = {
      ...entry,
      // Each fold tunes for itself, so only a single split has tuned values to show.
      settings: folds.length === 1 ? folds[0].settings : entry.settings,
      ...assess(outcomes, targets),
      trainSeconds: sum(folds.map(({ trainSeconds }) => trainSeconds)),
      predictSeconds: sum(folds.map(({ predictSeconds }) => predictSeconds)),
      abstained: forecasts.filter(({ reason }) => reason).length,
      intervals: byName(METRIC_NAMES, intervals) as MethodResult["intervals"],
      calibration: calibrationOf(outcomes),
      worstErrors: worstErrorsOf(outcomes, this.#documents, targets.labels),
    };
    this.#scored.push({ result, resampled: resamples[this.#metric] });
  }

  /** Best first. A method must beat the prior to rank above it. */
  ranked(): MethodResult[] {
    const metric = this.#metric;
    const direction = METRICS[metric].isLoss ? 1 : -1;
    const order = this.#scored.toSorted(
      ({ result: a }, { result: b }) =>
        direction * (a[metric] - b[metric]) || Number(b.method === "prior") - Number(a.method === "prior"),
    );
    const [best] = order;
    return order.map(({ result, resampled }) => ({
      ...result,
      versusBest: {
        difference: result[metric] - best.result[metric],
        ...pairedDifference(resampled, best.resampled),
      },
    }));
  }
}
