import type { Command } from "commander";
import { load } from "../../api/load.js";
import { report, reportPage } from "../../api/report.js";
import { InputError } from "../../base/errors.js";
import { streamDocuments } from "../../corpus/read.js";
import type { PeriodOptions } from "../../report/period.js";
import {
  addColumnFlags,
  addEncoderFlags,
  addQueueFlag,
  addRunFlags,
  type ColumnFlags,
  type EncoderFlags,
  formatFlag,
  type RunFlags,
  readOptions,
  runOptions,
} from "../flags.js";
import { saveReport } from "../out-file.js";
import { printReport, type ReportFormat } from "../output.js";
import { reportView } from "../views/report.js";

interface Flags extends RunFlags, ColumnFlags, EncoderFlags, PeriodOptions {
  by?: string;
  model?: string;
  out?: string;
  format: ReportFormat;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { since, until, by, out, fast, accurate, encoder } = flags;
  const tier = { fast, accurate, encoder };
  const model = flags.model === undefined ? undefined : await load(flags.model, tier);
  const keep = by === undefined ? undefined : [by];
  const source = files.length > 0 ? streamDocuments(files, { ...readOptions(flags), keep }) : model;
  if (!source) throw new InputError("Name files of stories, or a model that stores stories with --model.");
  const made = await report(source, {
    since,
    until,
    by,
    model: source === model ? undefined : model,
    ...tier,
    ...runOptions(flags),
  });
  if (out !== undefined) await saveReport(out, await reportPage(made));
  await printReport(made, flags.format, reportView);
}

export function define(command: Command): void {
  command
    .description("report a period's mood against the one before: events, surprises and groups")
    .argument("[files...]", "stories with times, and earlier ones to learn from; - is standard input")
    .option("--since <day>", "the first day, as YYYY-MM-DD (default: six days before the last)")
    .option("--until <day>", "the last day, which counts (default: that of the last story)")
    .option("--by <column>", "compare the groups of this column, such as page")
    .option(
      "--model <file>",
      "forecasts the period, unless it has seen it; without files, its stories are reported",
    )
    .option("--out <file>", "also write the report as one HTML page")
    .addOption(formatFlag("json"))
    .action(run);
  addEncoderFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addColumnFlags(command);
}
