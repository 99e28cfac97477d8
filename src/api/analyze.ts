import type { DocumentInput } from "../corpus/document.js";
import type { BuiltInTask } from "../inference/languages.js";
import { type BuiltInOptions, builtInRoutes, type Routes } from "../inference/routes.js";
import { type Analysis, analysisOf, type Pipeline, streamPipeline } from "../posts/analysis.js";
import { batchesOf, gather, type Inputs } from "./inputs.js";
import type { Model } from "./model.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface PipelineOptions extends RunOptions, BuiltInOptions {
  /** Any model whose labels are topics. @default the built-in for each post's language */
  topicModel?: Model;
  /** Any model whose labels are emotions. @default the built-in for each post's language */
  emotionModel?: Model;
}

export interface AnalyzeOptions extends PipelineOptions {
  /** Add the words behind each topic and emotion. @default false */
  explain?: boolean;
}

/** Stands in the cache's keys for a model that is left to its default. */
const BUILT_IN = {};
const pipelines = new WeakMap<object, WeakMap<object, Map<string, Pipeline>>>();

/** The same models give the same object, which keeps them open between calls. A model's routes change when it does. */
export function pipelineOf({
  topicModel,
  emotionModel,
  fast = false,
  accurate = false,
  encoder,
}: PipelineOptions): Pipeline {
  const byEmotionModel =
    pipelines.get(topicModel?.routes ?? BUILT_IN) ?? new WeakMap<object, Map<string, Pipeline>>();
  const byEncoder = byEmotionModel.get(emotionModel?.routes ?? BUILT_IN) ?? new Map<string, Pipeline>();
  const key = `${fast} ${accurate} ${encoder}`;
  const encoderFolder = encoder ?? topicModel?.routes.encoderFolder ?? emotionModel?.routes.encoderFolder;
  const routesOf = (task: BuiltInTask, model?: Model): Routes => ({
    ...(model?.routes ?? builtInRoutes(task, { fast, accurate })),
    encoderFolder,
  });
  const pipeline = byEncoder.get(key) ?? {
    topic: routesOf("topics", topicModel),
    emotion: routesOf("emotions", emotionModel),
  };
  pipelines.set(
    topicModel?.routes ?? BUILT_IN,
    byEmotionModel.set(emotionModel?.routes ?? BUILT_IN, byEncoder.set(key, pipeline)),
  );
  return pipeline;
}

/** Like `analyze`, for input of any size: yields batches of analyses, in input order. */
export async function* analyzeStream(
  inputs: Inputs,
  options: AnalyzeOptions = {},
): AsyncGenerator<Analysis[]> {
  const run = { ...resolveRun(options), explain: options.explain };
  for await (const [, forecasts] of streamPipeline(pipelineOf(options), batchesOf(inputs), run))
    yield forecasts.map(analysisOf);
}

/** What each post is about, and how its writer feels. */
export function analyze(inputs: readonly DocumentInput[], options: AnalyzeOptions = {}): Promise<Analysis[]> {
  return gather(analyzeStream(inputs, options), "Analysing", inputs, options.reporter);
}
