/** One method trained and tested on one fold: the unit of a comparison's work. */
import { messageOf } from "../base/errors.js";
import { type Reporter, silentReporter } from "../base/reporter.js";
import { chunks } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import type { Document } from "../corpus/document.js";
import { Router } from "../inference/router.js";
import { type FitOptions, fitModel } from "../models/fit.js";
import type { Forecast } from "../models/forecast.js";
import type { SettingValues } from "../models/settings.js";
import { selectRows, type TrainingSet } from "../models/training-set.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/** What all the trials of a comparison share. */
export interface TrialData {
  data: TrainingSet;
  fitOptions: Omit<FitOptions, "method" | "settings">;
  folds: { training: number[]; test: Document[]; defaultVectors?: WordVectors }[];
}

export interface Trial {
  method: string;
  settings: SettingValues;
  fold: number;
}

export interface TrialResult {
  forecasts: Forecast[];
  /** With the values that the method chose itself. */
  settings: SettingValues;
  trainSeconds: number;
  predictSeconds: number;
  warnings: string[];
}

export type TrialOutcome = TrialResult | { error: string };

const ROWS_PER_BATCH = 1024;

/** Each trial keeps to one thread, so that the methods' times compare. */
async function runTrial(
  { data, fitOptions, folds }: TrialData,
  { method, settings, fold }: Trial,
): Promise<TrialResult> {
  const { training, test, defaultVectors } = folds[fold];
  const warnings: string[] = [];
  const reporter: Reporter = { ...silentReporter, warn: (message: string) => void warnings.push(message) };
  const rows = selectRows(data, training);
  const started = performance.now();
  const model = await fitModel(
    rows,
    { ...fitOptions, method, settings, defaultVectors },
    inlineRunner,
    reporter,
  );
  const trained = performance.now();
  const router = new Router({ fallback: model });
  const forecasts: Forecast[] = [];
  for (const batch of chunks(test, ROWS_PER_BATCH))
    forecasts.push(...(await router.predict(router.read(batch), { exact: true })));
  const [trainSeconds, predictSeconds] = [(trained - started) / 1000, (performance.now() - trained) / 1000];
  return { forecasts, settings: model.info.settings, trainSeconds, predictSeconds, warnings };
}

export const trialTask: Task<TrialData, Trial, TrialOutcome> = {
  name: "trial",
  prepare(shared: TrialData): (trial: Trial) => Promise<TrialOutcome> {
    return (trial) => runTrial(shared, trial).catch((error: unknown) => ({ error: messageOf(error) }));
  },
};
