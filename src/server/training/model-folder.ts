/** The folder of models that `/train` makes. Each `NAME.moodcast` in it is served, with its verdict beside it. */
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { removeLeftovers } from "../../base/leftovers.js";
import type { Reporter } from "../../base/reporter.js";
import { shown } from "../../corpus/faults.js";
import type { ModelRegistry } from "../model-registry.js";
import { Refusal } from "../refusal.js";
import type { TrainedModel } from "../schemas/training.js";
import { type ServedFile, stampOf } from "../served-file.js";
import { readVerdict, verdictPathOf } from "./verdict-file.js";

const ENDING = ".moodcast";
/** Names that every file system takes as they are. */
const SOUND_NAME =
  /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]{0,59}(?<![. ])$/iu;

export function defaultFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_DATA_HOME || LOCALAPPDATA || join(homedir(), ".local", "share"), "moodcast", "models");
}

async function describe(served: ServedFile): Promise<TrainedModel> {
  const { size, mtime } = statSync(served.path);
  return {
    name: served.name,
    bytes: size,
    modified: mtime.toISOString(),
    verdict: await readVerdict(served),
  };
}

export class ModelFolder {
  readonly path: string;
  readonly #registry: ModelRegistry;
  readonly #reporter: Reporter;
  readonly #served = new Map<string, ServedFile>();
  /** The stamps of the files that could not be served, so that each is reported once. */
  readonly #refused = new Map<string, string>();
  #lastScan: Promise<unknown> = Promise.resolve();

  /** The folder is made only once there is something to put in it. */
  constructor(path: string, registry: ModelRegistry, reporter: Reporter) {
    this.path = resolve(path);
    this.#registry = registry;
    this.#reporter = reporter;
    if (existsSync(path) && !statSync(path).isDirectory())
      throw new InputError(`${path}: this is not a folder. Name another with --folder.`);
    removeLeftovers(this.path);
  }

  /** Serves the files that have appeared, and drops those that have gone. */
  scan(): Promise<void> {
    const scanned = this.#lastScan.then(() => this.#scan());
    this.#lastScan = scanned.catch(() => {});
    return scanned;
  }

  /** Where a model of this name is or would be, if a client may give it that name. */
  pathFor(name: string): string {
    if (this.#served.has(name)) return this.#pathOf(name);
    if (!SOUND_NAME.test(name)) {
      throw new InputError(
        `A model cannot be called ${shown(name)}. Start with a letter or digit, and use up to 60 letters, digits, spaces and _ . -`,
      );
    }
    if (this.#registry.has(name))
      throw new Refusal(409, `The name ${shown(name)} belongs to another model. Choose another.`);
    return this.#pathOf(name);
  }

  find(name: string): ServedFile {
    const served = this.#served.get(name);
    if (served) return served;
    throw new Refusal(404, `The server's folder has no model ${shown(name)}. /train lists its models.`);
  }

  /** Newest first. */
  async list(): Promise<TrainedModel[]> {
    await this.scan();
    const models = await Promise.all([...this.#served.values()].map(describe));
    return models.sort((a, b) => b.modified.localeCompare(a.modified));
  }

  async delete(name: string): Promise<void> {
    await this.find(name).write(async (path) => {
      for (const file of [path, `${path}-journal`, verdictPathOf(path)]) rmSync(file, { force: true });
    });
    await this.scan();
  }

  /** Makes the folder if need be, and gives its path. */
  create(): string {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      return this.path;
    } catch (error) {
      throw new InputError(
        `Models cannot be kept in ${this.path} (${codeOf(error)}). Name another with --folder.`,
      );
    }
  }

  #pathOf(name: string): string {
    return join(this.path, name + ENDING);
  }

  async #scan(): Promise<void> {
    const names = this.#fileNames().flatMap((file) =>
      file.endsWith(ENDING) ? file.slice(0, -ENDING.length) : [],
    );
    for (const name of this.#served.keys()) {
      if (names.includes(name)) continue;
      this.#served.delete(name);
      this.#registry.release(name);
    }
    for (const name of names) {
      const path = this.#pathOf(name);
      if (this.#served.has(name) || this.#refused.get(name) === stampOf(path)) continue;
      try {
        this.#served.set(name, await this.#registry.adopt(path));
      } catch (error) {
        this.#refused.set(name, stampOf(path));
        this.#reporter.warn(`${messageOf(error)}\nThe server leaves this model out.`);
      }
    }
  }

  #fileNames(): string[] {
    try {
      return readdirSync(this.path);
    } catch {
      // The first upload makes the folder, or says why it cannot.
      return [];
    }
  }
}
