/** JSON Lines, a JSON list, objects one after another, and the rows inside any envelope, all as they arrive. */
import { InputError, messageOf } from "../../base/errors.js";
import { isSidePart, rankOf } from "../columns/names.js";
import { childOf } from "../columns/path.js";
import { parseExactJson } from "../exact-json.js";
import { at, printable, shown } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { type Lines, LONGEST_ROW } from "../source.js";
import { isRecord } from "../validate.js";
import {
  EVERY,
  findRows,
  holdsText,
  listsOfTexts,
  type RowChoice,
  type RowPath,
  showPaths,
} from "./envelope.js";
import { closePrefix, ValueScanner } from "./json-scan.js";
import { rowsOfLines } from "./plain.js";
import { BATCH_ROWS, type Row } from "./rows.js";

/** An object or list on the way from an envelope to its rows. */
interface Container {
  isList: boolean;
  /** The key or index of the member being read. Undefined while an object's next key is awaited. */
  key: string | undefined;
  count: number;
  /** What is known of it: the part that was sampled, and the small members passed since. */
  known: unknown;
}

/** A value whose end has not come yet. */
interface Pending {
  scanner: ValueScanner;
  line: number;
  /** Undefined for a long value that is being skipped. */
  text: string | undefined;
}

const MOST_ENVELOPE_FIELDS = 100;

/**
 * Holds one value at a time. A value at the top that proves to be an envelope, whole or by its first 8 MB,
 * is read again from its start, this time stepping into it along the path to its rows.
 */
class JsonReader {
  readonly #name: string;
  readonly #options: ReadOptions;
  readonly #containers: Container[] = [];
  readonly #warned = new Set<string>();
  #line = 1;
  #isInList = false;
  #pending: Pending | undefined;
  #choice: RowChoice | undefined;
  /** Once a value at the top has been a row, the later ones are not searched. */
  #hasPlainRows = false;
  /** The file's only value so far, if that is a row. */
  #soleRow: unknown;

  constructor(name: string, options: ReadOptions) {
    this.#name = name;
    this.#options = options;
  }

  readLine(json: string, line: number, rows: Row[]): void {
    this.#takeTopValue(json, this.#parse(json, line), line, false, rows);
  }

  read(piece: string, rows: Row[]): void {
    let index = 0;
    while (index < piece.length) {
      if (!this.#pending && !this.#startsValue(piece[index])) {
        index++;
        continue;
      }
      this.#pending ??= { scanner: new ValueScanner(piece[index]), line: this.#line, text: "" };
      const pending = this.#pending;
      const end = pending.scanner.endIn(piece, index);
      if (pending.text !== undefined) pending.text += piece.slice(index, end < 0 ? undefined : end);
      if (end < 0) break;
      [this.#pending, this.#line, index] = [undefined, pending.line + pending.scanner.lineEnds, end];
      this.#take(pending, rows);
    }
    if (this.#pending?.text && this.#pending.text.length > LONGEST_ROW) {
      this.#takeLongValue(this.#pending, this.#pending.text, rows);
    }
  }

  finish(): void {
    this.#warnOfLeftOut(listsOfTexts(this.#soleRow, this.#options).filter(([key]) => key !== "text"));
    if (!this.#pending && !this.#isInList && this.#containers.length === 0) return;
    throw this.#error(
      this.#pending?.line ?? this.#line,
      "the JSON is never closed. Add the missing quote or bracket, or get a whole copy.",
    );
  }

  get #isAtRows(): boolean {
    return this.#containers.length - 1 === this.#choice?.path.length;
  }

  /** Takes a character between values. True when it starts one that is to be held. */
  #startsValue(character: string): boolean {
    if (character === "\n") this.#line++;
    if (" \t\r\n,;".includes(character)) return false;
    const container = this.#containers.at(-1);
    if (!container) {
      if (character === "{" || character === '"') return true;
      if (character !== (this.#isInList ? "]" : "[")) throw this.#unexpected(character);
      this.#isInList = !this.#isInList;
    } else if (character === "]" || character === "}") {
      if (container.isList !== (character === "]")) throw this.#unexpected(character);
      this.#containers.pop();
      this.#nextMember();
    } else if (character !== ":") {
      const step = this.#choice?.path[this.#containers.length - 1];
      const isOnPath = container.key !== undefined && (step === EVERY || step === container.key);
      if (!isOnPath || (character !== "[" && character !== "{")) return true;
      this.#enter(character === "[", childOf(container.known, container.key ?? ""));
    }
    return false;
  }

  #enter(isList: boolean, known: unknown): void {
    this.#containers.push({ isList, key: isList ? "0" : undefined, count: 0, known: known ?? {} });
  }

