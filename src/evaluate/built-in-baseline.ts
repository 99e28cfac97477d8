/** What the user would get with no model of their own: the built-in for the same labels, on the same rows. */
import { silentReporter } from "../base/reporter.js";
import { range, sum } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { type BuiltInName, dataOf, isBuiltIn, variantOf } from "../inference/built-ins.js";
import { TASKS } from "../inference/languages.js";
import { forecastAll } from "../inference/predict.js";
import type { Routes } from "../inference/routes.js";
import { seenBy } from "../inference/seen.js";
import type { Outcome } from "../metrics/scorecard.js";
import { scoreForecasts, type ValidationScores } from "../models/validation/scores.js";
import type { SeenOptions } from "./unseen.js";

export interface BuiltInBaseline extends ValidationScores {
  model: string;
  /** How many of the first scored rows are new to the built-in too. */
  n: number;
  /** The labels that both have. */
  labels: string[];
  /** The evaluated model's scores on those rows and labels. */
  own: ValidationScores;
}

export interface ScoredRows {
  documents: readonly Document[];
  outcomes: readonly Outcome[];
  labels: string[];
}

function sharedWith(name: BuiltInName, labels: readonly string[]): number[] {
  const theirs = dataOf(name).info.labels;
  return range(labels.length).filter((label) => theirs.includes(labels[label].toLowerCase()));
}

/** Beside a model that counts words stands a built-in that does, so that evaluating it stays quick. */
function builtInFor({ fallback, fast }: Routes, labels: readonly string[]): BuiltInName | undefined {
  if (typeof fallback === "string") return undefined;
  const { languages, encoder } = fallback.info;
  const countsWords = fast || !encoder;
  return TASKS.map((task) => `${task}-${languages[0]}`)
    .filter(isBuiltIn)
    .map((name) => ({ name, shared: sharedWith(name, labels).length }))
    .filter(({ shared }) => shared >= 2 && shared > labels.length / 2)
    .sort((a, b) => b.shared - a.shared)
    .map(({ name }) => variantOf(name, { fast: countsWords }))
    .find((name) => !countsWords || name.endsWith("-fast"));
}

/** Undefined if no built-in has most of the labels, or if it learned from all the rows. */
export async function builtInBaseline(
  routes: Routes,
  { documents, outcomes, labels }: ScoredRows,
  { includeSeen, runner }: SeenOptions & { runner: Runner },
): Promise<BuiltInBaseline | undefined> {
  const model = builtInFor(routes, labels);
  if (!model) return undefined;
  const theirRoutes: Routes = { fallback: model };
  const shared = sharedWith(model, labels);
  const onShared = (shares: ArrayLike<number>): number[] => shared.map((label) => shares[label]);
  const hasSeen = seenBy(theirRoutes);
  const rows = range(documents.length).filter(
    (row) => sum(onShared(outcomes[row].actual)) > 0 && (includeSeen || !hasSeen(documents[row])),
  );
  if (rows.length === 0) return undefined;
  const unseen = rows.map((row) => documents[row]);
  const names = shared.map((label) => labels[label]);
  const theirs = (await forecastAll(theirRoutes, unseen, runner, silentReporter)).map(({ emotions }) =>
    names.map((name) => emotions[name.toLowerCase()]),
  );
  const actual = rows.map((row) => onShared(outcomes[row].actual));
  const own = rows.map((row) => onShared(outcomes[row].predicted));
  return {
    model,
    n: rows.length,
    labels: names,
    ...scoreForecasts(theirs, actual),
    own: scoreForecasts(own, actual),
  };
}
