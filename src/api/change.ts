import { InputError } from "../base/errors.js";
import { silentReporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import type { DocumentInput } from "../corpus/document.js";
import { isBuiltIn } from "../inference/built-ins.js";
import type { Change, ChangeReport } from "../models/growth.js";
import { updateModelFile } from "../store/model-file.js";
import { toDocuments } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface ModelChange extends Omit<Change, "add"> {
  /** New stories with their votes, and new votes for known ids. */
  add?: readonly DocumentInput[];
}

export type ChangeOptions = RunOptions;

interface ChangeRequest {
  path: string;
  change: Change;
}

async function applyChange({ path, change }: ChangeRequest, run: RunOptions): Promise<ChangeReport> {
  const { changeModel } = await import("../models/growth.js");
  const { report } = await updateModelFile(path, (model) => changeModel(model, change, resolveRun(run)));
  return report;
}

export const changeTask: Task<object, ChangeRequest, ChangeReport> = {
  name: "change",
  prepare: () => (request: ChangeRequest) =>
    applyChange(request, { runner: inlineRunner, reporter: silentReporter }),
};

/**
 * Adds and removes stories in a model file, as one transaction that is on the disk when this resolves.
 * Other writers wait their turn. Given a `runner`, all of it happens there.
 */
export async function changeModelFile(
  path: string,
  change: ModelChange,
  options: ChangeOptions = {},
): Promise<ChangeReport> {
  if (isBuiltIn(path))
    throw new InputError(`${path} is a built-in, which cannot change. Train a model of your own to add to.`);
  const request: ChangeRequest = {
    path,
    change: { ...change, add: toDocuments(change.add ?? []) },
  };
  return options.runner
    ? (await collect(options.runner.map(changeTask, {}, [request])))[0]
    : applyChange(request, options);
}