  #nextMember(): void {
    const container = this.#containers.at(-1);
    if (!container) return;
    container.count++;
    container.key = container.isList ? String(container.count) : undefined;
  }

  #take({ text, line }: Pending, rows: Row[]): void {
    const container = this.#containers.at(-1);
    const value = text === undefined ? undefined : this.#parse(text, line);
    if (!container) this.#takeTopValue(text ?? "", value, line, !this.#isInList, rows);
    else if (container.key === undefined) container.key = String(value);
    else {
      if (this.#isAtRows) rows.push(this.#envelopeRow(value, line, container));
      else if (text !== undefined) this.#takeSibling(value, container);
      this.#nextMember();
    }
  }

  #takeTopValue(json: string, value: unknown, line: number, mayBeWholeFile: boolean, rows: Row[]): void {
    this.#soleRow = undefined;
    if (!this.#hasPlainRows && isRecord(value)) {
      if (this.#opensEnvelope(json, value, line, mayBeWholeFile, rows)) return;
      if (mayBeWholeFile && this.#options.rows === undefined) this.#soleRow = value;
      this.#hasPlainRows = !this.#choice && holdsText(value, this.#options);
    }
    rows.push({ place: line, values: this.#fieldsOf(value, line) });
  }

  #opensEnvelope(
    json: string,
    sample: Record<string, unknown>,
    line: number,
    mayBeWholeFile: boolean,
    rows: Row[],
  ): boolean {
    // Later pages of an API's answer are like the first, and the last may have no rows at all.
    const [step] = this.#choice?.path ?? [];
    const isLaterPage = this.#choice && (!step || step in sample || !holdsText(sample, this.#options));
    try {
      const choice = isLaterPage ? this.#choice : findRows(sample, this.#options, mayBeWholeFile);
      if (!choice) return false;
      this.#choice = choice;
    } catch (error) {
      throw at(`${this.#name}, line ${line}`, error);
    }
    this.#warnOfLeftOut(this.#choice.leftOut ?? []);
    [this.#pending, this.#line] = [undefined, line];
    this.#enter(false, sample);
    this.read(json.slice(json.indexOf("{") + 1), rows);
    return true;
  }

  #takeLongValue(pending: Pending, prefix: string, rows: Row[]): void {
    const container = this.#containers.at(-1);
    const sample = this.#isAtRows ? undefined : this.#parse(closePrefix(prefix), pending.line);
    if (container?.key !== undefined && !this.#isAtRows) {
      this.#takeSibling(sample, container);
      pending.text = undefined;
    } else if (
      container ||
      !isRecord(sample) ||
      !this.#opensEnvelope(prefix, sample, pending.line, true, rows)
    ) {
      throw this.#error(
        pending.line,
        "this value is past the limit of 1 MB for one text, and no list of rows starts in its first 8 MB. Split it.",
      );
    }
  }

  /** A member beside the rows may name their channel, or be a second list of texts. */
  #takeSibling(value: unknown, { key = "", count, known }: Container): void {
    if (count >= MOST_ENVELOPE_FIELDS || !isRecord(known)) return;
    Object.defineProperty(known, key, { value, configurable: true });
    if (!this.#choice?.leftOut) return;
    const path = [...this.#choice.path.slice(0, this.#containers.length - 1), key];
    this.#warnOfLeftOut(listsOfTexts(value, this.#options, path).filter((list) => !list.some(isSidePart)));
  }

  #warnOfLeftOut(lists: RowPath[]): void {
    for (const list of lists.map((path) => showPaths([path]))) {
      if (this.#warned.has(list)) continue;
      this.#warned.add(list);
      this.#options.reporter?.warn(`${this.#name}: left out the texts under ${list}. Choose with --rows.`);
    }
  }

  #envelopeRow(value: unknown, place: number, { isList, key }: Container): Row {
    const fields = this.#fieldsOf(value, place);
    const needsId = !isList && !Object.keys(fields).some((name) => rankOf(name, "id") === 0);
    const envelope = this.#containers.slice(0, -1).findLast((container) => !container.isList)?.known;
    return { place, values: needsId ? { id: key, ...fields } : fields, envelope };
  }

  #fieldsOf(value: unknown, line: number): Record<string, unknown> {
    if (isRecord(value)) return value;
    if (typeof value === "string") return { text: value };
    throw this.#error(line, `a row must be an object with "text", not ${shown(value)}.`);
  }

  #parse(json: string, line: number): unknown {
    try {
      return parseExactJson(json);
    } catch (error) {
      // The parser's own words, without the excerpt that it quotes after them.
      const cause = messageOf(error).replace(/ in JSON at .*|, (\.\.\.)?".*/s, "");
      const position = Number(/ at position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
      throw this.#error(
        line + json.slice(0, position).split("\n").length - 1,
        `not valid JSON (${printable(cause.slice(0, 80))}). Correct or remove the row.`,
      );
    }
  }

  #unexpected(character: string): InputError {
    return this.#error(this.#line, `expected a JSON object with "text", but found ${shown(character)}.`);
  }

  #error(line: number, cause: string): InputError {
    return new InputError(`${this.#name}, line ${line}: ${cause}`);
  }
}

export function jsonLinesRows(
  batches: AsyncIterable<Lines>,
  name: string,
  options: ReadOptions = {},
): AsyncGenerator<Row[]> {
  const reader = new JsonReader(name, options);
  return rowsOfLines(batches, (line, place, rows) => reader.readLine(line, place, rows));
}

/** `skip` is how many characters come before the JSON. */
export async function* jsonRows(
  pieces: AsyncIterable<string>,
  name: string,
  options: ReadOptions = {},
  skip: number = 0,
): AsyncGenerator<Row[]> {
  const reader = new JsonReader(name, options);
  for await (const piece of pieces) {
    const rows: Row[] = [];
    reader.read(piece.slice(skip), rows);
    skip = Math.max(0, skip - piece.length);
    // Stepping into an envelope gives many rows at once, and callers size their work by the batch.
    for (let start = 0; start < rows.length; start += BATCH_ROWS) yield rows.slice(start, start + BATCH_ROWS);
  }
  reader.finish();
}
