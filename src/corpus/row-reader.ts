import type { Column } from "./columns/column.js";
import type { Layout } from "./columns/layout.js";
import { mayBeFeeling, type VoteColumns } from "./columns/votes.js";
import type { Document } from "./document.js";
import { RowError, shown } from "./faults.js";
import type { Row } from "./formats/rows.js";
import { checkFields, type Fields, isPresent, isRecord } from "./validate.js";
import type { Conventions } from "./values/conventions.js";
import { parseCount } from "./values/counts.js";
import { type LabelSpellings, splitLabels } from "./values/labels.js";
import { parseCell, type Reaction, reactionList } from "./values/reactions.js";
import { parseTime } from "./values/times.js";

const NOTHING = /^\s*([-–—]\s*)?$/;
const UNKNOWN = /^\s*(#?n\/?a|nan|nat|null|none|\\n)\s*$/i;
const ROUNDED_ID = /^\d[.,]\d+E\+?\d\d$/i;

function isMissing(value: unknown): boolean {
  return !isPresent(value) || (typeof value === "string" && (NOTHING.test(value) || UNKNOWN.test(value)));
}

/** Makes a document of each row, given the columns and the file's way of writing values. */
export class RowReader {
  /** The first date that was left out as unclear, in a read that does not need dates. */
  unclearDate: { place: number; value: unknown } | undefined;
  readonly #conventions: Conventions;
  readonly #spellings: LabelSpellings;
  readonly #isSupervised: boolean;

  constructor(conventions: Conventions, spellings: LabelSpellings, isSupervised: boolean) {
    this.#conventions = conventions;
    this.#spellings = spellings;
    this.#isSupervised = isSupervised;
  }

  read(row: Row, layout: Layout, rowNumber: number): Document {
    const fields: Fields = {
      id: layout.id && this.#id(layout.id.read(row)),
      time: layout.time && this.#time(row, layout.time, layout),
      title: layout.title && textOf(row, layout.title),
      text: layout.text.length === 1 ? textOf(row, layout.text[0]) : joinedText(row, layout.text),
      author: layout.author && nameOf(layout.author.read(row)),
      audience: layout.audience && nameOf(layout.audience.read(row)),
      link: layout.link && linkOf(layout.link.read(row)),
      label: layout.label && this.#label(layout.label.read(row)),
      labels: layout.labels && this.#labels(layout.labels.read(row)),
      votes: undefined,
      columns: layout.kept?.(row),
    };
    // Platforms fill a missing title with the text itself.
    if (layout.known && fields.title === fields.text) fields.title = undefined;
    if (layout.votes) this.#addVotes(fields, row, layout.votes);
    return checkFields(fields, rowNumber);
  }

  #id(id: unknown): unknown {
    if (!this.#isSupervised || typeof id !== "string" || !ROUNDED_ID.test(id)) return id;
    throw new RowError(
      `a spreadsheet has rounded the id to ${shown(id)}. Export ids as text, or number the rows with --id none.`,
    );
  }

  #time(row: Row, date: Column, { clock, known }: Layout): string | undefined {
    const day = date.read(row);
    if (!isPresent(day)) return undefined;
    const hour = clock?.read(row);
    const value = isPresent(hour) ? `${String(day).replace(/[T ]\d\d?:.*/, "")} ${hour}` : day;
    const time = parseTime(value, this.#conventions.dateOrder);
    if (time && known?.utcOffset && /T[\d:.]+$/.test(time)) return time + known.utcOffset;
    if (time !== undefined || isMissing(day)) return time;
    if (this.#isSupervised) {
      const order = this.#conventions.dateOrder;
      const hint = order ? ` with the ${order === "dmy" ? "day" : "month"} first, as in the other rows` : "";
      throw new RowError(
        `${shown(value)} is not a date${hint}. Write it like 2024-03-31 18:05, or ignore dates with --time none.`,
      );
    }
    this.unclearDate ??= { place: row.place, value };
    return undefined;
  }

  #addVotes(fields: Fields, row: Row, columns: VoteColumns): void {
    const counts = "each" in columns ? countsInColumns(row, columns.each) : countsInOne(row, columns.all);
    // Validation refuses by name what is not a list of counts.
    if (!Array.isArray(counts)) fields.votes = counts.value;
    if (!Array.isArray(counts) || counts.every(([, count]) => isMissing(count))) return;
    const votes: Record<string, unknown> = {};
    const blank: string[] = [];
    for (const [spelling, count] of counts) {
      if (count === undefined) continue;
      const label = this.#spellings.usual(spelling);
      if (Object.hasOwn(votes, label)) {
        throw new RowError("two of the votes are for one label, spelled in two ways. Merge them.");
      }
      if (!isPresent(count)) blank.push(label);
      // Assigning to this one name would set the object's prototype instead.
      if (label === "__proto__") Object.defineProperty(votes, label, { enumerable: true, writable: true });
      votes[label] = this.#count(count);
    }
    fields.votes = votes;
    if (blank.length > 0) fields.blankVotes = blank;
  }

  /** What is not a number comes back as it was, for validation to refuse by name. */
  #count(value: unknown): unknown {
    if (typeof value === "boolean") return Number(value);
    if (typeof value !== "string") return value ?? 0;
    const count = parseCount(value, this.#conventions.decimalMark ?? ".");
    if (!Number.isNaN(count)) return count;
    return NOTHING.test(value) ? 0 : value;
  }

  #label(label: unknown): unknown {
    return typeof label === "string" ? this.#spellings.usual(label) : label;
  }

  #labels(cell: unknown): unknown {
    if (!isPresent(cell)) return undefined;
    const labels = typeof cell === "object" ? cell : splitLabels(String(cell));
    return Array.isArray(labels) ? labels.map((label) => this.#label(label)) : labels;
  }
}

function countsInColumns(row: Row, columns: [string, Column][]): Reaction[] {
  return columns.map(([label, { index, read }]) => [
    label,
    index === undefined ? read(row) : (row.errors?.get(index) ?? read(row) ?? null),
  ]);
}

function countsInOne(row: Row, { key, index, read }: Column): Reaction[] | { value: unknown } {
  const value = parseCell(row.errors?.get(index ?? -1) ?? read(row));
  if (!isRecord(value)) return isMissing(value) ? [] : (reactionList(value) ?? { value });
  const counts = Object.entries(value);
  return key === "votes" ? counts : counts.filter(([label]) => mayBeFeeling(label));
}

/** A post that is only a picture is still a row. In a sheet, a headline such as 1984 is stored as a number. */
function textOf(row: Row, column: Column): unknown {
  const value = column.read(row) ?? "";
  return Array.isArray(row.values) ? String(value) : value;
}

function joinedText(row: Row, columns: Column[]): unknown {
  const parts = columns.map((column) => textOf(row, column)).filter(isPresent);
  return parts.find((part) => typeof part !== "string") ?? parts.join("\n");
}

function linkOf(value: unknown): string | undefined {
  return typeof value === "string" && !isMissing(value) ? value : undefined;
}

function nameOf(value: unknown): unknown {
  return Array.isArray(value) ? value.filter((name) => typeof name === "string").join(", ") : value;
}
