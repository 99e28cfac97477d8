/** Keeps the rows that a model has learned from out of its scores. */
import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";

export interface SeenOptions {
  /** Also score the rows that the model, or a built-in behind it, learned from. That flatters it. @default false */
  includeSeen?: boolean;
}

/** Counts the seen rows among those that it is shown, and says which to score. */
export class SeenRows {
  /** How many were seen, whether or not they are scored. */
  count = 0;
  #rows = 0;
  #firstId = "";
  readonly #includeSeen: boolean;

  constructor({ includeSeen = false }: SeenOptions) {
    this.#includeSeen = includeSeen;
  }

  select<Row extends Document>(rows: readonly Row[], isSeen: (row: Row) => boolean): Row[] {
    this.#rows += rows.length;
    return rows.filter((row) => {
      if (!isSeen(row)) return true;
      if (this.count++ === 0) this.#firstId = row.id;
      return this.#includeSeen;
    });
  }

  /** Says how many there were, and refuses if no other is left. `who` is the subject of "learned from". */
  tell(reporter: Reporter, who: string, remedy: string = "Test on newer rows"): void {
    const { count } = this;
    if (count === 0) return;
    if (count === this.#rows && !this.#includeSeen) {
      const rows = count === 1 ? "the only row" : `all ${counted(count, "row")}`;
      throw new InputError(
        `Nothing is left to score: ${who} learned from ${rows}.\n${remedy}, or give --include-seen for a score that flatters.`,
      );
    }
    const rows = `${counted(count, "row")} that ${who} learned from, first row ${this.#firstId}`;
    reporter.warn(
      this.#includeSeen
        ? `The scores include ${rows}. That flatters them.`
        : `Left out ${rows}. --include-seen scores them too.`,
    );
  }
}
