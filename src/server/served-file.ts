/** A model file that stays current while this server, or any other process, changes it. */
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { objectionTo } from "../api/load.js";
import { Model } from "../api/model.js";
import { InputError, messageOf } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Runner, Task } from "../compute/task.js";
import type { ModelData } from "../models/contract.js";
import { readModelFile } from "../store/model-file.js";
import { Refusal } from "./refusal.js";
import { TIERS, type TierName } from "./tiers.js";

export interface FileOptions {
  runner: Runner;
  reporter: Reporter;
  encoder?: string;
  fast?: boolean;
  readOnly?: boolean;
}

/** The file as it was last read. */
interface Reading {
  whole: Model;
  wordsOnly: Model;
}

const NOTHING_SHARED = {};

/** Reading waits for a writer's lock and checks every byte, which the event loop should not do. */
export const readModelTask: Task<object, string, ModelData> = {
  name: "read-model",
  prepare: () => readModelFile,
};

/** Differs whenever the file has been written to, replaced or removed. */
export function stampOf(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false });
  return `${status?.ino} ${status?.size} ${status?.mtimeMs}`;
}

async function read(path: string, { runner, encoder: encoderFolder }: FileOptions): Promise<Reading> {
  if (!existsSync(path)) throw new InputError(`${path}: no such model file. Check the path.`);
  const [data] = await collect(runner.map(readModelTask, NOTHING_SHARED, [path]));
  const whole = new Model(data, { encoderFolder });
  return { whole, wordsOnly: data.info.encoder ? new Model(data, { encoderFolder, fast: true }) : whole };
}

export class ServedFile {
  readonly name: string;
  readonly path: string;
  readonly #options: FileOptions;
  #stamp: string;
  #reading: Promise<Reading>;
  #lastWrite: Promise<unknown> = Promise.resolve();

  static nameOf(path: string): string {
    return basename(path, ".moodcast");
  }

  static async open(path: string, options: FileOptions): Promise<ServedFile> {
    const stamp = stampOf(path);
    const served = new ServedFile(path, options, stamp, await read(path, options));
    await served.current();
    return served;
  }

  private constructor(path: string, options: FileOptions, stamp: string, reading: Reading) {
    this.name = ServedFile.nameOf(path);
    this.path = path;
    this.#options = options;
    this.#stamp = stamp;
    this.#reading = Promise.resolve(reading);
  }

  get isWritable(): boolean {
    return this.#refusalToWrite() === undefined;
  }

  async current(tier: TierName | undefined = this.#options.fast ? "fast" : undefined): Promise<Model> {
    const stamp = stampOf(this.path);
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#reading = this.#reading.then((previous) => this.#reread(previous));
    }
    const { whole, wordsOnly } = await this.#reading;
    const objection = tier && objectionTo(TIERS[tier], whole.data);
    if (objection) throw new InputError(`The model ${this.name} ${objection}`);
    return tier === "fast" ? wordsOnly : whole;
  }

  checkWritable(): void {
    const refusal = this.#refusalToWrite();
    if (refusal) throw refusal;
  }

  /** Runs the server's writes one at a time, since each that waited for the lock would hold a thread. */
  write<Result>(change: (path: string) => Promise<Result>): Promise<Result> {
    const written = this.#lastWrite.then(async () => {
      this.checkWritable();
      const result = await change(this.path);
      // Two writes can fall within one tick of the file system's clock.
      this.#stamp = "";
      return result;
    });
    this.#lastWrite = written.catch(() => {});
    return written;
  }

  #refusalToWrite(): Refusal | undefined {
    const refusal = (status: number, cause: string): Refusal =>
      new Refusal(status, `The model ${this.name} ${cause}. Nothing was changed.`);
    if (this.#options.readOnly)
      return refusal(403, "is read-only, as the server was started with --read-only");
    if (!existsSync(this.path))
      return refusal(409, "has lost its file, which was deleted or moved. Put it back");
    try {
      if ((statSync(this.path).mode & 0o222) === 0) return refusal(403, "is in a read-only file");
      // SQLite keeps its journal beside the file.
      for (const path of [this.path, dirname(realpathSync(this.path))]) accessSync(path, constants.W_OK);
      return undefined;
    } catch {
      return refusal(403, "is read-only, as the server may not write to its file or its folder");
    }
  }

  async #reread(previous: Reading): Promise<Reading> {
    try {
      return await read(this.path, this.#options);
    } catch (error) {
      this.#options.reporter.warn(`${messageOf(error)}\nThe server keeps the model that it last read.`);
      return previous;
    }
  }
}
