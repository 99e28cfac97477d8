/** Many methods on one split. */
import { InputError, messageOf } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { withoutTargets } from "../inference/predict.js";
import { resampleCount } from "../metrics/bootstrap.js";
import type { MetricName } from "../metrics/scorecard.js";
import { vectorsFor } from "../models/default-vectors.js";
import { inheritedBy } from "../models/fit.js";
import { isAmong, isLearned, learnedOf, unionOf } from "../models/learned.js";
import { methodNamed } from "../models/registry.js";
import { type Supervision, targetsOf } from "../models/targets.js";
import { selectRows, type TrainingSet } from "../models/training-set.js";
import { overlaps } from "../text/fingerprints.js";
import type { MethodEntry } from "./entries.js";
import { warnOfAbstention } from "./scoreboard.js";
import type { Split } from "./splits.js";
import { type MethodResult, Standings } from "./standings.js";
import { type Trial, type TrialData, type TrialOutcome, type TrialResult, trialTask } from "./trial.js";
import { type SeenOptions, SeenRows } from "./unseen.js";

export interface Comparison {
  /** How many rows were tested. */
  n: number;
  /** How many rows a model learned from; with folds, the first one. */
  trainingRows: number;
  /** How the rows were divided, in words. */
  split: string;
  /** How many test rows have their text among the training rows too. */
  overlap: number;
  /** Those, and the ones that a built-in behind a method learned from. They are not among `n`, unless `includeSeen`. */
  seen: number;
  includeSeen?: boolean;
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

export interface Experiment extends SeenOptions {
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

/** The experiment without the test rows that any method will have learned, so that all are tested on the same. */
async function withoutSeenRows(
  experiment: Experiment,
  reporter: Reporter,
): Promise<Experiment & Pick<Comparison, "overlap" | "seen">> {
  const { data, split, entries } = experiment;
  const tested = split.folds.flatMap(({ test }) => test.map(fullText));
  // Better to do without a teacher than without the many test rows that it learned.
  const teachers = experiment.fitOptions.teachers?.filter(
    ({ learned }) => learned && !overlaps(learned, tested),
  );
  const fitOptions = { ...experiment.fitOptions, teachers };
  const inherited = unionOf(
    await Promise.all(
      entries.map(({ method, settings }) => inheritedBy({ ...fitOptions, method, settings })),
    ),
  );
  const texts = data.documents.map(fullText);
  const seen = new SeenRows(experiment);
  let overlap = 0;
  const folds = split.folds.map(({ training, test }) => {
    const learned = learnedOf(training.map((row) => texts[row]));
    const isSeen = (document: Document): boolean => {
      const text = fullText(document);
      const isRepeat = isLearned(learned, text);
      overlap += Number(isRepeat);
      return isRepeat || (inherited !== undefined && isAmong(inherited, text));
    };
    return { training, test: seen.select(test, isSeen) };
  });
  if (seen.count === overlap)
    seen.tell(reporter, "the methods", "Test on texts that are not among the training rows");
  else seen.tell(reporter, "the methods or a built-in behind auto", "Test on newer rows, use --fast");
  return { ...experiment, fitOptions, split: { ...split, folds }, overlap, seen: seen.count };
}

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

/** A trial reports its own faults, so one that throws has lost its thread. The trials after it are started again. */
async function* runTrials(
  shared: TrialData,
  trials: readonly Trial[],
  runner: Runner,
): AsyncGenerator<TrialOutcome> {
  for (let done = 0; done < trials.length; ) {
    try {
      for await (const outcome of runner.map(trialTask, shared, trials.slice(done))) {
        done++;
        yield outcome;
      }
    } catch (error) {
      // The prior needs next to nothing, so then the fault is the runner's.
      if (error instanceof InputError || (trials[done]?.method ?? "prior") === "prior") throw error;
      done++;
      yield { error: messageOf(error) };
    }
  }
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
  for await (const outcome of runTrials(shared, trials, runner)) {
    pending.push(outcome);
    reporter.progress("Comparing", ++done, trials.length);
    if (pending.length === shared.folds.length) yield [entries[done / pending.length - 1], pending.splice(0)];
  }
}

export async function runExperiment(
  planned: Experiment,
  runner: Runner,
  reporter: Reporter,
): Promise<Comparison> {
  const experiment = await withoutSeenRows(planned, reporter);
  const { data, split, entries, fitOptions, sweep, overlap, seen, includeSeen } = experiment;
  const tested = split.folds.flatMap(({ test }) => test);
  const targets = targetsOf(tested, data.labels);
  const metrics = experiment.metrics ?? DEFAULT_METRICS[targets.supervision];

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
    overlap,
    seen,
    includeSeen,
    labels: data.labels,
    metrics,
    resamples: resampleCount(tested.length),
    seed: fitOptions.seed,
    sweep,
    methods: standings.ranked(),
    failed,
  };
}
