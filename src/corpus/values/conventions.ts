/** 03/04/2024 and 1.234 each read two ways. Other values in the same file usually show which is meant. */
import type { Layout } from "../columns/layout.js";
import { at, RowError, shown } from "../faults.js";
import type { Row } from "../formats/rows.js";
import type { ReadOptions } from "../options.js";
import { isRecord } from "../validate.js";
import { type DecimalMark, decimalMarkOf } from "./counts.js";
import { type DateOrder, dateOrderOf } from "./times.js";

interface AmbiguousValue {
  place: number;
  text: string;
}

export class Conventions {
  dateOrder: DateOrder | undefined;
  decimalMark: DecimalMark | undefined;
  #ambiguousDate: AmbiguousValue | undefined;
  #ambiguousCount: AmbiguousValue | undefined;
  #hasBareCounts = false;

  constructor({ dateOrder, decimalMark }: ReadOptions) {
    this.dateOrder = dateOrder;
    this.decimalMark = decimalMark;
  }

  /** Whether a row seen so far must wait for later ones to be understood. */
  get isAmbiguous(): boolean {
    return Boolean((this.#ambiguousDate && !this.dateOrder) || (this.#ambiguousCount && !this.decimalMark));
  }

  observe(rows: Row[], { known, time, votes }: Layout): void {
    for (const row of rows) {
      if (time && !this.dateOrder) this.#observeDate(time.read(row), row.place);
      if (!votes || this.decimalMark) continue;
      if ("each" in votes)
        for (const [, column] of votes.each) this.#observeCount(column.read(row), row.place);
      else if (votes.all.samples.length > 0) {
        const all = votes.all.read(row);
        if (isRecord(all)) for (const label in all) this.#observeCount(all[label], row.place);
      }
    }
    if (this.#ambiguousDate) this.dateOrder ??= known?.dateOrder;
  }

  #observeDate(text: unknown, place: number): void {
    if (typeof text !== "string") return;
    const order = dateOrderOf(text.trim());
    if (order === "either") this.#ambiguousDate ??= { place, text };
    else this.dateOrder = order;
  }

  #observeCount(text: unknown, place: number): void {
    const mark = typeof text === "string" ? decimalMarkOf(text) : undefined;
    if (mark === "either") this.#ambiguousCount ??= { place, text: String(text) };
    else if (mark) this.decimalMark ??= mark;
    else if (Number(text) > 1) this.#hasBareCounts = true;
  }

  /** At the end of the file: decides what can still be decided, and refuses the rest. */
  settle(delimiter: string | undefined, nameOfPlace: (place: number) => string): void {
    const refuse = ({ place, text }: AmbiguousValue, readings: string, remedy: string): unknown =>
      at(nameOfPlace(place), new RowError(`${shown(text)} could be ${readings}. Say which with ${remedy}.`));
    if (this.#ambiguousDate && !this.dateOrder) {
      throw refuse(this.#ambiguousDate, "day first or month first", "--date-order dmy or --date-order mdy");
    }
    if (!this.#ambiguousCount || this.decimalMark) return;
    // Semicolons separate cells where the comma is the decimal mark. No fraction was seen, so these are counts.
    const hasComma = this.#ambiguousCount.text.includes(",");
    if (delimiter === ";" ? this.#hasBareCounts : hasComma) this.decimalMark = hasComma ? "." : ",";
    else
      throw refuse(
        this.#ambiguousCount,
        "a fraction or thousands",
        '--decimal-mark "." or --decimal-mark ","',
      );
  }
}
