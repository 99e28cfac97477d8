/** The models that clients may ask for by name: the built-ins, and the files named at the start. */

import { load } from "../api/load.js";
import type { Model } from "../api/model.js";
import { InputError } from "../base/errors.js";
import { shown } from "../corpus/faults.js";
import { BUILT_IN_NAMES, isBuiltIn } from "../inference/built-ins.js";
import type { BuiltInOptions } from "../inference/routes.js";
import { Refusal } from "./refusal.js";
import { type FileOptions, ServedFile } from "./served-file.js";

export interface Served {
  name: string;
  /** The model as it is now. A change gives a new object, so caches can be keyed by it. */
  current(): Promise<Model>;
}

function servedBuiltIn(name: string, options: BuiltInOptions): Served {
  let model: Promise<Model> | undefined;
  return { name, current: () => (model ??= load(name, options)) };
}

export class ModelRegistry {
  readonly #options: BuiltInOptions & FileOptions;
  readonly #byName = new Map<string, Served>();

  constructor(options: BuiltInOptions & FileOptions) {
    this.#options = options;
    for (const name of BUILT_IN_NAMES) this.#byName.set(name, servedBuiltIn(name, options));
  }

  get all(): Served[] {
    return [...this.#byName.values()];
  }

  /** Opens a file or a built-in that the person who started the server named. */
  async add(nameOrPath: string): Promise<Served> {
    const served = isBuiltIn(nameOrPath)
      ? servedBuiltIn(nameOrPath, this.#options)
      : await ServedFile.open(nameOrPath, this.#options);
    if (served instanceof ServedFile && this.#byName.has(served.name)) {
      throw new InputError(`${nameOrPath}: another model is called ${served.name}. Rename the file.`);
    }
    this.#byName.set(served.name, served);
    return served;
  }

  /** The model that a client named. */
  find(name: string): Served {
    const served = this.#byName.get(name);
    if (served) return served;
    const names = [...this.#byName.keys()].join(", ");
    throw new Refusal(404, `There is no model ${shown(name)}. The models are ${names}.`);
  }
}
