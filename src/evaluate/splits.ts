/** Which rows train and which test. */
import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import type { TrainingSet } from "../models/training-set.js";
import { type Fold, holdOut, randomFolds } from "../models/validation/folds.js";

export const SPLIT_NAMES = ["time", "random"] as const;

export interface SplitOptions {
  /** Test on the latest rows, or on a seeded draw. @default "time" if every row has one */
  split?: (typeof SPLIT_NAMES)[number];
  /** The share of the rows to test on. @default 0.25 */
  testShare?: number;
  /** Cross-validate: each row is tested once, by a model of the other folds. */
  folds?: number;
}

export interface TestFold {
  /** Rows of the corpus, in its order. */
  training: number[];
  test: Document[];
}

export interface Split {
  folds: TestFold[];
  /** How the rows were divided, in words. */
  scheme: string;
}

const MOST_FOLDS = 100;

export function checkSplitOptions({ split, testShare, folds }: SplitOptions, hasTestSet: boolean): void {
  if ([hasTestSet, folds !== undefined, (split ?? testShare) !== undefined].filter(Boolean).length > 1) {
    throw new InputError(
      "Divide the rows in one way: with --test, with --folds, or with --split and --test-share.",
    );
  }
  if (split !== undefined && !SPLIT_NAMES.includes(split)) {
    throw new InputError(`There is no split "${split}". The splits are ${SPLIT_NAMES.join(", ")}.`);
  }
  if (testShare !== undefined && !(testShare > 0 && testShare < 1)) {
    throw new InputError(`The test share must lie between 0 and 1, such as 0.25, but is ${testShare}.`);
  }
  if (folds !== undefined && !(Number.isInteger(folds) && folds >= 2 && folds <= MOST_FOLDS)) {
    throw new InputError(`folds must be a whole number from 2 to ${MOST_FOLDS}, not ${folds}.`);
  }
}

function testFoldOf({ documents }: TrainingSet, { train, validation }: Fold): TestFold {
  if (validation.length === 0 || train.length < 2) {
    throw new InputError(
      `${counted(documents.length, "row")} cannot be divided so. Give more rows, or a test set with --test.`,
    );
  }
  const inOrder = (rows: number[]): number[] => rows.toSorted((a, b) => a - b);
  return { training: inOrder(train), test: inOrder(validation).map((row) => documents[row]) };
}

export function splitRows(
  data: TrainingSet,
  { split, testShare = 0.25, folds }: SplitOptions,
  seed: number,
): Split {
  const { times, documents } = data;
  if (folds !== undefined) {
    return {
      folds: randomFolds(documents.length, folds, seed).map((fold) => testFoldOf(data, fold)),
      scheme: `${folds} random folds, each tested in turn`,
    };
  }
  const undated = documents.find((_, row) => Number.isNaN(times[row]));
  if (undated && split === "time") {
    throw new InputError(
      `Row ${undated.id} has no time to split by. Name the column with --time, or use --split random.`,
    );
  }
  const { scheme, ...fold } = holdOut(
    split === "random" ? times.map(() => Number.NaN) : times,
    testShare,
    seed,
  );
  const why = undated && !split ? ", since not every row has a time" : "";
  return { folds: [testFoldOf(data, fold)], scheme: scheme + why };
}
