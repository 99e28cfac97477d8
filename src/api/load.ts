import { existsSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { BUILT_IN_NAMES, isBuiltIn, variantOf } from "../inference/built-ins.js";
import type { BuiltInOptions } from "../inference/routes.js";
import { readModelFile } from "../store/model-file.js";
import { Model } from "./model.js";

/** Opens a model file, or a built-in by its name, such as `reactions-en`. */
export async function load(nameOrPath: string, { accurate, encoder }: BuiltInOptions = {}): Promise<Model> {
  if (isBuiltIn(nameOrPath)) return new Model(variantOf(nameOrPath, accurate), encoder);
  if (!existsSync(nameOrPath)) {
    const names = BUILT_IN_NAMES.filter((name) => !name.endsWith("-accurate")).join(", ");
    throw new InputError(`${nameOrPath}: no such model file. Check the path, or name a built-in: ${names}.`);
  }
  const data = readModelFile(nameOrPath);
  if (accurate && !data.info.encoder) {
    throw new InputError(
      `${nameOrPath} was trained without a sentence encoder. Train it with --accurate, or leave that flag out.`,
    );
  }
  return new Model(data, encoder);
}
