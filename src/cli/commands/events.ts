import { type Command, Option } from "commander";
import { type CorpusEventsOptions, type EventsOptions, events, storyMap } from "../../api/events.js";
import { load } from "../../api/load.js";
import { csvLines } from "../../base/csv.js";
import { InputError } from "../../base/errors.js";
import { GEXF_FILE } from "../../base/file-kinds.js";
import { writeOutput } from "../../base/output-file.js";
import { chunks } from "../../compute/arrays.js";
import { streamDocuments } from "../../corpus/read.js";
import { DEFAULT_LINKAGE } from "../../network/clustering/linkage.js";
import { toGexf } from "../../network/gexf.js";
import { EVENT_METHODS, type EventsReport } from "../../network/story-map.js";
import {
  addColumnFlags,
  addEncoderFlags,
  addQueueFlag,
  addRunFlags,
  type ColumnFlags,
  decimalNumber,
  type EncoderFlags,
  formatFlag,
  keyAndValue,
  type RunFlags,
  readOptions,
  runOptions,
  wholeNumber,
} from "../flags.js";
import { print, printReport, type ReportFormat } from "../output.js";
import { eventCells, eventColumns, eventsView } from "../views/events.js";

interface Flags
  extends RunFlags,
    ColumnFlags,
    EncoderFlags,
    Pick<EventsOptions, "method" | "cohesion" | "days" | "threshold" | "quantile" | "minSize" | "seed"> {
  model?: string;
  gexf?: string;
  set?: Record<string, string>;
  format: ReportFormat | "csv";
}

const CSV_ROWS_A_WRITE = 1000;

async function find(files: string[], flags: Flags): Promise<EventsReport> {
  const { gexf, method, cohesion, days, threshold, quantile, minSize, seed, fast, accurate, encoder } = flags;
  if (files.length === 0 && flags.model === undefined)
    throw new InputError("Name files of stories, or a model that stores stories with --model.");
  const tier = { fast, accurate, encoder };
  const model = flags.model === undefined ? undefined : await load(flags.model, tier);
  const options: CorpusEventsOptions = {
    ...{ method, cohesion, days, threshold, quantile, minSize, seed, model, settings: flags.set },
    ...tier,
    ...runOptions(flags),
  };
  const stored = files.length === 0 ? model : undefined;
  const documents = streamDocuments(files, readOptions(flags));
  if (gexf === undefined) return stored ? stored.events(options) : events(documents, options);
  const map = await (stored ? stored.storyMap(options) : storyMap(documents, options));
  await writeOutput(gexf, GEXF_FILE, toGexf(map));
  const { stories: _stories, edges: _edges, ...report } = map;
  return report;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const report = await find(files, flags);
  if (flags.format !== "csv") return printReport(report, flags.format, eventsView);
  await print(csvLines([eventColumns(report.labels)]));
  for (const part of chunks(report.events, CSV_ROWS_A_WRITE))
    await print(csvLines(part.map((event) => eventCells(event, report.labels))));
}

export function define(command: Command): void {
  command
    .description("group stories into events, with their emotions")
    .argument("[files...]", "stories, with or without votes; - is standard input")
    .option(
      "--model <file>",
      "a model whose stored stories to group; with files, it forecasts those without votes",
    )
    .addOption(
      new Option(
        "--method <name>",
        "by words and time, or by the paper's network (default: linkage)",
      ).choices(EVENT_METHODS),
    )
    .option(
      "--cohesion <similarity>",
      `higher gives smaller, tighter events (default: ${DEFAULT_LINKAGE.cohesion})`,
      decimalNumber,
    )
    .option(
      "--days <n>",
      `how slowly similarity fades with time (default: ${DEFAULT_LINKAGE.days})`,
      decimalNumber,
    )
    .option(
      "--threshold <distance>",
      "network: join stories closer than this (default: from the data)",
      decimalNumber,
    )
    .option("--quantile <share>", "network: the threshold gives this share of stories an edge", decimalNumber)
    .option("--min-size <n>", "the fewest stories that make an event (default: 2)", wholeNumber)
    .option("--gexf <file>", "also write the laid-out stories, for Gephi")
    .option("--set <key=value>", "network: a search setting, such as candidates=200", keyAndValue)
    .option("--seed <n>", "the random seed (default: the model's)", wholeNumber)
    .addOption(formatFlag("json", "csv"))
    .action(run);
  addEncoderFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addColumnFlags(command);
}
