/** The input of the commands that answer text by text: arguments, or a file that is streamed. */
import { statSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../base/errors.js";
import { type Reporter, silentReporter } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { toDocument } from "../corpus/validate.js";
import { addColumnFlags, type ColumnFlags, commaList, readOptions } from "./flags.js";
import { terminalReporter } from "./reporter.js";

export interface TextFlags extends ColumnFlags {
  input?: string;
  keep?: string[];
  out?: string;
}

export function addTextFlags(command: Command): void {
  command
    .argument("[texts...]", "texts, each in quotes")
    .option("--input <file>", "read the texts from a file; - is standard input");
  addColumnFlags(command);
}

function parquetPath(path: string): string {
  if (/\.parquet$/i.test(path)) return path;
  throw new InvalidArgumentError(
    "Expected a name that ends in .parquet. For other files, use --format and redirect the output.",
  );
}

export function addJoinFlags(command: Command): void {
  command
    .addOption(
      new Option("--out <file.parquet>", "write the columns of the CSV as Parquet")
        .argParser(parquetPath)
        .implies({ format: "csv" }),
    )
    .option("--keep <columns>", 'carry these columns of the input, or "all", into the output', commaList);
}

/** Streams the documents, and keeps each until a view that shows it beside its result takes it. */
export class TextInput {
  readonly #given: string[];
  readonly #flags: TextFlags;
  readonly #unshown: Document[] | undefined;
  #count: number | undefined;

  /** With `isShown`, the caller must `take` every document, or they pile up. */
  constructor(given: string[], flags: TextFlags, isShown: boolean) {
    if (given.length > 0 === (flags.input !== undefined)) {
      throw new InputError("Give either texts in quotes or --input FILE (- is standard input).");
    }
    if (flags.keep && given.length > 0)
      throw new InputError("--keep carries the columns of a file. Give it with --input FILE.");
    this.#given = given;
    this.#flags = flags;
    this.#unshown = isShown ? [] : undefined;
  }

  async *#read(reporter: Reporter): AsyncGenerator<Document[]> {
    const { input, keep } = this.#flags;
    if (input === undefined) return yield this.#given.map((text, index) => toDocument(text, index + 1));
    const { streamDocuments } = await import("../corpus/read.js");
    yield* streamDocuments(input, {
      ...readOptions(this.#flags),
      keep: keep?.join() === "all" ? "all" : keep,
      supervised: false,
      reporter,
    });
  }

  /** Shows `visit` every document ahead of the job, and counts them. Undefined for a pipe, which can be read only once. */
  async preview(visit: (batch: Document[]) => void): Promise<number | undefined> {
    const { input } = this.#flags;
    if (input !== undefined && !statSync(input, { throwIfNoEntry: false })?.isFile()) return undefined;
    let rows = 0;
    try {
      for await (const batch of this.#read(silentReporter)) {
        visit(batch);
        rows += batch.length;
      }
    } catch {
      // The job stops at the same row, and reports it after the results before it.
    }
    this.#count = rows;
    return rows;
  }

  async count(): Promise<number | undefined> {
    return this.#count ?? this.preview(() => {});
  }

  async *batches(): AsyncGenerator<Document[]> {
    for await (const batch of this.#read(terminalReporter)) {
      if (this.#unshown) for (const document of batch) this.#unshown.push(document);
      yield batch;
    }
  }

  /** The documents of the next `count` results, or none unless they are shown. */
  take(count: number): Document[] {
    return this.#unshown?.splice(0, count) ?? [];
  }
}
