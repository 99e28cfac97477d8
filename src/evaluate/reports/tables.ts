/** A comparison as a table for a spreadsheet, a README or a paper. */
import { type Cell, csvLines } from "../../base/csv.js";
import { counted } from "../../base/reporter.js";
import { METRIC_NAMES, METRICS, type MetricName } from "../../metrics/scorecard.js";
import type { Comparison } from "../compare.js";
import type { MethodResult } from "../standings.js";
import { duration, pValue, score, scoreRange } from "./numbers.js";

export type TableFormat = "csv" | "markdown" | "latex";

export interface TableColumn {
  title: string;
  cell(result: MethodResult): string;
  /** Whether a method has the column's best value, as rounded. */
  leads?(result: MethodResult): boolean;
}

/** A reconstruction must not pass for the original in someone's table, so it says whom it is after. */
function creditedName({ name, summary }: MethodResult): string {
  const [credit] = /\bafter [A-Z]\w+/.exec(summary) ?? [];
  return credit ? `${name} (${credit})` : name;
}

export const NAME_COLUMN: TableColumn = { title: "Method", cell: creditedName };

export const TIME_COLUMNS: TableColumn[] = [
  { title: "Train", cell: ({ trainSeconds }: MethodResult) => duration(trainSeconds) },
  { title: "Predict", cell: ({ predictSeconds }: MethodResult) => duration(predictSeconds) },
];

export function metricColumn({ methods }: Comparison, metric: MetricName): TableColumn {
  const { title, isLoss } = METRICS[metric];
  const cell = (result: MethodResult): string => score(result[metric]);
  const best = score((isLoss ? Math.min : Math.max)(...methods.map((result) => result[metric])));
  return {
    title: isLoss ? `${title} ↓` : title,
    cell,
    leads: (result: MethodResult) => cell(result) === best,
  };
}

/** The name, then the ranking score with its interval and its test against the best. */
export function rankingColumns(comparison: Comparison): TableColumn[] {
  const { metrics, methods } = comparison;
  return [
    NAME_COLUMN,
    metricColumn(comparison, metrics[0]),
    { title: "95% interval", cell: ({ intervals }: MethodResult) => scoreRange(intervals[metrics[0]]) },
    {
      title: "p",
      cell: (result: MethodResult) => (result === methods[0] ? "best" : pValue(result.versusBest.p)),
    },
  ];
}

export function columnsOf(comparison: Comparison): TableColumn[] {
  const others = comparison.metrics.slice(1).map((metric) => metricColumn(comparison, metric));
  return [...rankingColumns(comparison), ...others, ...TIME_COLUMNS];
}

export function describeSplit({ trainingRows, n, split, seen, includeSeen }: Comparison): string {
  const learned = `${counted(seen, "test row")} that a method had learned from`;
  const caveat = includeSeen ? ` The scores include ${learned}.` : ` Left out ${learned}.`;
  return `Trained on ${counted(trainingRows, "row")} and tested on ${counted(n, "row")}: ${split}.${seen > 0 ? caveat : ""}`;
}

function cellsOf(
  comparison: Comparison,
  plain: (text: string) => string,
  bold: (text: string) => string,
): string[][] {
  const columns = columnsOf(comparison);
  return [
    columns.map(({ title }) => plain(title)),
    ...comparison.methods.map((result) =>
      columns.map(({ cell, leads }) => (leads?.(result) ? bold(cell(result)) : plain(cell(result)))),
    ),
    ...comparison.failed.map(({ name }) => columns.map((_, column) => [plain(name), "failed"][column] ?? "")),
  ];
}

function markdown(comparison: Comparison): string {
  const [titles, ...rows] = cellsOf(
    comparison,
    (text) => text,
    (text) => `**${text}**`,
  );
  const alignments = titles.map((_, column) => (column === 0 ? "---" : "---:"));
  return [titles, alignments, ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

/** Cells hold the names of methods, settings and metrics, never a corpus's text. */
const LATEX_FORMS: Record<string, string> = { "%": "\\%", _: "\\_", "<": "$<$", "↓": "$\\downarrow$" };

function latex(comparison: Comparison): string {
  const rows = cellsOf(
    comparison,
    (text) => text.replace(/[%_<↓]/g, (character) => LATEX_FORMS[character]),
    (text) => `\\textbf{${text}}`,
  );
  const [titles, ...body] = rows.map((cells) => `${cells.join(" & ")} \\\\`);
  const opening = `\\begin{tabular}{l${"r".repeat(rows[0].length - 1)}}`;
  return `${[opening, "\\hline", titles, "\\hline", ...body, "\\hline", "\\end{tabular}"].join("\n")}\n`;
}

/** Every score, unrounded, whichever the other tables show. */
function csv({ methods, failed, sweep }: Comparison): string {
  const columns: [string, (result: MethodResult) => Cell][] = [
    ...METRIC_NAMES.map((name): (typeof columns)[number] => [name, (result) => result[name]]),
    ["p", ({ versusBest }) => versusBest.p],
    ["trainSeconds", ({ trainSeconds }) => trainSeconds],
    ["predictSeconds", ({ predictSeconds }) => predictSeconds],
    ...METRIC_NAMES.flatMap((name) =>
      ["Low", "High"].map((end, at): (typeof columns)[number] => [
        name + end,
        ({ intervals }) => intervals[name][at],
      ]),
    ),
  ];
  if (sweep) columns.unshift([sweep, ({ swept }) => swept?.toString()]);
  return csvLines([
    ["method", ...columns.map(([title]) => title), "error"],
    ...methods.map((result) => [result.method, ...columns.map(([, cell]) => cell(result)), null]),
    ...failed.map(({ name, error }) => [name, ...columns.map(() => null), error]),
  ]);
}

export function comparisonTable(comparison: Comparison, format: TableFormat): string {
  return { csv, markdown, latex }[format](comparison);
}
