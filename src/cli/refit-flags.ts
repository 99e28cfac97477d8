import type { Command } from "commander";

export function addRefitFlags(command: Command): void {
  command
    .option("--refit", "train afresh on the stored stories (default: when the change is large enough)")
    .option("--no-refit", "only update the model, which is quicker")
    .option("--encoder <folder>", "a folder that holds the model's encoder, to use in place of a download");
}
