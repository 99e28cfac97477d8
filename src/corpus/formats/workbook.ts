/** Excel workbooks. The format keeps its text in a table at the far end, so a workbook is read whole. */
import { buffer } from "node:stream/consumers";
import { type Unzipped, unzipSync, zipSync } from "fflate";
import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { InputError } from "../../base/errors.js";
import { sameName } from "../columns/names.js";
import { listed, notATable, SheetError, shown } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { LARGEST_UPLOAD, nameOf, type Source } from "../source.js";
import type { Row, Rows } from "./rows.js";
import { bestHeader, cellText, dataRows, HEADER_DEPTH, headerScore, numberedColumns } from "./table.js";

/** A sheet's XML becomes one string, and V8's longest is a little over this. */
const LARGEST_WORKBOOK = 500_000_000;
const BYTES_PER_CELL = 8;
const ADDRESS = /\br\s*=\s*["']([A-Z]*)(\d+)/g;
const ERROR_OR_DATE =
  /(<(?:\w+:)?c\s[^<>]*?)\bt=["']([ed])["']([^<>]*>\s*(?:<(?:\w+:)?f\b[^<>]*>(?:[^<>]*<\/(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>)/g;
const TRUE_1904 = /(<(?:\w+:)?workbookPr\s[^<>]*?\bdate1904=)["']true["']/;
const ERROR_MARK = "(error cell)";

/** The reader fills in the empty cells, so one cell in the far corner would cost gigabytes. */
function cellsSpanned(xml: Uint8Array): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, digits] of Buffer.from(xml).toString("latin1").matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * (columns + BYTES_PER_CELL);
}

/** The workbook's XML by name, or nothing if it would take more memory than the limit allows. */
function unpack(bytes: Uint8Array, limit: number): Unzipped | undefined {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }): boolean {
      const isXml = /\.(xml|rels)$/.test(name);
      if (isXml) size += originalSize;
      return size <= limit && isXml;
    },
  });
  const cells = Object.values(parts).reduce((sum, xml) => sum + cellsSpanned(xml), 0);
  return size <= limit && cells * BYTES_PER_CELL <= 2 * limit ? parts : undefined;
}

/**
 * The reader empties error cells, and takes ISO dates for the machine's own time zone.
 * Both become strings here, the errors behind a mark that no real cell starts with.
 * It also knows the 1904 date system only by "1", and LibreOffice writes "true".
 */
function retyped(parts: Unzipped): Uint8Array {
  for (const [name, part] of Object.entries(parts)) {
    const xml = Buffer.from(part).toString("latin1");
    const changed = xml
      .replace(TRUE_1904, '$1"1"')
      .replace(ERROR_OR_DATE, (_, start: string, type: string, rest: string) => {
        return `${start}t="str"${rest}${type === "e" ? ERROR_MARK : ""}`;
      });
    if (changed !== xml) parts[name] = Buffer.from(changed, "latin1");
  }
  return zipSync(parts, { level: 0 });
}

/** A long id keeps the digits that the workbook has. */
function parseNumber(digits: string): number | string {
  return Math.abs(Number(digits)) > Number.MAX_SAFE_INTEGER ? digits : Number(digits);
}

async function readSheets(bytes: Uint8Array, source: Source): Promise<Sheet<number | string>[]> {
  const limit = typeof source === "string" ? LARGEST_WORKBOOK : LARGEST_UPLOAD;
  try {
    const parts = unpack(bytes, limit);
    if (parts && !Object.keys(parts).some((name) => name.startsWith("xl/"))) throw notATable(nameOf(source));
    if (parts) return await readWorkbook(retyped(parts), { parseNumber });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${nameOf(source)}: not a whole xlsx workbook. Save it again as xlsx or CSV.`, {
      cause,
    });
  }
  throw new InputError(
    `${nameOf(source)}: unpacks to more than the limit of ${limit / 1e6} MB. Save it as CSV.`,
  );
}

/** A workbook's dates have no time zone, and are stored as fractions of a day that miss the second. */
function plainCell(cell: unknown): unknown {
  if (!(cell instanceof Date)) return cell;
  const time = new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON()?.slice(0, 19);
  // A time of day alone falls on day 0, which is in 1899 or, by the Mac's older count, 1 January 1904.
  return time && (time < "1900" || time.startsWith("1904-01-01")) ? time.slice(11) : time;
}

function sheetRow(cells: unknown[], place: number): Row {
  const errors = new Map<number, string>();
  const values = cells.map((cell, index) => {
    if (typeof cell !== "string" || !cell.startsWith(ERROR_MARK)) return plainCell(cell);
    errors.set(index, cell.slice(ERROR_MARK.length));
    return null;
  });
  return errors.size > 0 ? { place, values, errors } : { place, values };
}

export async function workbookRows(
  chunks: AsyncIterable<Uint8Array>,
  source: Source,
  options: ReadOptions,
): Promise<Rows> {
  const name = nameOf(source);
  const sheets = (await readSheets(await buffer(chunks), source)).map(({ sheet, data }) => {
    const top = data.slice(0, HEADER_DEPTH).map((row, index) => ({ cells: row.map(cellText), index }));
    if (options.header === false) {
      return {
        sheet,
        data,
        header: numberedColumns(data[0]?.length ?? 0),
        skipped: 0,
        score: data.length && 1,
      };
    }
    const { cells = [], index = 0 } = bestHeader(top, options) ?? {};
    return { sheet, data, header: cells, skipped: index + 1, score: headerScore(cells, options) };
  });
  const sheetNames = sheets.map(({ sheet }) => sheet);
  const { sheet: asked } = options;
  const best = Math.max(...sheets.map(({ score }) => score));
  const fitting = sheets.filter(({ sheet, score }) => (asked ? sameName(sheet, asked) : score > best / 2));
  const chosen = fitting[0] ?? (asked ? undefined : sheets[0]);
  if (!chosen || fitting.length > 1) {
    const cause = chosen ? "several sheets hold texts" : `there is no sheet ${shown(asked ?? "of data")}`;
    const names = listed((chosen ? fitting : sheets).map(({ sheet }) => sheet));
    throw new SheetError(`${name}: ${cause}. Choose with --sheet among ${names}.`, sheetNames);
  }
  const { sheet, data, header, skipped } = chosen;
  if (sheets.length > 1) options.reporter?.note(`${name}: reading the sheet ${shown(sheet)}.`);
  const rows = data.slice(skipped).map((row, index) => sheetRow(row, skipped + index + 1));
  const filled = rows.filter(({ values }) => (values as unknown[]).some((cell) => cell !== null));
  return {
    batches: dataRows([filled], header, name, options),
    unit: "row",
    header,
    sheet,
    sheets: sheetNames,
  };
}
