import { InputError } from "../base/errors.js";
import { silentReporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import type { Document, DocumentInput } from "../corpus/document.js";
import { isPresent, isRecord } from "../corpus/validate.js";
import { isBuiltIn } from "../inference/built-ins.js";
import type { BuiltInOptions } from "../inference/routes.js";
import type { ModelData } from "../models/contract.js";
import type { Change, ChangeOutcome, ChangeReport } from "../models/growth.js";
import { updateModelFile } from "../store/model-file.js";
import { toDocuments } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";

/** A known story's id is enough to send it new votes. */
export type StoryInput = DocumentInput | (Partial<Omit<Document, "id">> & { id: string | number | bigint });

export function toStories(inputs: readonly StoryInput[]): Document[] {
  const withText = (input: StoryInput): StoryInput =>
    isRecord(input) && isPresent(input.id) ? { ...input, text: input.text ?? "" } : input;
  return toDocuments((Array.isArray(inputs) ? inputs.map(withText) : inputs) as DocumentInput[]);
}

export interface ModelChange extends Omit<Change, "add"> {
  /** New stories, with or without votes, and new votes or text for known ones. */
  add?: readonly StoryInput[];
}

export type ChangeOptions = RunOptions & Pick<BuiltInOptions, "encoder">;

interface ChangeRequest {
  path: string;
  change: Change;
  encoderFolder?: string;
}

export async function changeData(
  model: ModelData,
  { change, encoderFolder }: Omit<ChangeRequest, "path">,
  run: RunOptions,
): Promise<ChangeOutcome> {
  const [{ changeModel }, { borrow }] = await Promise.all([
    import("../models/growth.js"),
    import("../inference/borrowed.js"),
  ]);
  return changeModel(model, change, { ...resolveRun(run), encoderFolder, borrow });
}

async function applyChange(request: ChangeRequest, run: RunOptions): Promise<ChangeReport> {
  return (await updateModelFile(request.path, (model) => changeData(model, request, run))).report;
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
    change: { ...change, add: toStories(change.add ?? []) },
    encoderFolder: options.encoder,
  };
  return options.runner
    ? (await collect(options.runner.map(changeTask, {}, [request])))[0]
    : applyChange(request, options);
}
