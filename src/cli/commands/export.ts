import type { Command } from "commander";
import { load } from "../../api/load.js";
import { terminalReporter } from "../reporter.js";

async function run(name: string, { out }: { out: string }): Promise<void> {
  await (await load(name)).save(out, { stories: false });
  terminalReporter.note(`Saved ${out}, with weights only.`);
}

export function define(command: Command): void {
  command
    .description("copy a model without the stories that it stores, to pass it on")
    .argument("<model>", "a model file")
    .requiredOption("--out <file>", "the copy to write")
    .action(run);
}
