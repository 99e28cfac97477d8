/** Chooses the column for each part of a document. */
import { listed, RowError, shown } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { isRecord } from "../validate.js";
import { isClock } from "../values/times.js";
import type { Column } from "./column.js";
import { NO_COLUMN, namedColumns, type Role, rankOf, sameName } from "./names.js";
import { findVotes, holdsCounts, holdsObjects, labelColumns, type VoteColumns } from "./votes.js";

export interface Layout {
  /** Joined with line ends. */
  text: Column[];
  title?: Column;
  id?: Column;
  time?: Column;
  /** The time of day, where it has a column apart from the date. */
  clock?: Column;
  author?: Column;
  audience?: Column;
  link?: Column;
  label?: Column;
  labels?: Column;
  votes?: VoteColumns;
}

function namesOf(columns: Column[]): string {
  return listed(columns.map(({ name }) => name));
}

function holdsClock({ samples }: Column): boolean {
  return samples.length > 0 && samples.every(isClock);
}

/** A name can mislead: `comment` may count comments, and `user` may hold a whole profile. */
function canPlay(column: Column, role: Role): boolean {
  if (role === "time") return !holdsClock(column) && !column.samples.some(isRecord);
  if (role === "link") return column.samples.every((value) => typeof value === "string");
  if (role === "audience") {
    const isNumber = holdsCounts(column) && !/^audience$|id$/i.test(column.name);
    return !isNumber && column.samples.every((value) => typeof value !== "object");
  }
  if (column.name === role && role !== "author") return true;
  const isCounter = role === "text" && rankOf(column.name, role) > 0 && holdsCounts(column);
  return !isCounter && !column.samples.some(isRecord);
}

class Chooser {
  readonly #columns: Column[];
  readonly #options: ReadOptions;
  /** The columns that no option names. */
  readonly free: Column[];

  constructor(columns: Column[], options: ReadOptions) {
    this.#columns = columns;
    this.#options = options;
    const asked = namedColumns(options);
    this.free = columns.filter((column) => !asked.some((name) => sameName(name, column.name)));
  }

  /** The columns that an option names, or undefined when it is not given. */
  asked(role: Role | "votes"): Column[] | undefined {
    const names = [this.#options[role] ?? []].flat();
    if (names.length === 0) return undefined;
    return names.flatMap((name) => {
      const found =
        this.#columns.find((column) => column.name === name) ??
        this.#columns.find((column) => sameName(column.name, name));
      if (found || name === NO_COLUMN) return found ?? [];
      throw new RowError(
        `there is no column ${shown(name)} for --${role}.\nChoose among ${namesOf(this.#columns)}.`,
      );
    });
  }

  /** The columns that share the surest name for a role. One with values beats one without. */
  best(role: Role): Column[] {
    const fitting = this.free.filter((column) => rankOf(column.name, role) >= 0 && canPlay(column, role));
    const surest = Math.min(...fitting.map(({ name }) => rankOf(name, role)));
    const tied = fitting.filter(({ name }) => rankOf(name, role) === surest);
    const filled = tied.filter(({ samples }) => samples.length > 0);
    return filled.length > 0 ? filled : tied;
  }

  /** For roles where a wrong guess would give a wrong result. */
  only(role: Role, candidates: Column[] = this.best(role)): Column[] {
    if (candidates.length <= 1) return candidates;
    throw new RowError(
      `several columns could be the ${role}: ${namesOf(candidates)}. Choose with --${role}.`,
    );
  }

  first(role: Role): Column | undefined {
    return (this.asked(role) ?? this.best(role))[0];
  }
}

function holdsLists({ name, samples }: Column): boolean {
  return /(labels|tags|emotions|topics|categories)$/i.test(name) || samples.some(Array.isArray);
}

function chooseTargets(chooser: Chooser): Pick<Layout, "label" | "labels" | "votes"> {
  const [askedVotes, askedLabel] = [chooser.asked("votes"), chooser.asked("label")];
  const candidates = askedLabel ?? (askedVotes?.length ? [] : chooser.best("label"));
  let votes: VoteColumns | undefined;
  if (askedVotes?.length === 1 && holdsObjects(askedVotes[0])) votes = { all: askedVotes[0] };
  else if (askedVotes?.length) votes = labelColumns(askedVotes);
  else if (!askedVotes && !askedLabel?.length) votes = findVotes(chooser.free, candidates.length > 0);

  // Beside votes, a column such as `category` describes the story and is not what to learn.
  const named = askedLabel ? [] : candidates.filter(({ name }) => /^labels?$/i.test(name));
  const chosen = named.length > 0 || votes ? (askedLabel ?? named) : chooser.only("label", candidates);
  return { votes, label: chosen.find((column) => !holdsLists(column)), labels: chosen.find(holdsLists) };
}

export function chooseLayout(columns: Column[], options: ReadOptions, isTable: boolean): Layout {
  const chooser = new Chooser(columns, options);
  const askedText = chooser.asked("text");
  let text = askedText ?? chooser.only("text");
  // Whoever names the text has said what the model should read.
  let [title]: (Column | undefined)[] = chooser.asked("title") ?? (askedText ? [] : chooser.only("title"));
  if (text.length === 0 && !title) {
    throw new RowError(
      `no column is named like a text. Name it with --text${isTable ? ", or add a header row" : ""}.\n` +
        `The columns are ${namesOf(columns) || "missing"}.`,
    );
  }
  if (text.length === 0 && title && isTable) [text, title] = [[title], undefined];
  const time = chooser.first("time");
  const hasOwnClock = time?.samples.some((value) => /\d:\d/.test(String(value).replace("00:00:00", "")));
  const clocks = chooser.free.filter((column) => /time$|时间/i.test(column.name) && holdsClock(column));
  return {
    text,
    title,
    id: chooser.first("id"),
    time,
    clock: time && !hasOwnClock ? clocks[0] : undefined,
    author: chooser.first("author"),
    audience: chooser.first("audience"),
    link: chooser.first("link"),
    ...(options.supervised === false ? {} : chooseTargets(chooser)),
  };
}

/** The choice in words, or nothing when every column has its role's own name and there was none to make. */
export function describeLayout(
  { votes, clock, text, time, ...rest }: Layout,
  columns: Column[],
): string | undefined {
  const each = votes && "each" in votes ? votes.each : [];
  const chosen = Object.entries({
    text,
    time: [time, clock],
    ...rest,
    votes: votes && "all" in votes ? votes.all : [],
  })
    .map(([role, choice]) => ({ role, sources: [choice].flat().filter((column) => column !== undefined) }))
    .filter(({ sources }) => sources.length > 0);
  if (each.length === 0 && chosen.every(({ role, sources }) => namesOf(sources) === role)) return undefined;
  const parts = chosen.map(({ role, sources }) => `${role} from ${namesOf(sources)}`);
  if (each.length === 0) return `${parts.join("; ")}.`;

  const [labels, counts] = [listed(each.map(([label]) => label)), each.map(([, column]) => column)];
  parts.push(
    labels === namesOf(counts) ? `votes from ${labels}` : `votes for ${labels} from ${namesOf(counts)}`,
  );
  const used = new Set([...counts, ...chosen.flatMap(({ sources }) => sources)]);
  const leftOut = columns.filter((column) => !used.has(column) && holdsCounts(column));
  return `${parts.join("; ")}.${leftOut.length > 0 ? ` Counts left out: ${namesOf(leftOut)}.` : ""}`;
}
