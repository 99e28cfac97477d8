/** The built-in models. Each is put together, when first needed, from an encoder's head and a word model. */
import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import type { FittedLearner, Stack } from "../models/auto/stack.js";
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
  extends Pick<ModelInfo, "labels" | "prior" | "supervision" | "documents">,
    Pick<Stack, "biases" | "thresholds"> {
  encoder: ShippedEncoder;
  head: string;
  headWeight: number;
  /** The word model that it leans on, if any. */
  words?: { model: BuiltInName; weight: number };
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

function stackOf({ encoder, head, headWeight, words, biases, thresholds }: BuiltInBlend): Stack {
  const { file } = openFineTuned(shippedEncoder(encoder).weights);
  const state = stateOfHead(
    file.floats(`heads.${head}.weight`).values,
    file.floats(`heads.${head}.bias`).values,
  );
  const learners: FittedLearner[] = [{ name: "encoder", state, weight: headWeight }];
  if (!words) return { learners, biases, thresholds };
  const own = dataOf(words.model).state as Stack;
  for (const { weight, slope = 0, ...learner } of own.learners)
    learners.push({ ...learner, weight: words.weight * weight, slope: words.weight * slope });
  return {
    learners,
    biases: biases.map((bias, label) => bias + words.weight * own.biases[label]),
    thresholds,
  };
}

/** Its weights are read only once they are asked for, since listing the built-ins needs none. */
export function assemble(blend: BuiltInBlend, language: Language): ModelData {
  const { labels, prior, supervision, documents, encoder, words } = blend;
  let stack: Stack | undefined;
  return {
    info: {
      method: "auto",
      summary: `a fine-tuned sentence encoder${words ? ", blended with a word model" : ""}`,
      ...{ labels, prior, supervision, documents },
      languages: [language],
      tokenizer: "standard",
      settings: {},
      seed: 1,
      encoder: shippedEncoder(encoder),
    },
    get state(): Stack {
      stack ??= stackOf(blend);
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
