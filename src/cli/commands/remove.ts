import type { Command } from "commander";
import { changeModelFile } from "../../api/change.js";
import type { RefitRule } from "../../models/growth.js";
import { addRunFlags, formatFlag, type RunFlags, runOptions } from "../flags.js";
import { printReport, type ReportFormat } from "../output.js";
import { addRefitFlags } from "../refit-flags.js";
import { changeView } from "../views/changes.js";

interface Flags extends RunFlags, RefitRule {
  model: string;
  encoder?: string;
  format: ReportFormat;
}

async function run(remove: string[], flags: Flags): Promise<void> {
  const { model, refit, encoder, format } = flags;
  const report = await changeModelFile(model, { remove, refit }, { ...runOptions(flags), encoder });
  await printReport(report, format, changeView);
}

export function define(command: Command): void {
  command
    .description("take stories out of a model")
    .argument("<ids...>", "the stories' ids")
    .requiredOption("--model <file>", "the model file to change")
    .addOption(formatFlag("json"))
    .action(run);
  addRefitFlags(command);
  addRunFlags(command);
}
