import type { Command } from "commander";
import { changeModelFile } from "../../api/change.js";
import { InputError } from "../../base/errors.js";
import { readCorpus } from "../../corpus/read.js";
import type { RefitRule } from "../../models/growth.js";
import type { PruningRule } from "../../network/pruning.js";
import {
  addColumnFlags,
  addPruningFlags,
  addRunFlags,
  type ColumnFlags,
  formatFlag,
  type RunFlags,
  readOptions,
  runOptions,
} from "../flags.js";
import { printReport, type ReportFormat } from "../output.js";
import { addRefitFlags } from "../refit-flags.js";
import { changeView } from "../views/changes.js";

interface Flags extends ColumnFlags, RunFlags, PruningRule, RefitRule {
  encoder?: string;
  model: string;
  format: ReportFormat;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { model, replaceWithin, maxSize, refit, encoder } = flags;
  if (files.length === 0 && !refit) throw new InputError("Name the files to add, or give --refit.");
  const add = await readCorpus(files, readOptions(flags));
  const report = await changeModelFile(
    model,
    { add, replaceWithin, maxSize, refit },
    { ...runOptions(flags), encoder },
  );
  await printReport(report, flags.format, changeView);
}

export function define(command: Command): void {
  command
    .description("grow a model with new stories, or new votes or text for known ones")
    .argument("[files...]", "stories, with or without votes; - is standard input")
    .requiredOption("--model <file>", "the model file to change")
    .addOption(formatFlag("json"))
    .action(run);
  addRefitFlags(command);
  addPruningFlags(command);
  addRunFlags(command);
  addColumnFlags(command);
}
