/**
 * Rows as JSON Lines. A row is mostly shares of nine decimals, and the search for each one's shortest digits
 * makes `JSON.stringify` cost a sixth of a forecast. So shares and plain names are written here, and it gets the rest.
 */
import { SHARE_STEPS } from "../models/forecast.js";

const [NEWLINE, QUOTE, COMMA, POINT, ZERO, COLON, BACKSLASH] = Buffer.from('\n",.0:\\');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from("[]{}");
/** `JSON.stringify` gives smaller numbers an exponent. */
const LEAST_PLAIN = 1e-6;
/** Room for a share, or for the punctuation around anything else. */
const SPARE_BYTES = 16;

let bytes: Buffer = Buffer.allocUnsafe(1 << 20);

function reserve(at: number, count: number): void {
  if (at + count + SPARE_BYTES > bytes.length) bytes = Buffer.concat([bytes], 2 * (at + count + SPARE_BYTES));
}

function writeAny(value: unknown, at: number): number {
  const json = JSON.stringify(value) ?? "null";
  reserve(at, 3 * json.length);
  return at + bytes.write(json, at);
}

function writeText(text: string, at: number): number {
  reserve(at, text.length);
  const out = bytes;
  out[at] = QUOTE;
  for (let place = 0; place < text.length; place++) {
    const code = text.charCodeAt(place);
    if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return writeAny(text, at);
    out[at + 1 + place] = code;
  }
  out[at + 1 + text.length] = QUOTE;
  return at + text.length + 2;
}

function writeNumber(value: number, at: number): number {
  let steps = (value * SHARE_STEPS + 0.5) | 0;
  if (!(value >= LEAST_PLAIN && value < 1) || steps / SHARE_STEPS !== value) return writeAny(value, at);
  reserve(at, 0);
  const out = bytes;
  let end = at + 11;
  out[at] = ZERO;
  out[at + 1] = POINT;
  for (let place = end - 1; place > at + 1; place--, steps = (steps / 10) | 0)
    out[place] = ZERO + (steps % 10);
  while (out[end - 1] === ZERO) end--;
  return end;
}

function writeList(list: readonly unknown[], start: number): number {
  let at = start;
  for (let item = 0; item < list.length; item++) {
    bytes[at] = at === start ? OPEN_LIST : COMMA;
    at = write(list[item], at + 1);
  }
  return close(start, at, OPEN_LIST, CLOSE_LIST);
}

function writeObject(object: Record<string, unknown>, start: number): number {
  let at = start;
  for (const key in object) {
    const value = object[key];
    if (value === undefined) continue;
    bytes[at] = at === start ? OPEN_OBJECT : COMMA;
    at = writeText(key, at + 1);
    bytes[at] = COLON;
    at = write(value, at + 1);
  }
  return close(start, at, OPEN_OBJECT, CLOSE_OBJECT);
}

function close(start: number, at: number, opening: number, closing: number): number {
  const last = Math.max(at, start + 1);
  reserve(last, 0);
  bytes[start] = opening;
  bytes[last] = closing;
  return last + 1;
}

/** Writes plain data from `at` on, and returns where it ends. */
function write(value: unknown, at: number): number {
  if (typeof value === "number") return writeNumber(value, at);
  if (typeof value === "string") return writeText(value, at);
  if (typeof value !== "object" || value === null) return writeAny(value, at);
  reserve(at, 0);
  return Array.isArray(value) ? writeList(value, at) : writeObject(value as Record<string, unknown>, at);
}

export function jsonLines(rows: readonly unknown[]): Buffer {
  let at = 0;
  for (const row of rows) {
    at = write(row, at);
    bytes[at++] = NEWLINE;
  }
  // A copy, since a stream may still hold these rows when the next are written.
  return Buffer.from(bytes.subarray(0, at));
}
