/** CSV and TSV, with any usual separator. */
import Papa from "papaparse";
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/reporter.js";
import type { ReadOptions } from "../options.js";
import { type Lines, LONGEST_ROW } from "../source.js";
import type { Row, Rows } from "./rows.js";
import { bestHeader, cellText, dataRows, HEADER_DEPTH, numberedColumns } from "./table.js";

export interface Header {
  cells: string[];
  delimiter: string;
  /** Counted from 1. It is 0 for a table that has none. */
  line: number;
}

const DELIMITERS: string[] = [",", "\t", ";", "|"];
/** For a table of one column, in which a comma is just a comma. */
const NO_DELIMITER = "\u001f";

/** Papa Parse takes a quote after a space for text, but `a, "b, c"` means two cells. */
function closeUpQuotes(text: string, delimiter: string): string {
  if (delimiter === "\t" || !text.includes(`${delimiter} "`)) return text;
  // Whole cells are matched, so that nothing inside one changes. The last may still be open.
  const end = `"(?= *(?:[${delimiter}]|$))|(?![^])`;
  const quotedCell = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*(?:${end}))`, "gm");
  return text.replace(quotedCell, "$1$2");
}

function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(closeUpQuotes(text, delimiter), { delimiter, newline: "\n" });
}

export function splitLine(line: string, delimiter: string): string[] {
  return parse(line, delimiter).data[0]?.map(cellText) ?? [];
}

/** The separator is one that splits the first rows evenly. A comma is tried last, as every sentence may have one. */
function missingHeader(lines: string[]): Header {
  const text = lines.filter((line) => line.trim() !== "").join("\n");
  for (const delimiter of [...DELIMITERS.slice(1), ","]) {
    const { data } = parse(text, delimiter);
    const width = data[0]?.length ?? 0;
    const alike = data.filter((row) => row.length === width).length;
    if (width > 1 && 4 * alike > 3 * data.length)
      return { cells: numberedColumns(width), delimiter, line: 0 };
  }
  return { cells: numberedColumns(1), delimiter: NO_DELIMITER, line: 0 };
}

export function findHeader(lines: string[], options: ReadOptions): Header | undefined {
  if (options.header === false) return missingHeader(lines);
  const candidates = lines
    .slice(0, HEADER_DEPTH)
    .flatMap((text, index) =>
      DELIMITERS.map((delimiter) => ({ cells: splitLine(text, delimiter), delimiter, line: index + 1 })),
    );
  const header = bestHeader(candidates, options);
  return header?.cells.length === 1 ? { ...header, delimiter: NO_DELIMITER } : header;
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) count++;
  return count;
}

/** Turns lines into rows, keeping back a row whose quotes are still open. */
class RowParser {
  readonly #header: Header;
  readonly #name: string;
  #lines: string[] = [];
  /** The number of the first line kept back. */
  #place: number;

  constructor(header: Header, name: string) {
    this.#header = header;
    this.#name = name;
    this.#place = header.line + 1;
  }

  read(lines: string[], isLast: boolean): Row[] {
    this.#lines = this.#lines.concat(lines);
    const rows: Row[] = [];
    let window = Number.POSITIVE_INFINITY;
    while (this.#lines.length > 0) {
      const isWhole = window >= this.#lines.length;
      const outcome = this.#readUntilFault(window, isLast && isWhole, rows);
      if (isWhole && outcome === "read") break;
      // After a stray quote the rest is parsed again, so it is taken in small steps that grow.
      window = outcome === "stray quote" ? 2 : window * 2;
    }
    if (this.#lines.reduce((length, line) => length + line.length + 1, 0) > LONGEST_ROW) {
      throw this.#fault("a quote is not closed within the limit of 1 MB for one text. Close it.");
    }
    return rows;
  }

  #readUntilFault(window: number, isLast: boolean, rows: Row[]): "read" | "stray quote" {
    const { delimiter, cells: names } = this.#header;
    const { data, errors } = parse(this.#lines.slice(0, window).join("\n"), delimiter);
    let used = 0;
    let outcome: "read" | "stray quote" = "read";
    for (const [index, parsed] of (data.length > 0 ? data : [[""]]).entries()) {
      const fault = errors[0]?.row === index ? errors[0].code : undefined;
      const span = parsed.reduce((lines, cell) => lines + countOf("\n", cell), 1);
      const isOpen = fault === "MissingQuotes" && !isLast;
      const isStray = (fault !== undefined && !isOpen) || (span > 1 && this.#areWholeRows(used));
      if (isOpen && !isStray) break;
      // Tab-separated files and plain lists are often written with no quoting at all.
      if (isStray && delimiter !== "\t" && names.length > 1) {
        throw this.#fault('a quoted cell is not closed. Close it, and double any quote inside it ("").');
      }
      const line = this.#lines[used];
      if (line.trim() !== "") rows.push(this.#row(isStray ? line.split(delimiter) : parsed));
      used += isStray ? 1 : span;
      this.#place += isStray ? 1 : span;
      if (isStray) outcome = "stray quote";
      if (isStray) break;
    }
    this.#lines.splice(0, used);
    return outcome;
  }

  /** Two lines that each have all the tabs of a row are two rows, whatever their quotes say. */
  #areWholeRows(start: number): boolean {
    const { delimiter, cells } = this.#header;
    const lines = this.#lines.slice(start, start + 2);
    return delimiter === "\t" && lines.every((line) => countOf("\t", line) === cells.length - 1);
  }

  #row(cells: string[]): Row {
    const names = this.#header.cells;
    const values = cells.map(cellText);
    const isShort = values.length <= names.findLastIndex(Boolean) && values.some(Boolean);
    if (isShort || values.findLastIndex(Boolean) >= names.length) {
      throw this.#fault(
        `the row has ${counted(values.length, "cell")}, but the header has ${names.length}. ` +
          "Complete or remove the row, and put quotes around any text with a separator or a line end in it.",
      );
    }
    return { place: this.#place, values };
  }

  #fault(cause: string): InputError {
    return new InputError(`${this.#name}, line ${this.#place}: ${cause}`);
  }
}

async function* rowsBelow(
  header: Header,
  batches: AsyncIterable<Lines>,
  name: string,
): AsyncGenerator<Row[]> {
  const parser = new RowParser(header, name);
  for await (const { first, lines } of batches) {
    yield parser.read(lines.slice(Math.max(0, header.line + 1 - first)), false);
  }
  yield parser.read([], true);
}

export function delimitedRows(
  header: Header,
  batches: AsyncIterable<Lines>,
  name: string,
  options: ReadOptions,
): Rows {
  const { cells, delimiter } = header;
  const rows = dataRows(rowsBelow(header, batches, name), cells, name, options);
  return { batches: rows, unit: "line", header: cells, delimiter };
}
