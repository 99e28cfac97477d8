/** Several binary SVMs over the same examples: one for each label, or for each class of one-versus-rest. */

import { counted } from "../../base/reporter.js";
import { argmax, range, rowOf, softmax } from "../../compute/arrays.js";
import type { FitContext, Score } from "../contract.js";
import { reorderRows } from "../masking.js";
import type { SettingSpec } from "../settings.js";
import type { SparseVector } from "../sparse.js";
import { leadingLabels, type Supervision, type Targets, trueLabels } from "../targets.js";
import { type BinaryProblem, type Examples, MOST_EPOCHS, svmTask } from "./solver.js";

export interface Machines {
  count: number;
  sparseWidth: number;
  /** A row of `count` weights for each sparse column, each dense column and the bias. */
  weights: Float32Array;
}

export const COST = {
  kind: "number",
  min: 0.0001,
  max: 10_000,
  about: "the SVM's C: higher fits the training rows more closely",
} as const satisfies SettingSpec;

export async function trainMachines(
  examples: Examples,
  count: number,
  isMember: (row: number, machine: number) => boolean,
  cost: number,
  { seed, runner, reporter }: FitContext<unknown>,
): Promise<Machines> {
  const { sparse, denseWidth } = examples;
  function* problems(): Generator<BinaryProblem> {
    for (let machine = 0; machine < count; machine++) {
      const members = new Uint8Array(sparse.starts.length - 1).map((_, row) =>
        Number(isMember(row, machine)),
      );
      yield { members, cost, seed };
    }
  }
  const weights = new Float32Array((sparse.width + denseWidth + 1) * count);
  let [machine, unfinished] = [0, 0];
  for await (const solution of runner.map(svmTask, examples, problems())) {
    for (let at = 0; at < solution.weights.length; at++) weights[at * count + machine] = solution.weights[at];
    if (!solution.converged) unfinished++;
    reporter.progress(`Training SVMs with C = ${cost}`, ++machine, count);
  }
  if (unfinished > 0) {
    reporter.warn(
      `${counted(unfinished, "SVM")} of ${count} had not converged after ${counted(MOST_EPOCHS, "epoch")} with C = ${cost}. A lower --set cost converges sooner.`,
    );
  }
  return { count, sparseWidth: sparse.width, weights };
}

/** The same machines for examples whose first sparse columns are in the given order. */
export function reorderColumns(machines: Machines, order: readonly number[]): Machines {
  return { ...machines, weights: reorderRows(machines.weights, order, machines.count) };
}

export function marginsOf(
  { count, sparseWidth, weights }: Machines,
  { columns, values }: SparseVector,
  dense: ArrayLike<number> = [],
): number[] {
  const margins = Array.from(weights.subarray(weights.length - count));
  const add = (column: number, value: number): void => {
    for (let machine = 0; machine < count; machine++)
      margins[machine] += value * weights[column * count + machine];
  };
  for (let at = 0; at < columns.length; at++) add(columns[at], values[at]);
  for (let at = 0; at < dense.length; at++) add(sparseWidth + at, dense[at]);
  return margins;
}

/** One machine a label, against the rest. A row's classes are the labels it was given, or its top-voted one. */
export function trainClassifier(
  examples: Examples,
  targets: Targets,
  cost: number,
  context: FitContext<unknown>,
): Promise<Machines> {
  const { labels, shares, supervision } = targets;
  const classes = range(shares.length / labels.length).map((row) =>
    supervision === "votes" ? [argmax(rowOf(shares, row, labels.length))] : trueLabels(targets, row),
  );
  return trainMachines(examples, labels.length, (row, label) => classes[row].includes(label), cost, context);
}

/** The largest margin wins. Where rows had several labels, so does any other that is positive. */
export function classify(margins: number[], supervision: Supervision): Score {
  return {
    shares: softmax(margins),
    labels: leadingLabels(margins, supervision === "labels" ? 0 : Infinity),
  };
}
