/** The file that articles are collected in: JSON Lines, which grows a row at a time, or Parquet, written anew. */
import { appendFileSync, existsSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Cell } from "../../base/csv.js";
import { fileError, InputError } from "../../base/errors.js";
import { JSON_LINES_FILE, PARQUET_FILE } from "../../base/file-kinds.js";
import { checkOutput } from "../../base/output-file.js";
import type { Reporter } from "../../base/reporter.js";
import { jsonLinesRows } from "../formats/json.js";
import type { Row } from "../formats/rows.js";
import { LONGEST_ROW, readBytes, readLines } from "../source.js";
import { ARTICLE_COLUMNS, type Article, articleCells } from "./article.js";

export interface Archive {
  /** What earlier runs have written. */
  rows(): AsyncIterable<Row[]>;
  append(article: Article): void;
  /** Ends a run. One that found nothing still leaves a corpus for the next command to read. */
  finish(): Promise<void> | void;
}

const OTHER_FORMAT = /\.(csv|tsv|xlsx|gz|parquet)$/i;

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function afterLastLineEnd(path: string): Promise<Buffer> {
  const size = sizeOf(path);
  if (size === 0) return Buffer.alloc(0);
  const tail = Buffer.alloc(Math.min(size, LONGEST_ROW));
  const file = await open(path);
  await file.read(tail, 0, tail.length, size - tail.length).finally(() => file.close());
  return tail.subarray(tail.lastIndexOf("\n") + 1);
}

function isCutArticle(line: string): boolean {
  try {
    JSON.parse(line);
    return false;
  } catch {
    return /^\{"id":"[^"]*","text":"/.test(line);
  }
}

/** Refuses a path to which lines of JSON should not be added. */
export function checkAppendable(path: string): void {
  if (OTHER_FORMAT.test(path) || (existsSync(path) && !statSync(path).isFile())) {
    throw new InputError(
      `${path}: articles are collected in a JSON Lines file. Name one such as news.jsonl.`,
    );
  }
  checkOutput(path, JSON_LINES_FILE);
}

async function jsonLinesArchive(path: string, reporter: Reporter): Promise<Archive> {
  checkAppendable(path);
  const lastLine = await afterLastLineEnd(path);
  const isCut = isCutArticle(lastLine.toString());
  if (isCut) {
    truncateSync(path, sizeOf(path) - lastLine.length);
    reporter.warn(`${path}: dropped the last row, which an interrupted run had left half written.`);
  }
  let separator = lastLine.length > 0 && !isCut ? "\n" : "";
  return {
    async *rows(): AsyncGenerator<Row[]> {
      if (sizeOf(path) > 0) yield* jsonLinesRows(readLines(path), path);
    },
    // Each article is written as it comes, so an interrupted run keeps what it has fetched.
    append(article: Article): void {
      const size = sizeOf(path);
      try {
        appendFileSync(path, `${separator}${JSON.stringify(article)}\n`);
        separator = "";
      } catch (error) {
        if (sizeOf(path) > size) truncateSync(path, size);
        throw fileError(path, error);
      }
    },
    finish: () => writeFileSync(path, "", { flag: "a" }),
  };
}

async function parquetArchive(path: string): Promise<Archive> {
  checkOutput(path, PARQUET_FILE);
  const [{ parquetRows }, { writeParquet }] = await Promise.all([
    import("../formats/parquet.js"),
    import("../write-parquet.js"),
  ]);
  const added: Cell[][] = [];
  async function* rows(): AsyncGenerator<Row[]> {
    if (sizeOf(path) === 0) return;
    for await (const batch of parquetRows(readBytes(path), path)) {
      if (Object.keys(batch[0].values).join() !== ARTICLE_COLUMNS.join()) {
        throw new InputError(
          `${path}: its columns are not those of a feed, and would be lost. Name another file.`,
        );
      }
      yield batch;
    }
  }
  async function* allCells(): AsyncGenerator<Cell[][]> {
    for await (const batch of rows()) yield batch.map(({ values }) => Object.values(values) as Cell[]);
    yield added.splice(0);
  }
  const columns = ARTICLE_COLUMNS.map((name) => ({ name, type: "STRING" as const }));
  return {
    rows,
    append: (article: Article) => void added.push(articleCells(article)),
    finish: () =>
      added.length > 0 || sizeOf(path) === 0 ? writeParquet(path, columns, allCells()) : undefined,
  };
}

export function openArchive(path: string, reporter: Reporter): Promise<Archive> {
  return /\.parquet$/i.test(path) ? parquetArchive(path) : jsonLinesArchive(path, reporter);
}
