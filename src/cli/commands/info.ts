import type { Command } from "commander";
import { describe } from "../../api/load.js";
import { formatFlag } from "../flags.js";
import { printReport, type ReportFormat } from "../output.js";
import { infoView } from "../views/info.js";

interface Flags {
  fast?: boolean;
  accurate?: boolean;
  format: ReportFormat;
}

async function run(name: string, flags: Flags): Promise<void> {
  await printReport(describe(name, flags), flags.format, infoView);
}

export function define(command: Command): void {
  command
    .description("say what a model is: method, labels, training data, validation scores")
    .argument("<model>", "a model file or a built-in")
    .option("--fast", "describe the built-in that counts words only")
    .option("--accurate", "describe the built-in with the larger encoder")
    .addOption(formatFlag("json"))
    .action(run);
}
