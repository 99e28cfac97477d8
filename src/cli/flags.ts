/** Flags that several commands share, and how they become the library's options. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { LABEL_SOURCES, type LearningOptions } from "../api/fit-options.js";
import type { RunOptions } from "../api/options.js";
import { queueRunner } from "../cluster/queue-runner.js";
import type { ReadOptions } from "../corpus/options.js";
import { TOKENIZER_NAMES } from "../text/tokenizer.js";
import { terminalReporter } from "./reporter.js";

export interface ColumnFlags extends Omit<ReadOptions, "audience" | "keep" | "supervised" | "reporter"> {
  audienceColumn?: string;
}

export interface RunFlags {
  threads?: number;
  queue?: string;
}

export interface EncoderFlags {
  fast?: boolean;
  accurate?: boolean;
  encoder?: string;
}

export interface LearningFlags
  extends RunFlags,
    EncoderFlags,
    Pick<LearningOptions, "tokenizer" | "lexicon" | "seed" | "labelsFrom"> {
  vectors?: string[];
  set?: Record<string, string>;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

export function decimalNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

/** Takes `a,b` as well as the flag given twice. */
export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function keyAndValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("Expected key=value, such as k=20.");
  return { ...earlier, [key.trim()]: value };
}

export function formatFlag(...formats: string[]): Option {
  return new Option("--format <format>", "how to print the result")
    .choices(["table", ...formats])
    .default("table");
}

export function addRunFlags(command: Command): void {
  command.option("--threads <n>", "threads to use; never changes a result (default: all cores)", wholeNumber);
}

export function addQueueFlag(command: Command): void {
  command.option("--queue <url>", "split the job among the workers of this Valkey or Redis server");
}

export function addPruningFlags(command: Command): void {
  command
    .option(
      "--replace-within <distance>",
      "a new story replaces its nearest older one within this distance",
      decimalNumber,
    )
    .option("--max-size <n>", "keep at most this many stories, replacing the nearest", wholeNumber);
}

export function addColumnFlags(command: Command): void {
  // On `predict`, --audience names the audiences to forecast for.
  const audience = command.name() === "predict" ? "--audience-column" : "--audience, --audience-column";
  command
    .optionsGroup("Reading files (columns are found by their names unless given):")
    .option("--text <columns>", "the column that holds the text, or several", commaList)
    .option("--title <column>", "the column that holds the title")
    .option("--votes <columns>", "the columns that count votes", commaList)
    .option("--label <column>", "the column that holds the label or labels")
    .option("--id <column>", "the column that holds the id")
    .option("--time <column>", "the column that holds the time")
    .option("--author <column>", "the column that holds the author")
    .option(`${audience} <column>`, "the column that names the page, outlet or channel")
    .option("--link <column>", "the column that holds the story's address")
    .option("--rows <path>", "where a JSON file keeps its rows, such as data.children")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--no-header", 'the first row is data; columns are then "column 1", "column 2" and so on')
    .addOption(new Option("--date-order <order>", "how to read 03/04/2024").choices(["dmy", "mdy"]))
    .addOption(new Option("--decimal-mark <mark>", "how to read 1.234 and 1,234").choices([".", ","]))
    .option("--encoding <name>", "the files' encoding, such as gbk (default: utf-8)")
    .optionsGroup("Options:");
}

export function addFeedFlags(command: Command): void {
  command
    .argument("<feeds...>", "URLs, feed files or OPML lists")
    .option("--no-follow", "keep the feed's own summaries, and fetch no pages")
    .option("--delay <seconds>", "the pause between requests to one host (default: 1)", decimalNumber)
    .option("--timeout <seconds>", "the time that one request may take (default: 20)", decimalNumber);
}

export function addEncoderFlags(command: Command): void {
  command
    .addOption(
      new Option("--fast", "count words only: far quicker, and less often right").conflicts("accurate"),
    )
    .option("--accurate", "read English with a larger encoder, downloaded once from the Hugging Face hub")
    .option(
      "--encoder <name-or-folder>",
      "the encoder to train with, or the folder that holds a model's encoder",
    )
    .hook("preAction", () => {
      if (!command.opts().fast)
        terminalReporter.tipForLongJobs = "--fast counts words only: far quicker, and less often right.";
    });
}

export function addLearningFlags(command: Command): void {
  command
    .addOption(new Option("--labels-from <source>", "label raw posts by their emoji").choices(LABEL_SOURCES))
    .option("--vectors <file>", "word vectors: word2vec, GloVe or fastText; may be repeated", repeated)
    .option("--lexicon <file>", "an emotion lexicon in NRC's three columns")
    .addOption(
      new Option("--tokenizer <name>", "how to split text (default: standard)").choices(TOKENIZER_NAMES),
    )
    .option("--set <key=value>", "a setting of the method; may be repeated", keyAndValue)
    .option("--seed <n>", "the random seed (default: 1)", wholeNumber);
  addEncoderFlags(command);
}

export function runOptions({ threads, queue }: RunFlags): RunOptions {
  const options: RunOptions = { threads, reporter: terminalReporter };
  return queue === undefined ? options : { ...options, runner: queueRunner(queue, options) };
}

export function readOptions(flags: ColumnFlags): ReadOptions {
  const { text, title, votes, label, id, time, author, audienceColumn: audience, link } = flags;
  const { rows, sheet, header, dateOrder, decimalMark, encoding } = flags;
  const columns = { text, title, votes, label, id, time, author, audience, link };
  return { ...columns, rows, sheet, header, dateOrder, decimalMark, encoding, reporter: terminalReporter };
}

/** Posts that get their labels from elsewhere need no column of votes, and any they have is ignored. */
export function corpusOptions(flags: ColumnFlags & LearningFlags): ReadOptions {
  return { ...readOptions(flags), supervised: flags.labelsFrom === undefined };
}

export function learningOptions(flags: LearningFlags): LearningOptions {
  const { tokenizer, vectors, lexicon, seed, fast, accurate, encoder, labelsFrom, set: settings } = flags;
  return {
    tokenizer,
    vectors,
    lexicon,
    seed,
    fast,
    accurate,
    encoder,
    labelsFrom,
    settings,
    ...runOptions(flags),
  };
}
