import type Papa from "papaparse";
import { CSV_STYLE } from "./csv-style.js";
import { requireDependency } from "./package.js";

export type Cell = string | number | null | undefined;

/** CSV lines in which text stays text: a cell that looks like a formula gets a leading apostrophe. */
export function csvLines(rows: Cell[][]): string {
  const papa: typeof Papa = requireDependency("papaparse");
  return rows.length === 0 ? "" : `${papa.unparse(rows, CSV_STYLE)}\n`;
}
