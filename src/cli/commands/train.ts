import type { Command } from "commander";
import type { ModelDescription } from "../../api/model.js";
import { train } from "../../api/train.js";
import { counted } from "../../base/reporter.js";
import { readCorpus } from "../../corpus/read.js";
import { DEFAULT_METHOD, METHOD_NAMES } from "../../models/registry.js";
import {
  addColumnFlags,
  addLearningFlags,
  addQueueFlag,
  addRunFlags,
  type ColumnFlags,
  corpusOptions,
  formatFlag,
  type LearningFlags,
  learningOptions,
} from "../flags.js";
import { printReport, type ReportFormat } from "../output.js";
import { terminalReporter } from "../reporter.js";
import { infoView } from "../views/info.js";

interface Flags extends LearningFlags, ColumnFlags {
  out: string;
  method: string;
  format: ReportFormat;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const documents = await readCorpus(files, corpusOptions(flags));
  const model = await train(documents, { method: flags.method, ...learningOptions(flags) });
  await model.save(flags.out);
  terminalReporter.note(`Saved ${flags.out}, trained on ${counted(model.info.documents, "document")}.`);
  await printReport<ModelDescription>(model.info, flags.format, infoView);
}

export function define(command: Command): void {
  command
    .description("learn a model from voted or labelled texts")
    .argument("<files...>", "the corpus; - is standard input")
    .requiredOption("--out <model>", "the model file to write")
    .option("--method <name>", `one of ${METHOD_NAMES.join(", ")}`, DEFAULT_METHOD)
    .addOption(formatFlag("json"))
    .action(run);
  addLearningFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addColumnFlags(command);
}
