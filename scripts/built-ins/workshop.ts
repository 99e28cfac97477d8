/** What a built-in's recipe is, and the training call that they all share. */
import { Model } from "../../src/api/model.js";
import { terminalReporter as reporter } from "../../src/cli/reporter.js";
import { threadRunner } from "../../src/compute/threads.js";
import type { Document } from "../../src/corpus/document.js";
import type { Stack } from "../../src/models/auto/stack.js";
import type { ModelData } from "../../src/models/contract.js";
import { fitModel } from "../../src/models/fit.js";
import { bloomFilterOf } from "../../src/models/learners/bloom-filter.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { resolveEncoder } from "../../src/vectors/encoder/index.js";
import type { Sources } from "./sources.js";

export interface Exam {
  title: string;
  rows: Document[];
}

export interface BuiltIn {
  /** What it answers, in a sentence. */
  purpose: string;
  /** What it learned from, and how. */
  training: string;
  credits: string[];
  /** Where it misleads. */
  cautions: string[];
  build(sources: Sources): Promise<ModelData>;
  /** Rows that it never saw, to score it on. */
  exams(sources: Sources): Promise<Exam[]>;
}

export interface Course {
  /** The most features to store, which sets the file's size. */
  features: number;
  /** Models trained on other rows, whose word weights it may lean on. */
  teachers?: ModelData[];
  accurate?: boolean;
}

/** Enough to keep all that a teacher learns. It is never shipped. */
export const TEACHER: Course = { features: 500_000 };

/** Trains `auto`, with no stories and with no teachers but those given. */
export async function learn(rows: Document[], { features, teachers, accurate }: Course): Promise<ModelData> {
  const runner = threadRunner();
  const data = await buildTrainingSet(rows, { tokenizer: "standard", runner, reporter });
  const encoder = accurate ? await resolveEncoder(undefined, data.languages, reporter) : undefined;
  const recipe = {
    method: "auto",
    settings: { stories: false, layout: false, features },
    seed: 1,
    vectors: [],
    teachers,
    encoder,
  };
  const model = await fitModel(data, recipe, runner, reporter);
  // Only the fast built-ins teach other models.
  if (!accurate) (model.state as Stack).bloomFilter = bloomFilterOf(data.tokens);
  return model;
}

/** Each row's shares by the model, by label. */
export async function sharesBy(model: ModelData, rows: Document[]): Promise<Record<string, number>[]> {
  return (await new Model(model).predict(rows)).map(({ emotions }) => emotions);
}
