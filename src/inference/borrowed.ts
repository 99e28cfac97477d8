/** What a model borrows from the built-ins when it is trained afresh on its stories. */
import { fullText } from "../corpus/document.js";
import type { Stack } from "../models/auto/stack.js";
import type { ModelData, Pretraining } from "../models/contract.js";
import type { FitOptions } from "../models/fit.js";
import type { BuiltInState } from "../models/learners/built-in.js";
import type { TrainingSet } from "../models/training-set.js";
import { SHIPPED_ENCODERS, shippedEncoder } from "../vectors/encoder/fine-tuned.js";
import { pretrainingFor, teachersFor } from "./pretraining.js";

/** Today's built-ins do not fit an earlier release's encoder, so the model goes on with the one that it carries. */
function carriedPretraining({ info, state, inherited = new Uint32Array() }: ModelData): Pretraining {
  const carried = (state as Stack).learners.find(({ name }) => name === "built-in")?.state;
  const { labels, stack } = (carried ?? {}) as BuiltInState;
  const name = info.validation?.builtIn?.model ?? "the built-in";
  const builtIn = carried ? { name, labels, state: stack } : undefined;
  return { learned: inherited, languages: (state as Stack).otherLanguages ? info.languages : [], builtIn };
}

export function borrow(model: ModelData, data: TrainingSet): Pick<FitOptions, "teachers" | "pretraining"> {
  const teachers = teachersFor(data.languages, data.documents.map(fullText));
  const { encoder } = model.info;
  if (!encoder?.weights) return { teachers };
  const shipped = SHIPPED_ENCODERS.find((name) => shippedEncoder(name).revision === encoder.revision);
  return { teachers, pretraining: shipped ? pretrainingFor(data, shipped) : carriedPretraining(model) };
}
