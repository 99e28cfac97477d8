/** The input of the commands that answer text by text: arguments, or a file that is streamed. */
import { statSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../base/errors.js";
import { type Reporter, silentReporter } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { toDocument } from "../corpus/validate.js";
import { addColumnFlags, type ColumnFlags, readOptions } from "./flags.js";
import { terminalReporter } from "./reporter.js";

export interface TextFlags extends ColumnFlags {
  input?: string;
}

export function addTextFlags(command: Command): void {
  command
    .argument("[texts...]", "texts, each in quotes")
    .option("--input <file>", "read the texts from a file; - is standard input");
  addColumnFlags(command);
}

/** Streams the documents, and keeps each until a view that shows it beside its result takes it. */
export class TextInput {
  readonly #given: string[];
  readonly #flags: TextFlags;
  readonly #unshown: Document[] | undefined;

  constructor(given: string[], flags: TextFlags & { format: string }) {
    if (given.length > 0 === (flags.input !== undefined)) {
      throw new InputError("Give either texts in quotes or --input FILE (- is standard input).");
    }
    this.#given = given;
    this.#flags = flags;
    this.#unshown = flags.format === "table" ? [] : undefined;
  }

  async *#read(reporter: Reporter): AsyncGenerator<Document[]> {
    const { input } = this.#flags;
    if (input === undefined) return yield this.#given.map((text, index) => toDocument(text, index + 1));
    const { streamDocuments } = await import("../corpus/read.js");
    yield* streamDocuments(input, { ...readOptions(this.#flags), supervised: false, reporter });
  }

  /** Undefined for a pipe, which can be read only once. */
  async count(): Promise<number | undefined> {
    const { input } = this.#flags;
    if (input !== undefined && !statSync(input, { throwIfNoEntry: false })?.isFile()) return undefined;
    let rows = 0;
    try {
      for await (const batch of this.#read(silentReporter)) rows += batch.length;
    } catch {
      // The job stops at the same row, and reports it after the results before it.
    }
    return rows;
  }

  async *batches(): AsyncGenerator<Document[]> {
    for await (const batch of this.#read(terminalReporter)) {
      if (this.#unshown) for (const document of batch) this.#unshown.push(document);
      yield batch;
    }
  }

  /** The documents of the next `count` results, for the table format. */
  take(count: number): Document[] {
    return this.#unshown?.splice(0, count) ?? [];
  }
}
