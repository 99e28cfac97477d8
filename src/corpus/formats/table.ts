/** What CSV files and workbooks share: a header somewhere near the top, and rows that are not data. */
import { isNamedLike, namedColumns, roleOf, sameName } from "../columns/names.js";
import type { ReadOptions } from "../options.js";
import { isCount } from "../values/counts.js";
import type { Row } from "./rows.js";

/** How far down a header is looked for, below titles and export details. */
export const HEADER_DEPTH = 30;

const FILLER = /^([-–—]*|[([（]\S{1,12}[)\]）])$/;
const TOTAL = /^((grand )?totals?|sum|summe|gesamt|合计|总计|合計|總計):?$/i;

export function cellText(cell: unknown): string {
  return String(cell ?? "").trim();
}

/** 0 unless the cells name a text column; the more columns they name, the higher. */
export function headerScore(cells: string[], options: ReadOptions): number {
  const asked = namedColumns(options);
  const isAsked = (cell: string): boolean => asked.some((name) => sameName(name, cell));
  const names = cells.filter((cell) => cell !== "" && cell.length <= 100);
  if (!names.some((name) => isAsked(name) || isNamedLike(name, "text") || isNamedLike(name, "title")))
    return 0;
  // A row of data can hold the word "text" too, but it also holds numbers or sentences.
  const known = names.filter((name) => isAsked(name) || roleOf(name) !== undefined).length;
  const unlikely = cells.filter((cell) => !isAsked(cell) && (isCount(cell) || cell.length > 40)).length;
  return Math.max(0.5, known + names.length - 3 * unlikely);
}

/** The likeliest header, or the earliest of the widest rows when none names a text column. */
export function bestHeader<Candidate extends { cells: string[] }>(
  candidates: Candidate[],
  options: ReadOptions,
): Candidate | undefined {
  const scores = candidates.map(
    ({ cells }) => headerScore(cells, options) * 1e4 + cells.filter(Boolean).length,
  );
  const place = scores.indexOf(Math.max(1, ...scores));
  const best = candidates[place];
  if (!best?.cells.some(isCount)) return best;
  // Below a header that names no text, a row may have a cell such as "Post" among its numbers.
  const isHeader = ({ cells }: Candidate): boolean =>
    cells.length === best.cells.length && cells.every(Boolean) && !cells.some(isCount) && cells.some(roleOf);
  return candidates.slice(0, place).find(isHeader) ?? best;
}

/** The names of the columns of a table that has no header. */
export function numberedColumns(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `column ${index + 1}`);
}

function isTotal(cells: readonly unknown[]): boolean {
  const first = cells.findIndex((cell) => cellText(cell) !== "");
  if (!TOTAL.test(cellText(cells[first]))) return false;
  const rest = cells.slice(first + 1).filter((cell) => cellText(cell) !== "");
  return rest.length > 0 && rest.every(isCount);
}

/** Drops empty rows, repeats of the header, units below it, and a last row of totals. */
export async function* dataRows(
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
  header: string[],
  name: string,
  options: ReadOptions,
): AsyncGenerator<Row[]> {
  let total: Row | undefined;
  let isFirst = true;
  const isFiller = (cell: unknown): boolean =>
    isFirst ? FILLER.test(cellText(cell)) : cellText(cell) === "";
  for await (const batch of batches) {
    const rows: Row[] = [];
    for (const row of batch) {
      const cells = row.values as unknown[];
      if (header.length > 1 && cells.every(isFiller)) continue;
      if (header.length > 1 && header.every((column, index) => column === cellText(cells[index]))) continue;
      isFirst = false;
      if (total) rows.push(total);
      total = isTotal(cells) ? row : undefined;
      if (!total) rows.push(row);
    }
    yield rows;
  }
  if (total) options.reporter?.note(`${name}: left out the last row, which holds totals.`);
}
