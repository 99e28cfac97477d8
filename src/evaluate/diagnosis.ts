/** Where a method goes wrong. */
import { byName, range } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import { jsDivergence } from "../metrics/divergence.js";
import type { Outcome } from "../metrics/scorecard.js";
import { headlineOf } from "../network/stories.js";

/** The predicted shares that fall in one tenth of the scale, over all rows and labels. */
export interface CalibrationBin {
  count: number;
  /** Their mean. */
  predicted: number;
  /** The mean true share in those same cases. */
  actual: number;
}

export interface Miss {
  id: string;
  title: string;
  /** The Jensen–Shannon divergence of the two, in bits. */
  js: number;
  predicted: Record<string, number>;
  actual: Record<string, number>;
}

const BINS = 10;
const MISSES_KEPT = 8;

export function calibrationOf(outcomes: readonly Outcome[]): CalibrationBin[] {
  const totals = range(BINS).map(() => ({ count: 0, predicted: 0, actual: 0 }));
  for (const { predicted, actual } of outcomes) {
    for (let label = 0; label < predicted.length; label++) {
      const bin = totals[Math.min(BINS - 1, Math.floor(predicted[label] * BINS))];
      bin.count++;
      bin.predicted += predicted[label];
      bin.actual += actual[label];
    }
  }
  return totals
    .filter(({ count }) => count > 0)
    .map(({ count, predicted, actual }) => ({ count, predicted: predicted / count, actual: actual / count }));
}

/** The worst first. `earlier` has the worst of the rows before these. */
export function worstErrorsOf(
  outcomes: readonly Outcome[],
  documents: readonly Document[],
  labels: readonly string[],
  earlier: readonly Miss[] = [],
): Miss[] {
  const divergences = outcomes.map(({ predicted, actual }) => jsDivergence(predicted, actual));
  const bar = earlier[MISSES_KEPT - 1]?.js ?? -1;
  const misses = range(outcomes.length)
    .filter((row) => divergences[row] > bar)
    .sort((a, b) => divergences[b] - divergences[a])
    .slice(0, MISSES_KEPT)
    .map((row) => ({
      id: documents[row].id,
      title: headlineOf(documents[row]),
      js: divergences[row],
      predicted: byName(labels, outcomes[row].predicted),
      actual: byName(labels, outcomes[row].actual),
    }));
  return [...earlier, ...misses].sort((a, b) => b.js - a.js).slice(0, MISSES_KEPT);
}
