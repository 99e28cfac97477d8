/** What every format turns into, before any column has a meaning. */
export interface Row {
  /** The line on which the row starts, or its row in a sheet. */
  place: number;
  /** A JSON object's fields by name, or a table's cells by position. */
  values: Readonly<Record<string, unknown>> | readonly unknown[];
  /** The JSON object that holds the list of rows. */
  envelope?: unknown;
  /** What a sheet's error cells show, by position. They are empty in `values`. */
  errors?: ReadonlyMap<number, string>;
}

export interface Rows {
  batches: AsyncIterable<Row[]> | Iterable<Row[]>;
  /** What `place` counts. */
  unit: "line" | "row";
  /** A table's column names. Without them, each row names its own fields. */
  header?: string[];
  delimiter?: string;
  /** All of a workbook's sheets, and the one that is read. */
  sheets?: string[];
  sheet?: string;
}

/** The size of a batch, for formats that decode many rows at once. */
export const BATCH_ROWS = 2000;
