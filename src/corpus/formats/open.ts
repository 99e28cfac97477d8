/** Tells a source's format from its name and first lines, and starts the reader for it. */
import { InputError } from "../../base/errors.js";
import { namedColumns, roleOf } from "../columns/names.js";
import { notATable } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { decode, type Lines, nameOf, peek, type Source, splitLines } from "../source.js";
import type { Header } from "./delimited.js";
import { fastTextRows, looksLikeFastText } from "./fasttext.js";
import { jsonLinesRows, jsonRows } from "./json.js";
import { plainRows } from "./plain.js";
import type { Rows } from "./rows.js";
import { looksLikeSina, sinaRows } from "./sina.js";
import { HEADER_DEPTH, headerScore } from "./table.js";

const TABLE_EXTENSION = /^(csv|tsv|tab|psv)$/;
const JSON_EXTENSION = /^(json|jsonl|ndjson)$/;
const OTHER_SHEET_EXTENSION = /^(xls|xlsb|ods|numbers)$/;
const UNREADABLE_EXTENSION = /^(docx?|pptx?|rtf|pdf|zip|bz2|xz|zst|7z|moodcast)$/;
const JSON_START = /^\s*(\{\s*("|\}|$)|\[\s*(\{|"|\]|$))/;
/** X's archive is JSON behind one assignment. */
const ARCHIVE_START = /^\s*window\.YTD\.[\w.]+\s*=/;
/** PNG, JPEG, GIF, PDF, WebP, MP4 and the older Office files. */
const BINARY_START =
  /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF.{4}WEBP|.{4}ftyp[a-z\d ]{4}\0|\xd0\xcf.\xe0\xa1\xb1)/s;
/** A byte-order mark, or Latin letters with a zero beside each. */
const UTF16_START = /^(\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4})/;
const SEMEVAL_START = /^\s*(<[?!][^>]*>\s*)*<corpus[\s>]/;
const MARKUP_START = /^\s*<(\?xml|!doctype|html|rss|feed)\b/i;
const HEAD_CHARACTERS = 1 << 16;

