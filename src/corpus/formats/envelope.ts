/** Tells whether a JSON object is a row or an envelope around rows, and where in it they are. */
import { Schema } from "../columns/column.js";
import { isNamedLike, isSidePart, NO_COLUMN, rankOf } from "../columns/names.js";
import { childOf, valueAt } from "../columns/path.js";
import { recogniseColumns } from "../exports/columns.js";
import { KNOWN_EXPORTS, type KnownExport } from "../exports/known.js";
import { listed, RowError, shown } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { isRecord } from "../validate.js";
import { isRichText } from "../values/markup.js";

/** The keys from an envelope to its rows, which are a list or an object keyed by id. */
export type RowPath = string[];

export interface RowChoice {
  path: RowPath;
  /** Other lists of texts. Undefined when the path is certain, so that no other matters. */
  leftOut?: RowPath[];
}

/** As a step of a path: every item of a list, or every key of an object. */
export const EVERY = "*";

const USUAL_KEY =
  /^(data|rows|items|list|records|results?|hits|documents|posts|articles|entries|texts|tweets)$/i;
const SAMPLE_ITEMS = 50;
const DEEPEST_ROWS = 6;
const DEEPEST_TEXT = 4;
/** Beside rows, these describe the whole file as often as they belong to a post. */
const HEADING = /title|description|summary/i;
const STATUS = /^(ok|success(ful)?|done|成功)\W?$/i;

function membersOf(value: unknown): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [];
  const keys = Object.keys(Array.isArray(value) ? value.slice(0, SAMPLE_ITEMS) : value);
  return keys.slice(0, 4 * SAMPLE_ITEMS).map((key) => [key, childOf(value, key)]);
}

/** The keys and values of the texts in an object and the objects inside it. */
function textsIn(value: unknown, depth: number = 0): [string, unknown][] {
  if (!isRecord(value) || depth > DEEPEST_TEXT) return [];
  return membersOf(value).flatMap(([key, inner]) => {
    // A list of objects under `messages` is more likely to be rows than the pieces of one text.
    const isText = typeof inner === "string" || (isRichText(inner) && (key === "text" || !key.endsWith("s")));
    if (isText) return rankOf(key, "text") >= 0 || isNamedLike(key, "title") ? [[key, inner]] : [];
    return isSidePart(key) ? [] : textsIn(inner, depth + 1);
  });
}

function askedTexts(value: unknown, { text = [] }: ReadOptions): unknown[] {
  return [text].flat().flatMap((path) => childOf(value, path) ?? valueAt(value, path) ?? []);
}

export function holdsText(value: unknown, options: ReadOptions): boolean {
  return askedTexts(value, options).length > 0 || textsIn(value).length > 0;
}

/** An API's `"message": "ok"` is no text. */
function isStatus(text: unknown): boolean {
  return typeof text === "string" && STATUS.test(text);
}

function isKeyedById(value: unknown, options: ReadOptions): boolean {
  const members = isRecord(value) ? membersOf(value) : [];
  const areIds = members.length > 0 && members.every(([key]) => /\d/.test(key) && !isNamedLike(key, "text"));
  if (areIds && members.every(([, inner]) => typeof inner === "string" && /\s|\P{ASCII}/u.test(inner)))
    return true;
  if (!members.every(([, inner]) => isRecord(inner))) return false;
  const texts = members.filter(([, inner]) => holdsText(inner, options)).length;
  return areIds ? texts > 0 : members.length > 2 && 2 * texts > members.length;
}

/** The paths to every list of texts in a value. */
export function listsOfTexts(value: unknown, options: ReadOptions, path: RowPath = []): RowPath[] {
  const members = path.length > DEEPEST_ROWS ? [] : membersOf(value);
  if (!Array.isArray(value)) {
    if (isKeyedById(value, options)) return [path];
    return members.flatMap(([key, inner]) => listsOfTexts(inner, options, [...path, key]));
  }
  if (members.some(([, item]) => holdsText(item, options))) return [path];
  const inner = members.flatMap(([, item]) => listsOfTexts(item, options, [...path, EVERY]));
  return [...new Map(inner.map((found) => [found.join("."), found])).values()];
}

function valuesAt(value: unknown, path: RowPath): unknown[] {
  return path.reduce<unknown[]>(
    (values, step) =>
      values.flatMap((outer) =>
        step === EVERY ? membersOf(outer).map(([, item]) => item) : [childOf(outer, step)],
      ),
    [value],
  );
}

