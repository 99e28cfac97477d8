/** Which model answers a text in each language. */
import { InputError } from "../base/errors.js";
import type { OpenContext } from "../models/contract.js";
import type { Language } from "../text/language.js";
import { dataOf, type ModelSource, type Tier, variantOf } from "./built-ins.js";
import { type BuiltInTask, languagesFor } from "./languages.js";

/** Keep one such object, and threads keep its models open between calls. */
export interface Routes extends OpenContext {
  byLanguage?: Record<Language, ModelSource>;
  /** Answers every other text, or says why it cannot. */
  fallback: ModelSource;
}

export interface BuiltInOptions extends Tier {
  /** A folder that holds the model's encoder, to use in place of a download. */
  encoder?: string;
}

export function tierOf({ fast = false, accurate = false }: Tier): Required<Tier> {
  if (fast && accurate) throw new InputError("Choose either --fast or --accurate.");
  return { fast, accurate };
}

/** The languages that some model of the table reads. */
export function routedLanguages({ byLanguage, fallback }: Routes): Language[] {
  return byLanguage ? Object.keys(byLanguage) : dataOf(fallback).info.languages;
}

export function sourceFor({ byLanguage, fallback }: Routes, language: Language | null): ModelSource {
  return (language && byLanguage?.[language]) || fallback;
}

export function sourcesOf({ byLanguage = {}, fallback }: Routes): ModelSource[] {
  return [...new Set([fallback, ...Object.values(byLanguage)])];
}

/** The labels of every model that might answer. */
export function routedLabels(routes: Routes, sources: ModelSource[] = sourcesOf(routes)): string[] {
  return [...new Set(sources.flatMap((source) => dataOf(source).info.labels))];
}

const routesByKey = new Map<string, Routes>();

/** A task's built-ins, with the English one to fall back on. The same options give the same object. */
export function builtInRoutes(task: BuiltInTask, { encoder, ...options }: BuiltInOptions = {}): Routes {
  const tier = tierOf(options);
  const key = JSON.stringify([task, tier, encoder]);
  const routes = routesByKey.get(key) ?? {
    byLanguage: Object.fromEntries(
      languagesFor(task).map((language) => [language, variantOf(`${task}-${language}`, tier)]),
    ),
    fallback: variantOf(`${task}-en`, tier),
    encoderFolder: encoder,
  };
  routesByKey.set(key, routes);
  return routes;
}
