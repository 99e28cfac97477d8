/** Many methods on one split. */
import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import { withoutTargets } from "../inference/predict.js";
import { resampleCount } from "../metrics/bootstrap.js";
import type { MetricName } from "../metrics/scorecard.js";
import { vectorsFor } from "../models/default-vectors.js";
import { methodNamed } from "../models/registry.js";
import { type Supervision, targetsOf } from "../models/targets.js";
import { selectRows, type TrainingSet } from "../models/training-set.js";
import type { MethodEntry } from "./entries.js";
import { warnOfAbstention } from "./evaluate.js";
import { overlapOf, type Split } from "./splits.js";
import { type MethodResult, Standings } from "./standings.js";
import { type TrialData, type TrialOutcome, type TrialResult, trialTask } from "./trial.js";

export interface Comparison {
  /** How many rows were tested. */
  n: number;
  /** How many rows a model learned from; with folds, the first one. */
  trainingRows: number;
  /** How the rows were divided, in words. */
  split: string;
  /** How many test rows have their text among the training rows too. */
  overlap: number;
  labels: string[];
  /** The scores that tables show. The first ranks the methods. */
  metrics: MetricName[];
  resamples: number;
  seed: number;
  /** The setting that was swept. */
  sweep?: string;
  /** Best first. */
  methods: MethodResult[];
  failed: (Pick<MethodEntry, "method" | "name"> & { error: string })[];
}

export interface Experiment {
  data: TrainingSet;
  split: Split;
  entries: MethodEntry[];
  fitOptions: TrialData["fitOptions"];
  metrics?: MetricName[];
  sweep?: string;
}

const LOSSES: MetricName[] = ["hammingLoss", "oneError", "coverage", "rankingLoss", "kl"];
const DEFAULT_METRICS: Record<Supervision, MetricName[]> = {
  votes: ["ap", "acc1", "averagePrecision", "macroF1", "microF1", ...LOSSES],
  labels: ["macroF1", "microF1", "averagePrecision", "accuracy", ...LOSSES],
  label: ["accuracy", "macroF1", "averagePrecision", "macroPrecision", "macroRecall", "kl"],
};

/** Default vectors come from each fold's training rows alone, and are made once for all the methods. */
async function trialDataOf(
  { data, split, entries, fitOptions }: Experiment,
  runner: Runner,
  reporter: Reporter,
): Promise<TrialData> {
  const methods = await Promise.all(entries.map(({ method }) => methodNamed(method)));
  const needsDefault = fitOptions.vectors.length === 0 && methods.some(({ usesVectors }) => usesVectors);
  const folds: TrialData["folds"] = [];
  for (const { training, test } of split.folds) {
    const fold: TrialData["folds"][number] = { training, test: test.map(withoutTargets) };
    try {
      if (needsDefault)
        fold.defaultVectors = await vectorsFor(selectRows(data, training), fitOptions, runner, reporter);
    } catch (error) {
      // Each method that asks for vectors will meet this fault itself, and the others can still run.
      if (!(error instanceof InputError)) throw error;
    }
    folds.push(fold);
  }
  return { data, fitOptions, folds };
}

/** Each entry with its outcome on every fold, as soon as it has them all. */
async function* runEntries(
  shared: TrialData,
  entries: readonly MethodEntry[],
  runner: Runner,
  reporter: Reporter,
): AsyncGenerator<[MethodEntry, TrialOutcome[]]> {
  const trials = entries.flatMap(({ method, settings }) =>
    shared.folds.map((_, fold) => ({ method, settings, fold })),
  );
  const pending: TrialOutcome[] = [];
  let done = 0;
  reporter.progress("Comparing", done, trials.length);
  for await (const outcome of runner.map(trialTask, shared, trials)) {
    pending.push(outcome);
    reporter.progress("Comparing", ++done, trials.length);
    if (pending.length === shared.folds.length) yield [entries[done / pending.length - 1], pending.splice(0)];
  }
}

export async function runExperiment(
  experiment: Experiment,
  runner: Runner,
  reporter: Reporter,
): Promise<Comparison> {
  const { data, split, entries, fitOptions, sweep } = experiment;
  const tested = split.folds.flatMap(({ test }) => test);
  const targets = targetsOf(tested, data.labels);
  const metrics = experiment.metrics ?? DEFAULT_METRICS[targets.supervision];
  const overlap = overlapOf(data, split.folds);
  if (overlap.length > 0) {
    reporter.warn(
      `The text of ${counted(overlap.length, "test row")}, first row ${overlap[0].id}, is also among the training rows. That flatters methods that remember: remove the duplicates.`,
    );
  }

  const standings = new Standings(tested, targets, metrics[0], fitOptions.seed);
  const failed: Comparison["failed"] = [];
  const warned = new Map<string, Set<string>>();
  for await (const [entry, outcomes] of runEntries(
    await trialDataOf(experiment, runner, reporter),
    entries,
    runner,
    reporter,
  )) {
    const { method, name } = entry;
    const warn = (message: string): void =>
      void warned.set(message, (warned.get(message) ?? new Set<string>()).add(name));
    const failure = outcomes.find((outcome) => "error" in outcome);
    if (failure) {
      failed.push({ method, name, error: failure.error });
      reporter.warn(`${name} failed: ${failure.error}`);
      continue;
    }
    const folds = outcomes as TrialResult[];
    standings.add(entry, folds);
    for (const message of folds.flatMap(({ warnings }) => warnings)) warn(message);
    warnOfAbstention(
      "The model",
      folds.flatMap(({ forecasts }) => forecasts),
      { ...reporter, warn },
    );
  }
  // Only rows that no method can learn from defeat the prior.
  const hopeless = failed.find(({ method }) => method === "prior");
  if (hopeless) throw new InputError(hopeless.error);
  for (const [message, names] of warned) {
    reporter.warn(names.size === entries.length ? message : `${[...names].join(", ")}: ${message}`);
  }
  return {
    n: tested.length,
    trainingRows: split.folds[0].training.length,
    split: split.scheme,
    overlap: overlap.length,
    labels: data.labels,
    metrics,
    resamples: resampleCount(tested.length),
    seed: fitOptions.seed,
    sweep,
    methods: standings.ranked(),
    failed,
  };
}
