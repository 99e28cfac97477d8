/** A copy of a model that can be passed on: it holds no story, and no word of one that could be read. */
import { InputError } from "../base/errors.js";
import type { ModelData } from "./contract.js";
import { learnedBy } from "./learned.js";
import { maskVectors } from "./masking.js";
import { methodNamed } from "./registry.js";

export async function weightsOnly(model: ModelData): Promise<ModelData> {
  const { info, state, vectors, inherited } = model;
  const { dropStories, maskWords, needsStories } = await methodNamed(info.method);
  const seen = { learned: learnedBy(model), inherited };
  if (dropStories) return { ...dropStories(model), ...seen };
  if (info.masked) return model;
  if (maskWords) {
    const masked = { ...info, topics: undefined, masked: true };
    return { info: masked, state: maskWords(state), vectors: vectors && maskVectors(vectors), ...seen };
  }
  const fault = needsStories ? "is nothing but its stories" : "keeps a record of each training row";
  throw new InputError(`A ${info.method} model ${fault}. To share weights only, train with --method auto.`);
}
