import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import type { DocumentInput } from "../corpus/document.js";
import { type LabelledPost, type PipelineEvaluation, scorePipeline } from "../evaluate/pipeline.js";
import type { SeenOptions } from "../evaluate/unseen.js";
import { type PipelineOptions, pipelineOf } from "./analyze.js";
import { toDocuments } from "./inputs.js";
import { resolveRun } from "./options.js";

/** A post with its true topic and emotion. */
export type LabelledPostInput = Exclude<DocumentInput, string> & { topic?: string; emotion?: string };

export interface PipelineEvaluationOptions extends PipelineOptions, SeenOptions {
  /** Let the models choose only among the labels that the rows have, for a test without `other` or `neutral`. @default false */
  closed?: boolean;
}

function isLabelled(post: LabelledPostInput): post is LabelledPost {
  return [post.topic, post.emotion].every((label) => typeof label === "string" && label !== "");
}

/** Scores `analyze` for topic, for emotion and for both at once, beside chance and the majority class. */
export async function evaluatePipeline(
  rows: readonly LabelledPostInput[],
  options: PipelineEvaluationOptions = {},
): Promise<PipelineEvaluation> {
  const { runner, reporter } = resolveRun(options);
  const posts = toDocuments(rows)
    .map((post, row): LabelledPostInput => ({ ...post, topic: rows[row].topic, emotion: rows[row].emotion }))
    .filter(isLabelled);
  if (posts.length === 0)
    throw new InputError('No row has both one "topic" and one "emotion". Give each row both.');
  if (posts.length < rows.length) {
    reporter.warn(`Skipped ${counted(rows.length - posts.length, "row")} without one topic and one emotion.`);
  }
  const { closed = false, includeSeen } = options;
  return scorePipeline(pipelineOf(options), posts, { closed, includeSeen, runner, reporter });
}
