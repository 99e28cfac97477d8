/** The one check that every document passes, whether it came from a file, the library or HTTP. */
import { LIMITS } from "../base/limits.js";
import { type Document, type DocumentInput, timestampOf } from "./document.js";
import { at, RowError, shown } from "./faults.js";

export type Fields = { [Field in keyof Document]?: unknown };

const ISO_TIME = /^(\d{4}-\d\d-(\d\d))(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null && value !== "";
}

export function isIsoTime(time: string): boolean {
  const match = ISO_TIME.exec(time);
  if (!match || Number.isNaN(timestampOf(time))) return false;
  // Date.parse rolls 30 February over into March.
  return match[2] < "29" || new Date(match[1]).getUTCDate() === Number(match[2]);
}

function checkText(field: string, value: unknown): string {
  if (typeof value !== "string") throw new RowError(`"${field}" must be a string, but is ${shown(value)}.`);
  // No UTF-16 unit takes more than three bytes, so most texts need no measuring.
  if (value.length * 3 > LIMITS.textBytes && Buffer.byteLength(value) > LIMITS.textBytes) {
    throw new RowError(`"${field}" is past the limit of 1 MB for one text. Shorten or split it.`);
  }
  return value;
}

/** Ids, authors and labels are names, even where they are written as numbers. */
function checkName(field: string, value: unknown): string {
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (typeof value !== "number") return checkText(field, value);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw new RowError(`"${field}" is ${value}, a number that has lost digits. Write it as a string.`);
}

function checkTime(value: unknown): string {
  if (typeof value === "string" && isIsoTime(value)) return value;
  throw new RowError(`"time" is ${shown(value)}, not an ISO 8601 time. Write it like 2024-03-31T18:05:00Z.`);
}

function checkVotes(votes: unknown): Record<string, number> {
  if (!isRecord(votes)) {
    throw new RowError(`"votes" must map labels to counts, like {"sad": 3}, but is ${shown(votes)}.`);
  }
  const labels = Object.keys(votes);
  checkLabelCount(labels.length);
  for (const label of labels) {
    const count = votes[label];
    if (typeof count === "number" && count >= 0 && count <= Number.MAX_SAFE_INTEGER) continue;
    const cause = typeof count === "number" && count < 0 ? "cannot be negative" : "must be a count";
    throw new RowError(`the votes for ${shown(label)} ${cause}, but are ${shown(count)}. Correct the row.`);
  }
  return votes as Record<string, number>;
}

function checkLabels(labels: unknown): string[] {
  if (!Array.isArray(labels)) {
    throw new RowError(`"labels" must be a list, like ["joy", "fear"], but is ${shown(labels)}.`);
  }
  const distinct = new Set(labels.filter(isPresent).map((label) => checkName("labels", label)));
  checkLabelCount(distinct.size);
  return [...distinct];
}

function checkLabelCount(count: number): void {
  if (count > LIMITS.labels) {
    throw new RowError(`${count} labels is past the limit of ${LIMITS.labels}. Merge or drop the rare ones.`);
  }
}

/** Throws a `RowError`, for callers that can name the place better than by its row number. */
export function checkFields(fields: Fields, rowNumber: number): Document {
  const { id, time, title, text, author, audience, link, votes, blankVotes, label, labels } = fields;
  if (text === undefined && title === undefined)
    throw new RowError('there is no "text". Every row needs one.');
  const document: Document = {
    id: isPresent(id) ? checkName("id", id) : String(rowNumber),
    text: checkText("text", text ?? ""),
  };
  if (!isPresent(id) || fields.generatedId === true) document.generatedId = true;
  if (isPresent(time)) document.time = checkTime(time);
  if (isPresent(title)) document.title = checkText("title", title);
  if (isPresent(author)) document.author = checkName("author", author);
  if (isPresent(audience)) document.audience = checkName("audience", audience);
  if (isPresent(link)) document.link = checkText("link", link);
  if (isPresent(votes)) document.votes = checkVotes(votes);
  if (document.votes && isPresent(blankVotes)) document.blankVotes = checkLabels(blankVotes);
  if (isPresent(label)) document.label = checkName("label", label);
  if (isPresent(labels)) document.labels = checkLabels(labels);
  if (isRecord(fields.columns)) document.columns = fields.columns;
  return document;
}

/** Checks a caller's document and gives it an id. `rowNumber` is counted from 1. */
export function toDocument(input: DocumentInput, rowNumber: number): Document {
  try {
    if (typeof input === "string") return checkFields({ text: input }, rowNumber);
    if (isRecord(input)) return checkFields(input, rowNumber);
    throw new RowError(`expected a string or an object with "text", but got ${shown(input)}.`);
  } catch (error) {
    throw at(`Row ${rowNumber}`, error);
  }
}
