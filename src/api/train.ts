import { InputError } from "../base/errors.js";
import type { DocumentInput } from "../corpus/document.js";
import { fitModel } from "../models/fit.js";
import { DEFAULT_METHOD, methodNamed } from "../models/registry.js";
import { resolveSettings } from "../models/settings.js";
import { buildTrainingSet } from "../models/training-set.js";
import {
  type LearningOptions,
  resolveFitOptions,
  supervise,
  tokenizerOf,
  wantsEncoder,
} from "./fit-options.js";
import { toDocuments } from "./inputs.js";
import { Model } from "./model.js";
import { resolveRun } from "./options.js";

export interface TrainOptions extends LearningOptions {
  /** One of `METHOD_NAMES`. @default "auto" */
  method?: string;
}

/** Learns a model from documents that have `votes`, a `label` or `labels`. */
export async function train(documents: readonly DocumentInput[], options: TrainOptions = {}): Promise<Model> {
  const { method = DEFAULT_METHOD } = options;
  const { runner, reporter } = resolveRun(options);
  // A typing mistake should not wait for the corpus to be tokenized.
  const { settings, takesEncoder = false } = await methodNamed(method);
  resolveSettings(method, settings, options.settings);
  if (wantsEncoder(options) && !takesEncoder) {
    throw new InputError(
      `${method} cannot use a sentence encoder. Leave out --accurate, or use --method auto.`,
    );
  }
  const data = await buildTrainingSet(supervise(toDocuments(documents), options, reporter), {
    tokenizer: tokenizerOf(options),
    runner,
    reporter,
  });
  const fitOptions = await resolveFitOptions(options, data, takesEncoder, reporter);
  return new Model(await fitModel(data, { method, ...fitOptions }, runner, reporter), {
    encoderFolder: fitOptions.encoderFolder,
  });
}