function extensionOf(name: string): string {
  return /\.(\w+?)(\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? "";
}

/** A tenth of random bytes are control codes, and a text has at most a stray one. */
function isBinary(start: Buffer, encoding: string = ""): boolean {
  const magic = start.toString("latin1", 0, 16);
  if (BINARY_START.test(magic)) return true;
  if (/16|ucs|unicode/i.test(encoding) || UTF16_START.test(magic)) return false;
  const codes = start.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  return codes >= Math.max(8, 0.04 * start.length);
}

function isWholeObject(line: string): boolean {
  try {
    return line.startsWith("{") && Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

function looseCells(line: string): string[] {
  return line.length > 20_000 ? [] : line.split(/[,\t;|]/);
}

/** Cheap enough to run on every plain text, so that only likely tables load the CSV parser. */
function mayBeHeader(line: string): boolean {
  return looseCells(line).some((cell) => cell.length <= 40 && roleOf(cell) !== undefined);
}

/** With no extension to go by, a sentence that has "story" between two commas must stay a sentence. */
function isSurelyHeader({ cells, line }: Header, below: string[][], extension: string): boolean {
  if (cells.length === 1)
    return extension !== "txt" && line === 1 && /^(text|title|headline)$/.test(cells[0]);
  if (cells.some((cell) => /[.!?]$/.test(cell) || cell.split(" ").length > 5)) return false;
  const known = cells.filter(roleOf).length;
  const alike = below.filter((row) => row.length === cells.length).length;
  if (known > 1) return 2 * alike >= below.length;
  if (line === 1 && cells.includes("text")) return true;
  return known === 1 && alike === below.length && alike >= (line === 1 && cells.length > 2 ? 1 : 3);
}

async function openLines(batches: AsyncIterable<Lines>, source: Source, options: ReadOptions): Promise<Rows> {
  const name = nameOf(source);
  const extension = extensionOf(name);
  const isTable =
    TABLE_EXTENSION.test(extension) || options.header === false || namedColumns(options).length > 0;
  const [head, whole] = await peek(batches, (read) => {
    const lines = read.flatMap((batch) => batch.lines);
    const isHeader = (line: string): boolean => headerScore(looseCells(line), options) > 0;
    // A pipe is judged by what it has sent, as its next line may be long in coming.
    return lines.length >= HEADER_DEPTH || (source === "-" && lines.some(isTable ? isHeader : Boolean));
  });
  const top = head.flatMap((batch) => batch.lines).slice(0, HEADER_DEPTH);
  if (isTable || top.some(mayBeHeader)) {
    const { delimitedRows, findHeader, splitLine } = await import("./delimited.js");
    const header = findHeader(top, options);
    if (header) {
      const lines = top.slice(header.line, header.line + 4).filter(Boolean);
      const below = lines.map((line) => splitLine(line, header.delimiter));
      if (isTable || isSurelyHeader(header, below, extension)) {
        return delimitedRows(header, whole, name, options);
      }
    }
  }
  const tabCounts = new Set(top.filter(Boolean).map((line) => line.trim().split("\t").length - 1));
  if (top.length > 2 && tabCounts.size === 1 && !tabCounts.has(0)) {
    throw new InputError(
      `${name}: the lines have columns, but no header names a text column. Add one, such as "id", a tab and "text".`,
    );
  }
  return { batches: plainRows(whole), unit: "line" };
}

async function openText(text: AsyncIterable<string>, source: Source, options: ReadOptions): Promise<Rows> {
  const name = nameOf(source);
  const extension = extensionOf(name);
  const [head, pieces] = await peek(text, (read) => {
    const start = read.join("");
    return start.length >= HEAD_CHARACTERS || /[\r\n]/.test(start.trimStart());
  });
  const start = head.join("").trimStart();
  const [firstLine] = start.split(/[\r\n]/, 1);
  const lines = splitLines(pieces, name);
  if (start.slice(0, 8).includes("\0")) {
    throw new InputError(
      `${name}: this is not UTF-8 text. If it is UTF-16, say so with --encoding utf-16le.`,
    );
  }
  if (isWholeObject(firstLine) && extension !== "json")
    return { batches: jsonLinesRows(lines, name, options), unit: "line" };
  const assignment = ARCHIVE_START.exec(head.join(""))?.[0];
  if (assignment) return { batches: jsonRows(pieces, name, options, assignment.length), unit: "line" };
  if (JSON_EXTENSION.test(extension) || (JSON_START.test(start) && !TABLE_EXTENSION.test(extension))) {
    return { batches: jsonRows(pieces, name, options), unit: "line" };
  }
  if (looksLikeFastText(start)) return { batches: fastTextRows(lines), unit: "line" };
  if (looksLikeSina(start)) return { batches: sinaRows(lines, name), unit: "line" };
  if (SEMEVAL_START.test(start)) {
    const { semevalRows } = await import("./semeval.js");
    return { batches: semevalRows(lines, source, options), unit: "line" };
  }
  if (MARKUP_START.test(start) || (extension === "xml" && start !== "")) {
    throw new InputError(
      `${name}: this is HTML or XML, but not SemEval's. For RSS or Atom, use "moodcast feed".`,
    );
  }
  return openLines(lines, source, options);
}

export async function openRows(
  bytes: AsyncIterable<Uint8Array>,
  source: Source,
  options: ReadOptions,
): Promise<Rows> {
  const name = nameOf(source);
  const extension = extensionOf(name);
  if (extension === "gold")
    throw new InputError(`${name}: name the XML file; its gold file is read with it.`);
  if (UNREADABLE_EXTENSION.test(extension)) throw notATable(name);
  if (OTHER_SHEET_EXTENSION.test(extension)) {
    throw new InputError(`${name}: .${extension} files are not read. Save it as CSV or xlsx.`);
  }
  const [head, chunks] = await peek(bytes, (read) => read.length > 0);
  const start = Buffer.concat(head).subarray(0, 4096);
  const magic = start.toString("latin1", 0, 5);
  if (extension === "parquet" || magic.startsWith("PAR1\x15")) {
    const { parquetRows } = await import("./parquet.js");
    return { batches: parquetRows(chunks, source), unit: "row" };
  }
  if (extension === "xlsx" || magic.startsWith("PK\x03\x04")) {
    const { workbookRows } = await import("./workbook.js");
    return workbookRows(chunks, source, options);
  }
  if (isBinary(start, options.encoding)) throw notATable(name);
  return openText(decode(chunks, name, options.encoding), source, options);
}
