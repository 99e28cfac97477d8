/** Results beside the input rows that they are of, so that an output can be read, or joined, on its own. */
import type { Cell } from "../base/csv.js";
import type { Source } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { headlineOf } from "../network/stories.js";
import type { RowFormat, RowView } from "./output.js";
import type { TextInput } from "./texts.js";

export interface Joined<Result> {
  result: Result;
  /** Absent in plain JSON Lines. */
  document: Document;
}

export interface Column<Result> {
  name: string;
  cell(result: Result): Cell;
  isNumber?: boolean;
}

/** Only plain JSON Lines has nothing of its input rows. */
export function joinsInput({ format, keep }: { format: RowFormat; keep?: string[] }): boolean {
  return format !== "jsonl" || keep !== undefined;
}

/** Each document has `each` results in a row. */
export async function* joined<Result>(
  batches: Source<Result[]>,
  texts: TextInput,
  each: number = 1,
): AsyncGenerator<Joined<Result>[]> {
  for await (const results of batches) {
    const documents = texts.take(results.length / each);
    yield results.map((result, row) => ({ result, document: documents[Math.floor(row / each)] }));
  }
}

export function joinedJson<Result>({ result, document }: Joined<Result>): unknown {
  return document?.columns ? { ...result, columns: document.columns } : result;
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "object" && value !== null) return JSON.stringify(value);
  return typeof value === "number" || value == null ? value : String(value);
}

/** The result's own columns, then the kept ones, then the row's title or opening words. */
export function joinedCsv<Result>(columns: Column<Result>[]): RowView<Joined<Result>>["csv"] {
  return (sample) => {
    const kept = [...new Set(sample.flatMap(({ document }) => Object.keys(document.columns ?? {})))];
    const own = [...columns.map(({ name }) => name), "title"];
    return {
      header: [
        ...own.slice(0, -1),
        ...kept.map((name) => (own.includes(name) ? `input:${name}` : name)),
        "title",
      ],
      numbers: columns.filter(({ isNumber }) => isNumber).map(({ name }) => name),
      lines: ({ result, document }) => [
        [
          ...columns.map(({ cell }) => cell(result)),
          ...kept.map((name) => cellOf(document.columns?.[name])),
          headlineOf(document).replace(/\s+/g, " ").trim(),
        ],
      ],
    };
  };
}
