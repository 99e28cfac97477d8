/** The models that clients may ask for by name: the built-ins, and the served files. */

import { realpathSync } from "node:fs";
import { load } from "../api/load.js";
import type { Model } from "../api/model.js";
import { InputError } from "../base/errors.js";
import { shown } from "../corpus/faults.js";
import { BUILT_IN_NAMES, isBuiltIn, type Tier } from "../inference/built-ins.js";
import type { BuiltInOptions } from "../inference/routes.js";
import { Refusal } from "./refusal.js";
import { type FileOptions, ServedFile } from "./served-file.js";
import { TIERS, type TierName } from "./tiers.js";

export interface Served {
  name: string;
  /** The model as it is now, in the server's tier unless told. A change gives a new object, so caches can be keyed by it. */
  current(tier?: TierName): Promise<Model>;
}

function servedBuiltIn(name: string, options: BuiltInOptions): Served {
  const byTier = new Map<TierName | undefined, Promise<Model>>();
  return {
    name,
    current(tier?: TierName): Promise<Model> {
      const chosen: Tier = tier ? TIERS[tier] : {};
      const model = byTier.get(tier) ?? load(name, { ...options, ...chosen });
      byTier.set(tier, model);
      return model;
    },
  };
}

export class ModelRegistry {
  readonly #options: BuiltInOptions & FileOptions;
  readonly #byName = new Map<string, Served>();
  readonly #named = new Set<string>();

  constructor(options: BuiltInOptions & FileOptions) {
    this.#options = options;
    for (const name of BUILT_IN_NAMES) this.#byName.set(name, servedBuiltIn(name, options));
  }

  get all(): Served[] {
    return [...this.#byName.values()];
  }

  has(name: string): boolean {
    return this.#byName.has(name) || isBuiltIn(name);
  }

  /** Opens a file or a built-in that the person who started the server named. */
  async add(nameOrPath: string): Promise<Served> {
    const served = isBuiltIn(nameOrPath)
      ? servedBuiltIn(nameOrPath, this.#options)
      : await this.#open(nameOrPath);
    this.#byName.set(served.name, served);
    this.#named.add(served.name);
    return served;
  }

  /** Serves a file of the server's folder, which --model may have named as well. */
  async adopt(path: string): Promise<ServedFile> {
    const known = this.#byName.get(ServedFile.nameOf(path));
    if (known instanceof ServedFile && realpathSync(known.path) === realpathSync(path)) return known;
    const served = await this.#open(path);
    this.#byName.set(served.name, served);
    return served;
  }

  /** Stops serving an adopted file. One that was named at the start stays, as it was last read. */
  release(name: string): void {
    if (!this.#named.has(name)) this.#byName.delete(name);
  }

  #open(path: string): Promise<ServedFile> {
    const name = ServedFile.nameOf(path);
    if (this.has(name)) throw new InputError(`${path}: another model is called ${name}. Rename the file.`);
    return ServedFile.open(path, this.#options);
  }

  /** The model that a client named. */
  find(name: string): Served {
    const served = this.#byName.get(name);
    if (served) return served;
    throw new Refusal(404, `There is no model ${shown(name)}. /models lists them.`);
  }
}
