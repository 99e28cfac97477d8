/** Brings a model from an earlier file format up to the present one, in memory. */
import type { ModelData } from "../models/contract.js";
import { listTexts } from "../text/text-list.js";
import { fromFormat2 } from "./format-2.js";

/** Format 1 has its stories' headlines as a JSON list. */
function fromFormat1(model: ModelData): ModelData {
  if (!model.stories) return model;
  const headlines = listTexts(model.stories.headlines as unknown as string[]);
  return { ...model, stories: { ...model.stories, headlines } };
}

/** The step from format 1, then from format 2, and so on. */
const STEPS: ((model: ModelData) => ModelData)[] = [fromFormat1, fromFormat2];

export const FORMAT_VERSION: number = STEPS.length + 1;

export function migrate(model: ModelData, version: number): ModelData {
  return STEPS.slice(version - 1).reduce((older, step) => step(older), model);
}
