/** The top of a file and how it would be read, for someone to choose its columns from. */
import { InputError } from "../base/errors.js";
import { silentReporter } from "../base/reporter.js";
import { type Column, Schema } from "./columns/column.js";
import { SAMPLE_ROWS } from "./columns/finder.js";
import { chooseLayout, type Layout } from "./columns/layout.js";
import { ROLES } from "./columns/names.js";
import { holdsCounts } from "./columns/votes.js";
import type { Document } from "./document.js";
import { SheetError } from "./faults.js";
import { openRows } from "./formats/open.js";
import type { Row } from "./formats/rows.js";
import type { ReadOptions } from "./options.js";
import { documentsOf } from "./read.js";
import { peek, readBytes, type Source } from "./source.js";
import { isRecord } from "./validate.js";

export interface PreviewColumn {
  name: string;
  /** Its cells in the first rows, cut short, with "" for a blank. */
  samples: string[];
  /** Whether it mostly holds numbers. */
  counts: boolean;
}

export interface Preview {
  /** Empty unless the file is a workbook. */
  sheets: string[];
  columns: PreviewColumn[];
  /** The choice of columns, as options name them. One that no single name stands for is left out. */
  chosen: Pick<ReadOptions, Exclude<(typeof ROLES)[number], "text"> | "votes" | "sheet"> & {
    text?: string[];
  };
  /** The first 200 or fewer. */
  documents: Document[];
  /** Why the file cannot be read with these options. */
  problem?: string;
}

const SHOWN_ROWS = 5;
const SHOWN_CHARACTERS = 200;

function previewColumn(column: Column, rows: Row[]): PreviewColumn {
  const samples = rows.slice(0, SHOWN_ROWS).map((row) => {
    const value = column.read(row) ?? "";
    return (typeof value === "object" ? JSON.stringify(value) : String(value)).slice(0, SHOWN_CHARACTERS);
  });
  return { name: column.name, samples, counts: holdsCounts(column) };
}

function chosenNames(layout: Layout, schema: Schema): Preview["chosen"] {
  const namesOf = (columns: (Column | undefined)[]): string[] =>
    columns.flatMap((column) => (column && schema.find(column.first ?? column.name)?.name) || []);
  const { text, votes, label, labels } = layout;
  const counts = votes && ("all" in votes ? [votes.all] : votes.each.map(([, column]) => column));
  const choices = { ...layout, text, label: label ?? labels, votes: counts };
  return Object.fromEntries(
    [...ROLES, "votes" as const].flatMap((role) => {
      const names = namesOf([choices[role]].flat());
      return names.length === 0 ? [] : [[role, role === "text" || role === "votes" ? names : names[0]]];
    }),
  );
}

/** Reads no further than it must. Bad input is not thrown, but comes back as `problem`, beside what was found. */
export async function previewSource(source: Source, given: ReadOptions = {}): Promise<Preview> {
  const options = { ...given, reporter: given.reporter ?? silentReporter };
  const preview: Preview = { sheets: [], columns: [], chosen: {}, documents: [] };
  const bytes = readBytes(source);
  try {
    const opened = await openRows(bytes, source, options);
    const { header, sheets = [], sheet } = opened;
    Object.assign(preview, { sheets, chosen: sheet === undefined ? {} : { sheet } });
    const [head, batches] = await peek(opened.batches, (read) => read.flat().length >= SAMPLE_ROWS);
    const rows = head.flat().slice(0, SAMPLE_ROWS);
    const keys = new Set(rows.flatMap(({ values }) => Object.keys(values)));
    const schema = new Schema(header ?? [...keys], rows, header !== undefined);
    // The fields inside an object are listed in its place, unless they may be a row's votes.
    preview.columns = schema.columns
      .filter(({ name, samples }) => !samples.some(isRecord) || /vote|react/i.test(name))
      .map((column) => previewColumn(column, rows));
    try {
      Object.assign(preview.chosen, chosenNames(chooseLayout(schema, options), schema));
    } catch (error) {
      // Reading the rows gives the same fault, with its place.
      if (!(error instanceof InputError)) throw error;
    }
    for await (const documents of documentsOf({ ...opened, batches }, source, options)) {
      preview.documents.push(...documents.slice(0, SAMPLE_ROWS - preview.documents.length));
      if (preview.documents.length === SAMPLE_ROWS) break;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof SheetError) preview.sheets = error.sheets;
    preview.problem = error.message;
  } finally {
    await bytes.return(undefined);
  }
  return preview;
}
