import type { Comparison } from "../../evaluate/compare.js";
import {
  describeSplit,
  metricColumn,
  NAME_COLUMN,
  rankingColumns,
  type TableColumn,
  TIME_COLUMNS,
} from "../../evaluate/reports/tables.js";
import { METRICS } from "../../metrics/scorecard.js";
import { clip, screenWidth, styled, table } from "../terminal.js";

/** With the ranking score, as many as fit beside the times in 100 columns. The rest get a second table. */
const HEADLINE_METRICS = 2;

function tableOf({ methods }: Comparison, columns: TableColumn[]): string {
  const aligned = columns.map(({ title, cell }, column) => {
    const cells = [title, ...methods.map(cell)];
    const width = Math.max(...cells.map(({ length }) => length));
    return column === 0 ? cells : cells.map((text) => text.padStart(width));
  });
  return table(
    aligned[0].map((_, row) => aligned.map((cells) => cells[row])),
    { header: true },
  );
}

export function comparisonView(comparison: Comparison): string {
  const [ranking, ...others] = comparison.metrics;
  const scores = others.map((metric) => metricColumn(comparison, metric));
  const [headline, rest] = [scores.slice(0, HEADLINE_METRICS), scores.slice(HEADLINE_METRICS)];
  const failures = comparison.failed.map(
    ({ name, error }) => `${clip(`${name} failed: ${error}`, 2 * screenWidth())}\n`,
  );
  const key = `p tests ${METRICS[ranking].title} against the best method's. ↓ means lower is better. Times are for one thread.`;
  return [
    `${describeSplit(comparison)}\n`,
    tableOf(comparison, [...rankingColumns(comparison), ...headline, ...TIME_COLUMNS]),
    ...(rest.length > 0 ? [tableOf(comparison, [NAME_COLUMN, ...rest])] : []),
    `${failures.join("")}${styled("dim", key)}\n`,
  ].join("\n");
}
