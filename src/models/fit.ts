import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import { fullText } from "../corpus/document.js";
import { joinStories, selectStories, storiesOf } from "../network/stories.js";
import type { Fingerprints } from "../text/fingerprints.js";
import { EmbeddingCache, type Embeddings } from "../vectors/embeddings.js";
import type { EncoderIdentity } from "../vectors/encoder/index.js";
import { extendVectors, lowerCased } from "../vectors/extend.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { ModelData, Pretraining } from "./contract.js";
import { learnedOf, unionOf } from "./learned.js";
import { periodOf } from "./period.js";
import { methodNamed } from "./registry.js";
import { resolveSettings, type SettingValues } from "./settings.js";
import { priorOf, warnOfUnvoted } from "./targets.js";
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
  /** The encoder's vectors of these very rows, where an earlier fit kept some. */
  embeddings?: Embeddings;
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

/** Every row that has votes or words, in input order, and vectors for the words of all. */
function archiveOf(
  { documents, votes, tokens, labels, unvoted }: TrainingSet,
  vectors: WordVectors,
  embeddings: Embeddings | undefined,
): Pick<ModelData, "stories" | "vectors"> {
  const voted = { ...storiesOf(documents, votes, tokens), embeddings };
  if (!unvoted) return { stories: voted, vectors };
  const zeros = new Float64Array(unvoted.documents.length * labels.length);
  return {
    stories: selectStories(
      joinStories(voted, storiesOf(unvoted.documents, zeros, unvoted.tokens)),
      unvoted.order,
    ),
    vectors: extendVectors(vectors, unvoted.tokens),
  };
}

function tellOfUnvoted({ unvoted }: TrainingSet, areStored: boolean, reporter: Reporter): void {
  const stored = areStored ? (unvoted?.documents.length ?? 0) : 0;
  warnOfUnvoted((unvoted?.count ?? 0) - stored, reporter);
  if (stored > 0)
    reporter.warn(
      `Stored ${counted(stored, "row")} with no votes or label, to search but not to learn from.`,
    );
}

/** The texts that the built-ins behind a model of these options learned from. `settings` must be resolved. */
export async function inheritedBy({
  method,
  settings = {},
  ...given
}: FitOptions): Promise<Fingerprints | undefined> {
  const sources = (await methodNamed(method)).borrows?.({ settings, ...given }) ?? [];
  return unionOf(sources.map(({ learned }) => learned));
}

export async function fitModel(
  data: TrainingSet,
  fitOptions: FitOptions,
  runner: Runner,
  reporter: Reporter,
): Promise<ModelData> {
  const { seed, lexicon, encoder } = fitOptions;
  const suppliedVectors =
    data.tokenizer === "whitespace" ? fitOptions.vectors : fitOptions.vectors.map(lowerCased);
  const embeddings = new EmbeddingCache(data.documents.length, fitOptions.embeddings);
  const method = await methodNamed(fitOptions.method);
  const settings = resolveSettings(fitOptions.method, method.settings, fitOptions.settings);
  const prior = priorOf(data);
  requireSomethingToLearn(data);
  warnOfIdleLabels(data.labels, prior, reporter);

  let chosen = fitOptions.defaultVectors && Promise.resolve(fitOptions.defaultVectors);
  const vectors = (): Promise<WordVectors> => {
    chosen ??= import("./default-vectors.js").then(({ vectorsFor }) =>
      vectorsFor(data, { vectors: suppliedVectors, seed }, runner, reporter),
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
    embeddings,
    pretraining: fitOptions.pretraining,
    teachers: fitOptions.teachers,
  });
  tellOfUnvoted(data, fitted.keepStories === true, reporter);
  const model: ModelData = {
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
    learned: learnedOf(data.documents.map(fullText)),
    inherited: await inheritedBy({ ...fitOptions, settings }),
  };
  if (!fitted.keepStories || !fitted.vectors) return model;
  const recipe = method.refits ? { settings, hasOwnVectors: suppliedVectors.length > 0 } : undefined;
  return {
    ...model,
    ...archiveOf(data, fitted.vectors, embeddings.kept),
    growth: { recipe, pending: 0, languageCounts: data.languageCounts ?? {}, dropped: new Float64Array() },
  };
}
