/** Which texts a model has learned from, itself or through the built-ins behind it. No score may count those. */
import { type Document, fullText } from "../corpus/document.js";
import { isAmong, isLearned, learnedBy, unionOf } from "../models/learned.js";
import { hasFlag } from "../network/stories.js";
import type { Fingerprints } from "../text/fingerprints.js";
import { languageOf } from "../text/language.js";
import { tokenize } from "../text/tokenizer.js";
import { learnedByEncoder } from "../vectors/encoder/fine-tuned.js";
import { type BuiltInName, blendOf, dataOf, type ModelSource } from "./built-ins.js";
import { type Routes, routedLanguages, sourceFor } from "./routes.js";

/** The texts that a built-in's encoder and word model learned from. */
export function learnedByBuiltIn(name: BuiltInName): Fingerprints | undefined {
  const blend = blendOf(name);
  if (!blend) return dataOf(name).learned;
  return unionOf([learnedByEncoder(blend.encoder), blend.words && dataOf(blend.words).learned]);
}

function recogniser(source: ModelSource): (text: string) => boolean {
  const none = new Uint32Array();
  if (typeof source === "string") {
    const learned = learnedByBuiltIn(source) ?? none;
    return (text: string): boolean => isAmong(learned, text);
  }
  const { info, stories, inherited = none } = source;
  const learned = learnedBy(source) ?? none;
  const byTokens = stories?.ids.some((_, story) => hasFlag(stories, story, "tokensOnly")) ?? false;
  return (text: string): boolean =>
    isLearned(learned, text) ||
    isAmong(inherited, text) ||
    (byTokens && isAmong(learned, tokenize(text, info.tokenizer).join(" ")));
}

/** Whether the model that would answer a document has learned its text. */
export function seenBy(routes: Routes): (document: Document) => boolean {
  const recognisers = new Map<ModelSource, (text: string) => boolean>();
  const languages = routes.byLanguage && routedLanguages(routes);
  return (document: Document): boolean => {
    const text = fullText(document);
    const source = sourceFor(routes, languages ? languageOf(text, languages) : null);
    const hasSeen = recognisers.get(source) ?? recogniser(source);
    recognisers.set(source, hasSeen);
    return hasSeen(text);
  };
}
