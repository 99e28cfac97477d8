import { counted, type Reporter } from "../base/reporter.js";
import { byName } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { dataOf } from "../inference/built-ins.js";
import { forecastAll } from "../inference/predict.js";
import type { Routes } from "../inference/routes.js";
import type { Forecast } from "../models/forecast.js";
import { keepVoted, leadingLabels, targetsOf } from "../models/targets.js";
import { type Assessment, assess, outcomesOf } from "./assessment.js";

export interface Evaluation extends Assessment {
  n: number;
  /** How many rows the model had nothing to say about. They count by its prior. */
  abstained: number;
  labels: string[];
  /** The same scores for always answering with the training rows' mean shares. */
  prior: Assessment;
}

/** A few empty rows are normal. More suggest the wrong model, language or column. */
const NOTABLE_ABSTENTION = 0.1;

export function warnOfAbstention(who: string, forecasts: readonly Forecast[], reporter: Reporter): number {
  const silent = forecasts.filter(({ reason }) => reason);
  if (silent.length > NOTABLE_ABSTENTION * forecasts.length) {
    reporter.warn(
      `${who} had nothing to say about ${silent.length} of ${counted(forecasts.length, "row")}, which count by its prior. In the first, ${silent[0].reason}.`,
    );
  }
  return silent.length;
}

export async function evaluateModel(
  routes: Routes,
  rows: readonly Document[],
  runner: Runner,
  reporter: Reporter,
): Promise<Evaluation> {
  const { labels, prior } = dataOf(routes.fallback).info;
  const documents = keepVoted(rows, reporter);
  const targets = targetsOf(documents, labels);
  const forecasts = await forecastAll(routes, documents, runner, reporter);
  const constant = {
    emotions: byName(labels, prior),
    labels: leadingLabels(prior).map((label) => labels[label]),
  };
  return {
    n: documents.length,
    abstained: warnOfAbstention("The model", forecasts, reporter),
    labels: [...labels],
    ...assess(outcomesOf(forecasts, targets), targets),
    prior: assess(
      outcomesOf(
        forecasts.map(() => constant),
        targets,
      ),
      targets,
    ),
  };
}
