import { existsSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { isBuiltIn, type Tier, variantOf } from "../inference/built-ins.js";
import { languagesFor, TASKS } from "../inference/languages.js";
import { type BuiltInOptions, tierOf } from "../inference/routes.js";
import type { Stack } from "../models/auto/stack.js";
import type { ModelData } from "../models/contract.js";
import { readModelFile } from "../store/model-file.js";
import { shippedEncoder } from "../vectors/encoder/fine-tuned.js";
import { Model, type ModelDescription } from "./model.js";

/** Why a user's model cannot answer in a tier, as the rest of a sentence about it. Undefined if it can. */
export function objectionTo(
  { fast, accurate }: Tier,
  { info: { encoder }, state }: ModelData,
): string | undefined {
  if (accurate && (!encoder || encoder.name === shippedEncoder("english").name))
    return "was trained without --accurate. Train it with that flag, or leave it out.";
  if (fast && encoder && !(state as Stack).wordsOnly)
    return "cannot forecast without its encoder. Train it again, or leave out --fast.";
  return undefined;
}

/** The parts of a model file that its description rests on. */
const DESCRIBED = /^model\/(info\/(?!encoder\/)|stories\/flags|vectors\/words)/;

function open(nameOrPath: string, options: BuiltInOptions, wanted?: RegExp): Model {
  const [tier, encoderFolder] = [tierOf(options), options.encoder];
  if (isBuiltIn(nameOrPath)) return new Model(variantOf(nameOrPath, tier), { encoderFolder });
  if (!existsSync(nameOrPath)) {
    throw new InputError(
      `${nameOrPath}: no such model file. Check the path, or name a built-in, such as reactions-en.\n` +
        `A built-in's task is ${TASKS.join(", ")}, and its language ${languagesFor("reactions").join(", ")}.`,
    );
  }
  const data = readModelFile(nameOrPath, wanted);
  const objection = objectionTo(tier, data);
  if (objection) throw new InputError(`${nameOrPath} ${objection}`);
  return new Model(data, { encoderFolder, fast: tier.fast });
}

/** Opens a model file, or a built-in by its name, such as `reactions-en`. */
export async function load(nameOrPath: string, options: BuiltInOptions = {}): Promise<Model> {
  return open(nameOrPath, options);
}

/** A model's `info`, without reading its weights or its stories. */
export function describe(nameOrPath: string, tier: Tier): ModelDescription {
  return open(nameOrPath, tier, DESCRIBED).info;
}
