/** Chooses the column for each part of a document. */
import type { KnownExport } from "../exports/known.js";
import { RowError } from "../faults.js";
import type { ReadOptions } from "../options.js";
import { plainText } from "../values/markup.js";
import { assertOne, ColumnChooser, holdsClock } from "./chooser.js";
import { type Column, firstFilled, namesOf, type Schema } from "./column.js";
import { type KeptColumns, keptColumns } from "./kept.js";
import { wordsOf } from "./names.js";
import { findVotes, namedVotes, type VoteColumns } from "./votes.js";

export interface Layout {
  /** The platform's export that the file was recognised as. */
  known?: KnownExport;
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
  kept?: KeptColumns;
}

/** Beside a better text, these are somebody's remarks on it. */
const REMARKS: string[] = ["comment", "review"];

function holdsLists({ key, samples }: Column): boolean {
  return /(labels|tags|emotions|topics|categories)$/i.test(key) || samples.some(Array.isArray);
}

function chooseTargets(chooser: ColumnChooser): Pick<Layout, "label" | "labels" | "votes"> {
  const [askedVotes, askedLabel] = [chooser.asked("votes"), chooser.asked("label")];
  const candidates = askedLabel ?? (askedVotes?.length ? [] : chooser.best("label"));
  let votes: VoteColumns | undefined;
  if (askedVotes?.length) votes = namedVotes(askedVotes);
  else if (!askedVotes && !askedLabel?.length) {
    votes = chooser.export?.votes() ?? findVotes(chooser.free, candidates.length > 0 || !!chooser.export);
  }

  // Beside votes, a column such as `category` describes the story and is not what to learn.
  const named = askedLabel ? [] : candidates.filter(({ key }) => /^labels?$/i.test(key));
  const chosen = named.length > 0 || votes ? (askedLabel ?? named) : assertOne("label", candidates);
  return { votes, label: chosen.find((column) => !holdsLists(column)), labels: chosen.find(holdsLists) };
}

function asPlainText(column: Column): Column {
  return { ...column, read: (row) => plainText(column.read(row)) };
}

/** The likeliest text, and for the rows where it is empty, the story's other texts. */
function guessText(chooser: ColumnChooser): Column[] {
  const [main] = assertOne("text", chooser.best("text"));
  if (!main) return [];
  const others = chooser.fitting("text").filter((column) => {
    const isRemark = REMARKS.includes(wordsOf(column.key).join(" ").replace(/s$/, ""));
    return column !== main && !isRemark && column.samples.every((value) => typeof value === "string");
  });
  const columns = [main, ...others].map(asPlainText);
  if (others.length === 0) return columns;
  return [
    {
      ...main,
      first: main.name,
      name: columns.map(({ name }) => name).join(", else "),
      read: firstFilled(columns),
    },
  ];
}

function chooseTexts(chooser: ColumnChooser, schema: Schema): Pick<Layout, "text" | "title"> {
  const [askedText, askedTitle] = [chooser.asked("text"), chooser.asked("title")];
  const [knownText, knownTitle] = [chooser.known("text"), chooser.known("title")];
  const text = askedText?.map(asPlainText) ?? (knownText ? [knownText] : guessText(chooser));
  let title: Column | undefined;
  // Whoever names the text has said what the model should read.
  if (askedTitle || askedText) [title] = askedTitle?.map(asPlainText) ?? [];
  else title = knownTitle ?? assertOne("title", chooser.best("title")).map(asPlainText)[0];
  if (text.length > 0) return { text, title };
  if (title) return schema.isTable ? { text: [title] } : { text, title };
  // With `--text none`, rows may bring only new votes for known ids.
  if (askedText) return { text };
  throw new RowError(
    `no column is named like a text. Name it with --text${schema.isTable ? ", adding --no-header if the first row is data" : ", or the list of rows with --rows"}.\n` +
      `The columns are ${namesOf(schema.columns) || "missing"}.`,
  );
}

export function chooseLayout(schema: Schema, options: ReadOptions): Layout {
  const chooser = new ColumnChooser(schema, options);
  const time = chooser.first("time");
  const hasOwnClock = time?.samples.some((value) => /\d:\d/.test(String(value).replace("00:00:00", "")));
  const clocks = chooser.free.filter((column) => /time$|时间/i.test(column.key) && holdsClock(column));
  const { text, title } = chooseTexts(chooser, schema);
  const roles = {
    title,
    id: chooser.first("id"),
    time,
    author: chooser.first("author"),
    audience: chooser.first("audience"),
    link: chooser.first("link"),
  };
  return {
    known: chooser.export?.known,
    text,
    ...roles,
    clock: time && !hasOwnClock ? clocks[0] : undefined,
    kept: options.keep && keptColumns(options.keep, schema, new Map(Object.entries(roles))),
    ...(options.supervised === false ? {} : chooseTargets(chooser)),
  };
}
