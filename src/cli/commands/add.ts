import type { Command } from "commander";
import { changeModelFile } from "../../api/change.js";
import { readCorpus } from "../../corpus/read.js";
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
import { changeView } from "../views/changes.js";

interface Flags extends ColumnFlags, RunFlags, PruningRule {
  model: string;
  format: ReportFormat;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { model, replaceWithin, maxSize } = flags;
  const add = await readCorpus(files, readOptions(flags));
  const report = await changeModelFile(model, { add, replaceWithin, maxSize }, runOptions(flags));
  await printReport(report, flags.format, changeView);
}

export function define(command: Command): void {
  command
    .description("grow a model with new stories, or new votes for known ones")
    .argument("<files...>", "voted stories; - is standard input")
    .requiredOption("--model <file>", "the model file to change")
    .addOption(formatFlag("json"))
    .action(run);
  addPruningFlags(command);
  addRunFlags(command);
  addColumnFlags(command);
}
