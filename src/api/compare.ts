import { availableParallelism } from "node:os";
import { InputError } from "../base/errors.js";
import { range } from "../compute/arrays.js";
import type { Document, DocumentInput } from "../corpus/document.js";
import { listed } from "../corpus/faults.js";
import { type Comparison, runExperiment } from "../evaluate/compare.js";
import { type EntryOptions, entriesOf, type MethodEntry } from "../evaluate/entries.js";
import { checkSplitOptions, type Split, type SplitOptions, splitRows } from "../evaluate/splits.js";
import type { SeenOptions } from "../evaluate/unseen.js";
import { METRIC_NAMES, type MetricName } from "../metrics/scorecard.js";
import { methodNamed } from "../models/registry.js";
import { keepVoted, labelsOf } from "../models/targets.js";
import { buildTrainingSet } from "../models/training-set.js";
import {
  type LearningOptions,
  resolveFitOptions,
  supervise,
  tokenizerOf,
  wantsEncoder,
} from "./fit-options.js";
import { toDocuments } from "./inputs.js";
import { resolveRun } from "./options.js";

export interface CompareOptions extends LearningOptions, EntryOptions, SplitOptions, SeenOptions {
  /** Test on these, and train on all the other documents. */
  test?: readonly DocumentInput[];
  /** The scores that tables show. The first ranks the methods. @default those that suit the rows' targets */
  metrics?: MetricName[];
}

/** Each thread holds a copy of the corpus and trains a model on it, at 2 GB or more for a million rows. */
const MOST_ROWS_IN_TRAINING = 1_000_000;

function threadsFor(rows: number): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(MOST_ROWS_IN_TRAINING / rows)));
}

function checkMetrics(metrics?: string[]): void {
  const unknown =
    metrics?.length === 0 ? "" : metrics?.find((name) => !METRIC_NAMES.includes(name as MetricName));
  if (unknown !== undefined) {
    throw new InputError(`There is no metric "${unknown}". The metrics are ${METRIC_NAMES.join(", ")}.`);
  }
}

/** Whether any of the methods takes an encoder. One that the user asked for must be taken. */
async function usesEncoder(entries: readonly MethodEntry[], options: LearningOptions): Promise<boolean> {
  const methods = await Promise.all(entries.map(({ method }) => methodNamed(method)));
  const isUsed = methods.some(({ takesEncoder }) => takesEncoder);
  if (isUsed || !wantsEncoder(options)) return isUsed;
  throw new InputError(
    "None of the methods can use a sentence encoder. Leave out --accurate, or add auto to --methods.",
  );
}

/** The training rows' labels, then any that only the test rows have. */
function labelsOfBoth(training: readonly Document[], test: readonly Document[]): string[] {
  const [learned, tested] = [labelsOf(training), labelsOf(test)];
  const unseen = tested.filter(
    (name) => !learned.some((label) => label.toLowerCase() === name.toLowerCase()),
  );
  if (unseen.length < tested.length) return [...learned, ...unseen];
  throw new InputError(
    `The test rows' labels (${listed(tested)}) are none of the training rows' (${listed(learned)}). Check --test.`,
  );
}

/** Trains and tests many methods on the same rows, with intervals and significance against the best. */
export async function compare(
  documents: readonly DocumentInput[],
  options: CompareOptions = {},
): Promise<Comparison> {
  const { runner, reporter } = resolveRun(options);
  const { metrics, sweep, includeSeen } = options;
  checkSplitOptions(options, options.test !== undefined);
  checkMetrics(metrics);
  const entries = await entriesOf(options);
  const takesEncoder = await usesEncoder(entries, options);

  const voted = (inputs: readonly DocumentInput[]): Document[] =>
    keepVoted(supervise(toDocuments(inputs), options, reporter), reporter);
  const rows = voted(documents);
  const test = options.test && voted(options.test);
  const labels = test && labelsOfBoth(rows, test);
  const data = await buildTrainingSet(rows, { tokenizer: tokenizerOf(options), runner, reporter, labels });
  const fitOptions = await resolveFitOptions(options, data, takesEncoder, reporter);
  const split: Split = test
    ? { folds: [{ training: range(data.documents.length), test }], scheme: "a separate test set" }
    : splitRows(data, options, fitOptions.seed);
  return runExperiment(
    { data, split, entries, fitOptions, metrics, sweep: sweep?.key, includeSeen },
    resolveRun({ ...options, threads: options.threads ?? threadsFor(rows.length) }).runner,
    reporter,
  );
}

/** A comparison as one self-contained HTML page. It quotes the titles of each method's worst errors. */
export async function comparisonReport(comparison: Comparison): Promise<string> {
  return (await import("../evaluate/reports/comparison-page.js")).comparisonPage(comparison);
}
