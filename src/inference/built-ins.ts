/** The built-in models. Each is put together, when first needed, from an encoder's head and a word model. */
import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { type Blend, type FittedLearner, type Stack, stackOf } from "../models/auto/stack.js";
import type { ModelData, ModelInfo } from "../models/contract.js";
import { stateOfHead } from "../models/learners/scaler.js";
import { readModelFile } from "../store/model-file.js";
import type { Language } from "../text/language.js";
import { openFineTuned, type ShippedEncoder, shippedEncoder } from "../vectors/encoder/fine-tuned.js";
import { type BuiltInTask, LANGUAGES, languagesFor, TASKS } from "./languages.js";

/** Such as `reactions-en`, `topics-zh-fast` or `emotions-en-accurate`. */
export type BuiltInName = `${BuiltInTask}-${string}`;

/** A model as a task takes it. A built-in travels by name, and is read only where it is needed. */
export type ModelSource = ModelData | BuiltInName;

export interface Tier {
  /** Count words only, where a language has a word model. @default false */
  fast?: boolean;
  /** Use a larger encoder, downloaded once, where a language has one. @default false */
  accurate?: boolean;
}

/** How a built-in that reads with an encoder is blended. */
export interface BuiltInBlend
  extends Pick<ModelInfo, "labels" | "prior" | "supervision" | "documents" | "period" | "audiences">,
    Blend {
  encoder: ShippedEncoder;
  head: string;
  /** The mean shares of the head's training rows, where they are not the readers' own. @default prior */
  headPrior?: number[];
  /** The word model whose learners join the head, if any do. */
  words?: BuiltInName;
}

/** `models/built-ins.json`, which scripts/built-ins writes. */
export interface Catalogue {
  wordModels: BuiltInName[];
  /** By a built-in's name, or by a task and an encoder for the languages that have none of their own. */
  blends: Record<string, BuiltInBlend>;
}

export const CATALOGUE_PATH: string = packagePath("models", "built-ins.json");
export const CATALOGUE: Catalogue = JSON.parse(readFileSync(CATALOGUE_PATH, "utf8"));

/** Those of the default tier. */
export const BUILT_IN_NAMES: readonly BuiltInName[] = TASKS.flatMap((task) =>
  languagesFor(task).map((language) => `${task}-${language}` as const),
);

const TIER_SUFFIX = /-(fast|accurate)$/;
const opened = new Map<BuiltInName, ModelData>();

export function isBuiltIn(name: string): name is BuiltInName {
  return (BUILT_IN_NAMES as readonly string[]).includes(name.replace(TIER_SUFFIX, ""));
}

/** The built-in that answers for `name` in a tier. A language that lacks the tier has the default. */
export function variantOf(name: BuiltInName, { fast, accurate }: Tier = {}): BuiltInName {
  const plain = name.replace(TIER_SUFFIX, "") as BuiltInName;
  const wanted: BuiltInName = fast ? `${plain}-fast` : accurate ? `${plain}-accurate` : name;
  return CATALOGUE.wordModels.includes(wanted) || wanted in CATALOGUE.blends ? wanted : plain;
}

export function wordModelPath(name: BuiltInName): string {
  return packagePath("models", `${name}.moodcast`);
}

/** Undefined for a word model. */
export function blendOf(name: BuiltInName): BuiltInBlend | undefined {
  if (name.endsWith("-fast")) return undefined;
  const [task, language] = name.split("-");
  return CATALOGUE.blends[name] ?? CATALOGUE.blends[`${task}-${LANGUAGES[language].encoder}`];
}

/** The encoder's head and the word model's learners, each giving what it adds to the log of the prior. */
export function learnersOf({
  encoder,
  head,
  prior,
  headPrior = prior,
  words,
}: Pick<BuiltInBlend, "encoder" | "head" | "prior" | "headPrior" | "words">): Omit<
  FittedLearner,
  "weight"
>[] {
  const { file } = openFineTuned(shippedEncoder(encoder).weights);
  const biases = file
    .floats(`heads.${head}.bias`)
    .values.map((bias, label) => bias - Math.log(headPrior[label]));
  const state = stateOfHead(file.floats(`heads.${head}.weight`).values, biases);
  return [{ name: "encoder", state }, ...(words ? (dataOf(words).state as Stack).learners : [])];
}

/** Its weights are read only once they are asked for, since listing the built-ins needs none. */
export function assemble(blend: BuiltInBlend, language: Language): ModelData {
  const { labels, prior, supervision, documents, period, audiences, encoder, weights } = blend;
  let stack: Stack | undefined;
  return {
    info: {
      method: "auto",
      summary: `a fine-tuned sentence encoder${weights.ngrams ? ", blended with a word model" : ""}`,
      ...{ labels, prior, supervision, documents, period, audiences },
      languages: [language],
      tokenizer: "standard",
      settings: {},
      seed: 1,
      encoder: shippedEncoder(encoder),
    },
    get state(): Stack {
      stack ??= stackOf(learnersOf(blend), blend);
      return stack;
    },
  };
}

export function dataOf(source: ModelSource): ModelData {
  if (typeof source !== "string") return source;
  let data = opened.get(source);
  if (!data) {
    const blend = blendOf(source);
    data = blend ? assemble(blend, source.split("-")[1]) : readModelFile(wordModelPath(source));
    opened.set(source, data);
  }
  return data;
}
