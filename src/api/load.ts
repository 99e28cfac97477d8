import { existsSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { isBuiltIn, variantOf } from "../inference/built-ins.js";
import { languagesFor, TASKS } from "../inference/languages.js";
import { type BuiltInOptions, tierOf } from "../inference/routes.js";
import type { Stack } from "../models/auto/stack.js";
import { readModelFile } from "../store/model-file.js";
import { shippedEncoder } from "../vectors/encoder/fine-tuned.js";
import { Model } from "./model.js";

/** Opens a model file, or a built-in by its name, such as `reactions-en`. */
export async function load(nameOrPath: string, options: BuiltInOptions = {}): Promise<Model> {
  const [tier, encoderFolder] = [tierOf(options), options.encoder];
  if (isBuiltIn(nameOrPath)) return new Model(variantOf(nameOrPath, tier), { encoderFolder });
  if (!existsSync(nameOrPath)) {
    throw new InputError(
      `${nameOrPath}: no such model file. Check the path, or name a built-in, such as reactions-en.\n` +
        `A built-in's task is ${TASKS.join(", ")}, and its language ${languagesFor("reactions").join(", ")}.`,
    );
  }
  const data = readModelFile(nameOrPath);
  const { encoder } = data.info;
  if (tier.accurate && (!encoder || encoder.name === shippedEncoder("english").name)) {
    throw new InputError(
      `${nameOrPath} was trained without --accurate. Train it with that flag, or leave it out.`,
    );
  }
  if (tier.fast && encoder && !(data.state as Stack).wordsOnly) {
    throw new InputError(
      `${nameOrPath} cannot forecast without its encoder. Train it again, or leave out --fast.`,
    );
  }
  return new Model(data, { encoderFolder, fast: tier.fast });
}