function areRowsOf(exports: KnownExport[], items: unknown[]): boolean {
  const rows = items.filter(isRecord).slice(0, SAMPLE_ITEMS);
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const schema = new Schema(
    keys,
    rows.map((values) => ({ place: 0, values })),
    false,
  );
  return rows.length > 0 && recogniseColumns(schema, exports) !== undefined;
}

function knownPath(value: unknown): RowPath | undefined {
  return KNOWN_EXPORTS.flatMap((known) =>
    (known.rows ?? [])
      .map((path) => path.split("."))
      .filter((path) => areRowsOf([known], valuesAt(value, path).filter(Array.isArray).flat())),
  )[0];
}

export function showPaths(paths: RowPath[]): string {
  return listed(paths.map((path) => path.join(".") || "."));
}

function askedPath(value: unknown, rows: string, options: ReadOptions): RowPath {
  const path = rows.split(".").filter(Boolean);
  const isRows = (found: unknown): boolean =>
    Array.isArray(found) ||
    isKeyedById(found, options) ||
    (isRecord(found) && Object.values(found).every(isRecord));
  if (valuesAt(value, path).some(isRows)) return path;
  const lists = showPaths(listsOfTexts(value, options));
  throw new RowError(`there is no list at ${shown(rows)} for --rows.${lists && ` Choose among ${lists}.`}`);
}

function isUsual(path: RowPath): boolean {
  return USUAL_KEY.test(path.at(-1) ?? "data");
}

/** A list of bare strings, an empty one, or one whose text has an unusual name. */
function listWithoutTexts(value: Record<string, unknown>): RowChoice | undefined {
  const members = membersOf(value);
  const list = members.find(
    ([key, inner]) => Array.isArray(inner) && (members.length === 1 || isUsual([key])),
  );
  return list && { path: [list[0]] };
}

/** A data frame written column by column. Read as one row, its texts would be joined as the pieces of one. */
function isByColumns(value: Record<string, unknown>): boolean {
  const lengths = Object.values(value).map((inner) =>
    Array.isArray(inner) || (isRecord(inner) && /^\d+$/.test(Object.keys(inner)[0]))
      ? Object.keys(inner).length
      : 0,
  );
  const hasTexts = Object.entries(value).some(
    ([key, inner]) =>
      isNamedLike(key, "text") && !key.endsWith("s") && membersOf(inner).every(([, item]) => !isRecord(item)),
  );
  return hasTexts && lengths.every((length) => length > 1 && length === lengths[0]);
}

/**
 * Where the rows are, or nothing when the value is a row itself.
 * `mayBeWholeFile` is false for a line of JSON Lines and for an item of a list.
 */
export function findRows(
  value: Record<string, unknown>,
  options: ReadOptions,
  mayBeWholeFile: boolean,
): RowChoice | undefined {
  if (options.rows === NO_COLUMN) return undefined;
  if (options.rows !== undefined) return { path: askedPath(value, options.rows, options) };
  if (isByColumns(value)) {
    throw new RowError(
      'this is a list for each column. Write an object for each row, as orient="records" does in pandas.',
    );
  }
  if (value.text !== undefined) return undefined;
  const path = knownPath(value);
  if (path) return { path };
  if (areRowsOf(KNOWN_EXPORTS, [value])) return undefined;

  const all = listsOfTexts(value, options);
  const main = all.filter((found) => !found.some(isSidePart));
  const isKeyed = mayBeWholeFile && main.some((found) => isRecord(valuesAt(value, found)[0]));
  // The texts inside an object keyed by id are those of its rows.
  const ownTexts = textsIn(value, isKeyed ? DEEPEST_TEXT : 0).filter(([, text]) => !isStatus(text));
  const isPost = ownTexts.some(([key]) => !HEADING.test(key)) || askedTexts(value, options).length > 0;
  const usual = main.find((found) => isUsual(found) && (!isPost || found.length === 1));
  if (usual) return { path: usual, leftOut: main.filter((found) => found !== usual) };
  if (isPost || (ownTexts.length > 0 && !(mayBeWholeFile && main.length > 0))) return undefined;
  if (all.length === 0 && holdsText(value, options)) return undefined;
  const lists = main.length > 0 || !mayBeWholeFile ? main : all;
  if (lists.length > 1)
    throw new RowError(`several lists hold texts: ${showPaths(lists)}. Choose with --rows.`);
  return lists.length === 1 ? { path: lists[0], leftOut: [] } : listWithoutTexts(value);
}
