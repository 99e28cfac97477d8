/** Checks each command's outputs before its work rather than after it. */
import type { Command } from "commander";
import {
  ARCHIVE_FILE,
  type FileKind,
  GEXF_FILE,
  HTML_FILE,
  JSON_LINES_FILE,
  MODEL_FILE,
  PARQUET_FILE,
  VECTORS_FILE,
} from "../base/file-kinds.js";
import { terminalReporter } from "./reporter.js";

/** The option by which a command names its output, and the kind of file that it writes there. */
const OUTPUTS: Record<string, [option: string, kind: FileKind]> = {
  predict: ["out", PARQUET_FILE],
  analyze: ["out", PARQUET_FILE],
  train: ["out", MODEL_FILE],
  export: ["out", MODEL_FILE],
  compare: ["report", HTML_FILE],
  profile: ["report", HTML_FILE],
  report: ["out", HTML_FILE],
  events: ["gexf", GEXF_FILE],
  vectors: ["out", VECTORS_FILE],
  feed: ["out", ARCHIVE_FILE],
  watch: ["out", JSON_LINES_FILE],
};

const NAMES_A_FILE = /<(file|model)/;

/** Every argument, and every other option that names a file. */
function inputsOf(command: Command, output: string): string[] {
  const names = command.options.flatMap((option) =>
    NAMES_A_FILE.test(option.flags) && option.attributeName() !== output ? option.attributeName() : [],
  );
  return [...command.args, ...names.flatMap((name) => command.getOptionValue(name) ?? [])];
}

/** `command` is one of the program's own. The guard also covers its subcommands. */
export function guardOutputs(command: Command): void {
  if (!Object.hasOwn(OUTPUTS, command.name())) return;
  const [option, kind] = OUTPUTS[command.name()];
  command.hook("preAction", async (_: Command, running: Command): Promise<void> => {
    const path: string | undefined = running.getOptionValue(option);
    if (path === undefined) return;
    const { checkOutput } = await import("../base/output-file.js");
    checkOutput(path, kind, inputsOf(running, option));
  });
}

export async function saveReport(path: string, page: string): Promise<void> {
  const { writeOutput } = await import("../base/output-file.js");
  await writeOutput(path, HTML_FILE, page);
  terminalReporter.note(`Saved ${path}.`);
}
