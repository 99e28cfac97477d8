/** Which model answers a text in each language. */
import type { OpenContext } from "../models/contract.js";
import type { Language } from "../text/language.js";
import { type BuiltInTask, builtInsFor, dataOf, type ModelSource, variantOf } from "./built-ins.js";

/** Keep one such object, and threads keep its models open between calls. */
export interface Routes extends OpenContext {
  byLanguage?: Partial<Record<Language, ModelSource>>;
  /** Answers every other text, or says why it cannot. */
  fallback: ModelSource;
}

export interface BuiltInOptions {
  /** Use the built-ins with a sentence encoder, which is downloaded once. @default false */
  accurate?: boolean;
  /** A folder that holds the model's encoder, to use in place of a download. */
  encoder?: string;
}

export function sourceFor({ byLanguage, fallback }: Routes, language: Language | null): ModelSource {
  return (language && byLanguage?.[language]) || fallback;
}

export function sourcesOf({ byLanguage = {}, fallback }: Routes): ModelSource[] {
  return [...new Set([fallback, ...Object.values(byLanguage)])];
}

/** The labels of every model that might answer. */
export function routedLabels(routes: Routes): string[] {
  return [...new Set(sourcesOf(routes).flatMap((source) => dataOf(source).info.labels))];
}

const routesByKey = new Map<string, Routes>();

/** A task's built-ins, with the English one to fall back on. The same options give the same object. */
export function builtInRoutes(task: BuiltInTask, { accurate = false, encoder }: BuiltInOptions = {}): Routes {
  const key = `${task} ${accurate} ${encoder}`;
  const routes = routesByKey.get(key) ?? {
    byLanguage: Object.fromEntries(
      builtInsFor(task).map(([language, name]) => [language, variantOf(name, accurate)]),
    ),
    fallback: variantOf(`${task}-en`, accurate),
    encoderFolder: encoder,
  };
  routesByKey.set(key, routes);
  return routes;
}
