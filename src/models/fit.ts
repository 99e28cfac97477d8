import { InputError } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import { storiesOf } from "../network/stories.js";
import type { EncoderIdentity } from "../vectors/encoder/index.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { ModelData, Pretraining } from "./contract.js";
import { periodOf } from "./period.js";
import { methodNamed } from "./registry.js";
import { resolveSettings, type SettingValues } from "./settings.js";
import { priorOf } from "./targets.js";
import type { TrainingSet } from "./training-set.js";

/** A method and all that it is given besides the rows. Plain data, so it can go to a worker. */
export interface FitOptions {
  method: string;
  settings?: SettingValues;
  seed: number;
  vectors: WordVectors[];
  /** The default vectors for these very rows, where several methods share the cost of making them. */
  defaultVectors?: WordVectors;
  lexicon?: Map<string, string[]>;
  encoder?: EncoderIdentity;
  encoderFolder?: string;
  pretraining?: Pretraining;
  teachers?: ModelData[];
}

function requireSomethingToLearn({ labels, tokens }: TrainingSet): void {
  if (labels.length < 2) {
    throw new InputError(
      `Every row has the label "${labels[0]}". A model needs at least two to choose from.`,
    );
  }
  if (tokens.ids.length === 0) {
    throw new InputError("No row has any words. Name the column that holds the text with --text.");
  }
}

function warnOfIdleLabels(labels: string[], prior: number[], reporter: Reporter): void {
  const idle = labels.filter((_, label) => prior[label] === 0);
  if (idle.length > 0)
    reporter.warn(`No training row has ${idle.join(" or ")}, so the model cannot learn it.`);
}

export async function fitModel(
  data: TrainingSet,
  fitOptions: FitOptions,
  runner: Runner,
  reporter: Reporter,
): Promise<ModelData> {
  const { seed, lexicon, encoder, vectors: suppliedVectors } = fitOptions;
  const method = await methodNamed(fitOptions.method);
  const settings = resolveSettings(fitOptions.method, method.settings, fitOptions.settings);
  const prior = priorOf(data);
  requireSomethingToLearn(data);
  warnOfIdleLabels(data.labels, prior, reporter);

  let chosen = fitOptions.defaultVectors && Promise.resolve(fitOptions.defaultVectors);
  const vectors = (): Promise<WordVectors> => {
    chosen ??= import("./default-vectors.js").then(({ vectorsFor }) =>
      vectorsFor(data, fitOptions, runner, reporter),
    );
    return chosen;
  };
  const fitted = await method.fit(data, {
    settings,
    seed,
    runner,
    reporter,
    vectors,
    suppliedVectors,
    lexicon,
    encoder,
    encoderFolder: fitOptions.encoderFolder,
    pretraining: fitOptions.pretraining,
    teachers: fitOptions.teachers,
  });
  return {
    info: {
      method: fitOptions.method,
      summary: method.summary,
      labels: data.labels,
      prior,
      supervision: data.supervision,
      documents: data.documents.length,
      period: periodOf(data.times),
      languages: fitted.languages ?? data.languages,
      tokenizer: data.tokenizer,
      settings: { ...settings, ...fitted.tuned },
      seed,
      validation: fitted.validation,
      topics: fitted.topics,
      audiences: fitted.audiences,
      encoder: method.takesEncoder ? encoder : undefined,
    },
    state: fitted.state,
    vectors: fitted.vectors,
    stories: fitted.keepStories ? storiesOf(data.documents, data.votes, data.tokens) : undefined,
  };
}
