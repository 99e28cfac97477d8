/** A model file that stays current while this server, or any other process, changes it. */
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { load } from "../api/load.js";
import { Model } from "../api/model.js";
import { messageOf } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Runner, Task } from "../compute/task.js";
import type { ModelData } from "../models/contract.js";
import { readModelFile } from "../store/model-file.js";
import { Refusal } from "./refusal.js";

export interface FileOptions {
  runner: Runner;
  reporter: Reporter;
  encoder?: string;
  fast?: boolean;
  readOnly?: boolean;
}

const NOTHING_SHARED = {};

/** Reading waits for a writer's lock and checks every byte, which the event loop should not do. */
export const readModelTask: Task<object, string, ModelData> = {
  name: "read-model",
  prepare: () => readModelFile,
};

/** Differs whenever the file has been written to, replaced or removed. */
function stampOf(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false });
  return `${status?.ino} ${status?.size} ${status?.mtimeMs}`;
}

export class ServedFile {
  readonly name: string;
  readonly #path: string;
  readonly #options: FileOptions;
  #stamp: string;
  #model: Promise<Model>;
  #lastWrite: Promise<unknown> = Promise.resolve();

  static async open(path: string, options: FileOptions): Promise<ServedFile> {
    const stamp = stampOf(path);
    return new ServedFile(
      path,
      options,
      stamp,
      await load(path, { encoder: options.encoder, fast: options.fast }),
    );
  }

  private constructor(path: string, options: FileOptions, stamp: string, model: Model) {
    this.name = basename(path, ".moodcast");
    this.#path = path;
    this.#options = options;
    this.#stamp = stamp;
    this.#model = Promise.resolve(model);
  }

  get isWritable(): boolean {
    try {
      // SQLite keeps its journal beside the file.
      for (const path of [this.#path, dirname(realpathSync(this.#path))]) accessSync(path, constants.W_OK);
      return !this.#options.readOnly;
    } catch {
      return false;
    }
  }

  current(): Promise<Model> {
    const stamp = stampOf(this.#path);
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#model = this.#model.then((previous) => this.#reread(previous));
    }
    return this.#model;
  }

  /** Runs the server's writes one at a time, since each that waited for the lock would hold a thread. */
  write<Result>(change: (path: string) => Promise<Result>): Promise<Result> {
    if (!this.isWritable) throw new Refusal(403, `The model ${this.name} is read-only. Nothing was changed.`);
    const written = this.#lastWrite.then(async () => {
      const result = await change(this.#path);
      // Two writes can fall within one tick of the file system's clock.
      this.#stamp = "";
      return result;
    });
    this.#lastWrite = written.catch(() => {});
    return written;
  }

  async #reread(previous: Model): Promise<Model> {
    const { runner, reporter, encoder, fast } = this.#options;
    try {
      const [data] = await collect(runner.map(readModelTask, NOTHING_SHARED, [this.#path]));
      return new Model(data, { encoderFolder: encoder, fast });
    } catch (error) {
      reporter.warn(`${messageOf(error)}\nThe server keeps the model that it last read.`);
      return previous;
    }
  }
}
