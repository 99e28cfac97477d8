import { InputError } from "../base/errors.js";

/** A fault in one row. Whoever knows where the row came from restates it with `at`. */
export class RowError extends InputError {}

/** A workbook whose sheet must be chosen among `sheets`. */
export class SheetError extends InputError {
  readonly sheets: string[];

  constructor(message: string, sheets: string[]) {
    super(message);
    this.sheets = sheets;
  }
}

/** Puts a place, such as `posts.csv, line 7`, before a row's fault. Other errors pass through. */
export function at(place: string, error: unknown): unknown {
  return error instanceof RowError ? new InputError(`${place}: ${error.message}`) : error;
}

/** Text from a file as a message may show it: on one line, with no character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, " ");
}

/** A user's value, short enough for a message. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return `"${printable(value.length > 40 ? `${value.slice(0, 40)}…` : value)}"`;
}

/** Names from a file, such as its columns, as a message may show them. */
export function listed(names: string[], longest: number = 40): string {
  const first = names
    .slice(0, 24)
    .map((name) => printable(name.length > longest ? `${name.slice(0, longest)}…` : name));
  return first.join(", ") + (names.length > first.length ? ` and ${names.length - first.length} more` : "");
}

export function notATable(name: string): InputError {
  return new InputError(
    `${name}: this is not a table or text. Save it as CSV, xlsx, JSON Lines or text, or unpack it.`,
  );
}
