/** What a new model starts from: a shipped encoder, the built-in with its labels, and the word models. */
import { fullText } from "../corpus/document.js";
import type { ModelData, Pretraining } from "../models/contract.js";
import type { TrainingSet } from "../models/training-set.js";
import { overlaps } from "../text/fingerprints.js";
import type { Language } from "../text/language.js";
import { learnedByEncoder, type ShippedEncoder } from "../vectors/encoder/fine-tuned.js";
import { BUILT_IN_NAMES, type BuiltInName, blendOf, CATALOGUE, dataOf, variantOf } from "./built-ins.js";
import { LANGUAGES, languagesFor } from "./languages.js";

/** A built-in with fewer of a corpus's labels answers another question. */
const LEAST_SHARED_LABELS = 0.5;

/** Undefined where no shipped encoder reads the corpus's main language. */
export function shippedEncoderFor(
  languages: readonly Language[],
  accurate: boolean,
): ShippedEncoder | undefined {
  const encoders = languages.map((language) => LANGUAGES[language]?.encoder);
  if (encoders.length > 0 && !encoders[0]) return undefined;
  if (encoders.includes("multilingual")) return "multilingual";
  return accurate ? "accurate" : "english";
}

/** The word models in these languages, but for those that learned the very texts. */
export function teachersFor(languages: readonly Language[], texts: readonly string[]): ModelData[] {
  return CATALOGUE.wordModels
    .filter((name) => languages.includes(name.split("-")[1]))
    .map(dataOf)
    .filter(({ learned }) => learned && !overlaps(learned, texts));
}

function closestBuiltIn(
  { labels, languages }: TrainingSet,
  encoder: ShippedEncoder,
): BuiltInName | undefined {
  const own = labels.map((label) => label.toLowerCase());
  const fitOf = (name: BuiltInName): number => {
    const blend = blendOf(name);
    const shared =
      blend?.encoder === encoder ? blend.labels.filter((label) => own.includes(label)).length : 0;
    if (shared < 2 || shared <= LEAST_SHARED_LABELS * own.length) return 0;
    return shared + (name.split("-")[1] === languages[0] ? 0.5 : 0);
  };
  const names = BUILT_IN_NAMES.map((name) => variantOf(name, { accurate: encoder === "accurate" }));
  return names.filter((name) => fitOf(name) > 0).sort((a, b) => fitOf(b) - fitOf(a))[0];
}

export function pretrainingFor(data: TrainingSet, encoder: ShippedEncoder): Pretraining {
  const pretraining: Pretraining = {
    learned: learnedByEncoder(encoder),
    languages: encoder === "multilingual" ? languagesFor("reactions") : ["en"],
  };
  const name = closestBuiltIn(data, encoder);
  if (!name) return pretraining;
  const { words } = blendOf(name) ?? {};
  const learned = words && dataOf(words).learned;
  const { info, state } = dataOf(name);
  // Its word model would rule out rows that the encoder never saw, and so leave too few to validate on.
  const texts = data.documents.map(fullText);
  if (learned && overlaps(learned, texts) && !overlaps(pretraining.learned, texts)) return pretraining;
  return { ...pretraining, builtIn: { name, labels: info.labels, state, learned } };
}
