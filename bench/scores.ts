import { mean } from "../src/compute/arrays.js";
import type { Document } from "../src/corpus/document.js";
import { pearson } from "../src/metrics/agreement.js";

/** The AP of forecasts that were printed as JSON Lines, one for each row. */
export function averagePearson(lines: readonly string[], rows: readonly Document[]): number {
  return mean(
    rows.map(({ votes = {} }, row) => {
      const { emotions } = JSON.parse(lines[row]);
      const shares = Object.keys(votes).map((label) => emotions[label] ?? 0);
      return pearson(shares, Object.values(votes));
    }),
  );
}
