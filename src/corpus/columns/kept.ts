/** The input columns that a caller wants beside each document, as the file has them. */
import type { Row } from "../formats/rows.js";
import type { ReadOptions } from "../options.js";
import { type Column, noSuchColumn, type Schema } from "./column.js";

export type KeptColumns = (row: Row) => Record<string, unknown>;

/** A header may repeat a name, and each of those columns is kept: `note`, `note.1`. */
function withDistinctNames(columns: Column[]): [string, Column][] {
  const named = new Map<string, Column>();
  for (const column of columns) {
    let name = column.name;
    for (let copy = 1; named.has(name); copy++) name = `${column.name}.${copy}`;
    named.set(name, column);
  }
  return [...named];
}

/** `roles` lets a name such as `audience` stand for the column that was chosen for it. */
export function keptColumns(
  keep: NonNullable<ReadOptions["keep"]>,
  schema: Schema,
  roles: Map<string, Column | undefined>,
): KeptColumns {
  if (keep === "all" && !schema.isTable) return ({ values }) => ({ ...(values as Record<string, unknown>) });
  const named =
    keep === "all"
      ? withDistinctNames(schema.columns)
      : keep.map((name): [string, Column] => {
          const column = schema.find(name) ?? roles.get(name);
          if (!column) throw noSuchColumn(name, schema);
          return [name, column];
        });
  return (row) => Object.fromEntries(named.map(([name, { read }]) => [name, read(row) ?? null]));
}
