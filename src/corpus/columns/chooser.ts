/** Finds the columns for one role: those that an option names, a known export's, or those named like it. */
import { type ExportColumns, recogniseColumns } from "../exports/columns.js";
import { RowError } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { isRecord } from "../validate.js";
import { isRichText } from "../values/markup.js";
import { isClock } from "../values/times.js";
import { type Column, namesOf, noSuchColumn, type Schema } from "./column.js";
import { isSidePart, NO_COLUMN, namedColumns, type Role, rankOf, SUREST_TEXT_RANKS } from "./names.js";
import { holdsCounts } from "./votes.js";

export function holdsClock({ samples }: Column): boolean {
  return samples.length > 0 && samples.every(isClock);
}

/** A name can mislead: `comment` may count comments, and `user` may hold a whole profile. */
function canPlay(column: Column, role: Role): boolean {
  const { key, samples } = column;
  if (role === "time") return !holdsClock(column) && !samples.some(isRecord);
  if (role === "link") return samples.every((value) => typeof value === "string");
  if (role === "audience") {
    const isNumber = holdsCounts(column) && !/^audience$|id$/i.test(key);
    return !isNumber && samples.every((value) => typeof value !== "object");
  }
  if (key === role && role !== "author") return true;
  if (role !== "text" && role !== "title") return !samples.some(isRecord);
  const isCounter = role === "text" && rankOf(key, role) > 0 && holdsCounts(column);
  return !isCounter && samples.every((value) => typeof value !== "object" || isRichText(value));
}

/** Best first, and among equals in the file's order. */
function ranked(columns: Column[], role: Role): Column[] {
  return columns
    .filter((column) => rankOf(column.key, role) >= 0 && canPlay(column, role))
    .sort((one, other) => rankOf(one.key, role) - rankOf(other.key, role));
}

/** The column as it is named from inside the object at `root`, or from the nearest one around that. */
function seenFrom(root: string[], column: Column): Column {
  const steps = column.name.split(".");
  let shared = 0;
  while (shared < steps.length - 1 && steps[shared] === root[shared]) shared++;
  return shared === 0 ? column : { ...column, key: steps.slice(shared).join(".") };
}

function parentOf({ name }: Column): string[] {
  return name.split(".").slice(0, -1);
}

/** The path of the object that holds the post, in rows such as `{"node": {"text": …}}`. */
function findRoot(columns: Column[]): string[] {
  const depthOf = (column: Column): number => parentOf(column).length;
  const leaves = columns
    .filter((column) => !parentOf(column).some(isSidePart))
    .map((column) => seenFrom(parentOf(column), column));
  const texts = ranked(leaves, "text");
  const isSure = ({ key }: Column): boolean => rankOf(key, "text") < SUREST_TEXT_RANKS;
  if (texts.some((column) => depthOf(column) === 0)) return [];
  const found =
    [texts.filter(isSure), ranked(leaves, "title"), texts].find((group) => group.length > 0) ?? [];
  const shallowest = Math.min(...found.map(depthOf));
  const nearest = found.filter((column) => depthOf(column) === shallowest);
  const rivals = nearest.filter(({ key }) => key === nearest[0].key);
  if (shallowest > 0) assertOne("text", rivals);
  return nearest.length > 0 ? parentOf(nearest[0]) : [];
}

/** For roles where a wrong guess would give a wrong result. */
export function assertOne(role: Role, candidates: Column[]): Column[] {
  if (candidates.length <= 1) return candidates;
  throw new RowError(`several columns could be the ${role}: ${namesOf(candidates)}. Choose with --${role}.`);
}

export class ColumnChooser {
  readonly #schema: Schema;
  readonly #options: ReadOptions;
  readonly export: ExportColumns | undefined;
  /** The columns that no option names. */
  readonly free: Column[];

  constructor(schema: Schema, options: ReadOptions) {
    this.#schema = schema;
    this.#options = options;
    this.export = recogniseColumns(schema);
    const taken = [
      ...namedColumns(options).map((name) => schema.find(name)),
      ...(this.export?.ignored ?? []),
    ];
    const free = schema.columns.filter((column) => !taken.includes(column));
    const [text] = this.asked("text") ?? [];
    const root = text ? parentOf(text) : (this.export?.root ?? findRoot(free));
    this.free = free.map((column) => seenFrom(root, column));
  }

  /** The columns that an option names, or undefined when it is not given. */
  asked(role: Role | "votes"): Column[] | undefined {
    const names = [this.#options[role] ?? []].flat();
    if (names.length === 0) return undefined;
    return names.flatMap((name) => {
      const found = this.#schema.find(name);
      if (found || name === NO_COLUMN) return found ?? [];
      throw noSuchColumn(name, this.#schema, role);
    });
  }

  /** Every column whose name fits the role, best first. */
  fitting(role: Role): Column[] {
    return ranked(this.free, role);
  }

  /** The columns that share the surest name for a role. One with values beats one without. */
  best(role: Role): Column[] {
    const fitting = this.fitting(role);
    const tied = fitting.filter(({ key }) => rankOf(key, role) === rankOf(fitting[0].key, role));
    const filled = tied.filter(({ samples }) => samples.length > 0);
    return filled.length > 0 ? filled : tied;
  }

  /** A known export's column, unless the file lacks it and has one that is named like the role. */
  known(role: Exclude<Role, "label">): Column | undefined {
    const column = this.export?.columnFor(role);
    return column?.isUnseen && this.best(role).length > 0 ? undefined : column;
  }

  first(role: Exclude<Role, "label">): Column | undefined {
    const asked = this.asked(role);
    return asked ? asked[0] : (this.known(role) ?? this.best(role)[0]);
  }
}
