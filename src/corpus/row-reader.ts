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
import { parseTime } from "./values/times.js";

const NOTHING = /^\s*([-–—]\s*)?$/;
const UNKNOWN = /^\s*(#?n\/?a|nan|nat|null|none|\\n)\s*$/i;
const ROUNDED_ID = /^\d[.,]\d+E\+?\d\d$/i;

function isMissing(value: unknown): boolean {
  return !isPresent(value) || (typeof value === "string" && (NOTHING.test(value) || UNKNOWN.test(value)));
}

/** Votes in one cell, as JSON or as Python prints them. Anything else is left for validation to refuse. */
function parseObject(cell: string): unknown {
  try {
    return JSON.parse(cell.includes('"') ? cell : cell.replaceAll("'", '"'));
  } catch {
    return cell;
  }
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
    const { values } = row;
    const fields: Fields = {
      id: layout.id && this.#id(layout.id.read(values)),
      time: layout.time && this.#time(row, layout.time, layout.clock),
      title: layout.title && textOf(values, layout.title),
      text: layout.text.length === 1 ? textOf(values, layout.text[0]) : joinedText(values, layout.text),
      author: layout.author && nameOf(layout.author.read(values)),
      audience: layout.audience && nameOf(layout.audience.read(values)),
      link: layout.link && linkOf(layout.link.read(values)),
      label: layout.label && this.#label(layout.label.read(values)),
      labels: layout.labels && this.#labels(layout.labels.read(values)),
    };
    if (layout.votes) this.#addVotes(fields, values, layout.votes);
    return checkFields(fields, rowNumber);
  }

  #id(id: unknown): unknown {
    if (!this.#isSupervised || typeof id !== "string" || !ROUNDED_ID.test(id)) return id;
    throw new RowError(
      `a spreadsheet has rounded the id to ${shown(id)}. Export ids as text, or number the rows with --id none.`,
    );
  }

  #time({ place, values }: Row, date: Column, clock: Column | undefined): string | undefined {
    const day = date.read(values);
    if (!isPresent(day)) return undefined;
    const hour = clock?.read(values);
    const value = isPresent(hour) ? `${String(day).replace(/[T ]\d\d?:.*/, "")} ${hour}` : day;
    const time = parseTime(value, this.#conventions.dateOrder);
    if (time !== undefined || isMissing(day)) return time;
    if (this.#isSupervised) {
      const order = this.#conventions.dateOrder;
      const hint = order ? ` with the ${order === "dmy" ? "day" : "month"} first, as in the other rows` : "";
      throw new RowError(
        `${shown(value)} is not a date${hint}. Write it like 2024-03-31 18:05, or ignore dates with --time none.`,
      );
    }
    this.unclearDate ??= { place, value };
    return undefined;
  }

  #addVotes(fields: Fields, values: Row["values"], columns: VoteColumns): void {
    let counts: [string, unknown][];
    if ("each" in columns) counts = columns.each.map(([label, column]) => [label, column.read(values)]);
    else {
      const cell = columns.all.read(values);
      const object = typeof cell === "string" ? parseObject(cell) : cell;
      if (!isRecord(object)) {
        fields.votes = object;
        return;
      }
      counts = Object.entries(object);
      if (columns.all.name !== "votes") counts = counts.filter(([label]) => mayBeFeeling(label));
    }
    if (counts.every(([, count]) => isMissing(count))) return;
    if (!Array.isArray(values)) counts = counts.filter(([, count]) => count !== undefined);
    const blank = counts.filter(([, count]) => !isPresent(count));
    if (blank.length > 0) fields.blankVotes = blank.map(([label]) => this.#spellings.usual(label));
    const votes = Object.fromEntries(
      counts.map(([label, count]) => [this.#spellings.usual(label), this.#count(count)]),
    );
    fields.votes = votes;
    if (Object.keys(votes).length === counts.length) return;
    throw new RowError("two of the votes are for one label, spelled in two ways. Merge them.");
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

/** In a sheet, a headline such as 1984 is stored as a number. */
function textOf(values: Row["values"], column: Column): unknown {
  const value = column.read(values);
  return Array.isArray(values) ? String(value ?? "") : value;
}

function joinedText(values: Row["values"], columns: Column[]): unknown {
  const parts = columns.map((column) => textOf(values, column)).filter((part) => part !== undefined);
  if (parts.length === 0) return undefined;
  return (
    parts.find((part) => isPresent(part) && typeof part !== "string") ?? parts.filter(isPresent).join("\n")
  );
}

function linkOf(value: unknown): string | undefined {
  return typeof value === "string" && !isMissing(value) ? value : undefined;
}

function nameOf(value: unknown): unknown {
  return Array.isArray(value) ? value.filter((name) => typeof name === "string").join(", ") : value;
}
