/** Writes results to standard output in the format asked for. */
import { once } from "node:events";
import { type Cell, csvLines } from "../base/csv.js";
import type { Source } from "../compute/task.js";
import { terminalReporter } from "./reporter.js";

export type RowFormat = "table" | "jsonl" | "csv";
export type ReportFormat = "table" | "json";

/** How one command's rows look in each format. */
export interface RowView<Row> {
  /** How many rows there will be, if that can be known. Asked only of a job that proves slow. */
  count?(): Promise<number | undefined>;
  /** A batch of rows as text. Rows are numbered on from `first`, which starts at 0. */
  table(rows: Row[], first: number): string;
  /** What stands for a row in JSON Lines. @default the row */
  json?(row: Row): unknown;
  /** Called once, with the first batch. */
  csv(sample: Row[]): { header: string[]; numbers?: string[]; lines(row: Row): Cell[][] };
}

/** Counting means reading the input twice, which only a job far slower than reading can afford. */
const [SECONDS_BEFORE_COUNTING, SLOW_ROWS_A_SECOND] = [2, 5000];

/** Waits for a slow reader, so that memory stays flat. */
export async function print(text: string): Promise<void> {
  if (process.stdout.isTTY) terminalReporter.clear();
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

async function* withProgress<Row>(batches: Source<Row[]>, view: RowView<Row>): AsyncGenerator<Row[]> {
  let done = 0;
  let total: Promise<number | undefined> | undefined;
  for await (const rows of batches) {
    yield rows;
    done += rows.length;
    const seconds = performance.now() / 1000;
    if (seconds > SECONDS_BEFORE_COUNTING && done / seconds < SLOW_ROWS_A_SECOND) total ??= view.count?.();
    terminalReporter.progress("Rows done:", done, await total);
  }
}

/** Writes the columns of the CSV as Parquet. */
export async function saveRows<Row>(batches: Source<Row[]>, path: string, view: RowView<Row>): Promise<void> {
  const { writeParquet } = await import("../corpus/write-parquet.js");
  const source = withProgress(batches, view);
  const first: Row[] = (await source.next()).value ?? [];
  const { header, numbers = [], lines } = view.csv(first);
  async function* cells(): AsyncGenerator<Cell[][]> {
    yield first.flatMap(lines);
    for await (const rows of source) yield rows.flatMap(lines);
  }
  await writeParquet(
    path,
    header.map((name) => ({ name, type: numbers.includes(name) ? "DOUBLE" : "STRING" })),
    cells(),
  );
  terminalReporter.note(`Saved ${path}.`);
}

export async function printRows<Row>(
  batches: Source<Row[]>,
  format: RowFormat,
  view: RowView<Row>,
): Promise<void> {
  let columns: ReturnType<RowView<Row>["csv"]> | undefined;
  let printed = 0;
  for await (const rows of withProgress(batches, view)) {
    if (format === "table") await print(view.table(rows, printed));
    else if (format === "jsonl")
      await print(rows.map((row) => `${JSON.stringify(view.json?.(row) ?? row)}\n`).join(""));
    else {
      const isFirst = columns === undefined;
      columns ??= view.csv(rows);
      await print(csvLines([...(isFirst ? [columns.header] : []), ...rows.flatMap(columns.lines)]));
    }
    printed += rows.length;
  }
}

export function printReport<Report>(
  report: Report,
  format: ReportFormat,
  view: (report: Report) => string,
): Promise<void> {
  return print(format === "json" ? `${JSON.stringify(report)}\n` : view(report));
}
