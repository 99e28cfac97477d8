import { type Command, Option } from "commander";
import { trainVectors, VECTOR_SETTINGS, type VectorSettings } from "../../api/vectors.js";
import { counted } from "../../base/reporter.js";
import { writeVectors } from "../../vectors/write.js";
import {
  addColumnFlags,
  addRunFlags,
  type ColumnFlags,
  decimalNumber,
  type RunFlags,
  readOptions,
  runOptions,
} from "../flags.js";
import { terminalReporter } from "../reporter.js";

interface Flags extends VectorSettings, RunFlags, ColumnFlags {
  out: string;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const settings = Object.fromEntries(Object.entries(flags).filter(([key]) => key in VECTOR_SETTINGS));
  const vectors = await trainVectors(files, { ...settings, ...runOptions(flags), read: readOptions(flags) });
  await writeVectors(flags.out, vectors);
  const size = `${counted(vectors.words.length, "word")} in ${counted(vectors.dimensions, "dimension")}`;
  terminalReporter.note(`Saved ${flags.out}, with ${size}.`);
}

export function define(command: Command): void {
  const train = command
    .description("learn word vectors from text")
    .command("train")
    .description("learn word2vec vectors (skip-gram with negative sampling) from text of any size")
    .argument("<files...>", "the text, one passage a line, or any corpus file; - is standard input")
    .requiredOption(
      "--out <file>",
      "the file to write: binary if it ends in .bin, or else text; .gz packs it",
    )
    .action(run);
  for (const [key, spec] of Object.entries(VECTOR_SETTINGS)) {
    const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const option =
      spec.kind === "choice"
        ? new Option(`--${name} <name>`, spec.about).choices(spec.choices)
        : new Option(`--${name} <n>`, spec.about).argParser(decimalNumber);
    train.addOption(option.default(spec.default));
  }
  addRunFlags(train);
  addColumnFlags(train);
}
