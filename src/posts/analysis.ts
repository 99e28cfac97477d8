/** A post's topic and its writer's emotion, from two independent models. */
import { mapPaced } from "../compute/paced.js";
import type { Source, Task } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { dataOf } from "../inference/built-ins.js";
import { withEncodersFetched } from "../inference/encoders.js";
import {
  FORECAST_WARM_UP_MS,
  type ForecastRequest,
  fullPartOf,
  type InferenceOptions,
  requestOf,
} from "../inference/predict.js";
import { Router } from "../inference/router.js";
import type { Routes } from "../inference/routes.js";
import { type PackedForecasts, packForecasts, unpackForecasts } from "../inference/wire.js";
import type { Evidence } from "../models/evidence.js";
import type { Forecast } from "../models/forecast.js";

export interface Analysis {
  id: string;
  /** The likeliest topic, or null if the topic model has nothing to say about the post. */
  topic: string | null;
  /** The writer's likeliest emotion, or null if the emotion model has nothing to say. */
  emotion: string | null;
  /** Each topic's share. They sum to 1, and are the model's prior where `topic` is null. */
  topics: Record<string, number>;
  emotions: Record<string, number>;
  /** The post's language, or null if it has no letters. */
  language: string | null;
  /** Why `topic`, `emotion` or both are null. */
  reason?: string;
  /** The built-in that gave the topic. */
  topicModel?: string;
  /** The built-in that gave the emotion. */
  emotionModel?: string;
  evidence?: { topic: Evidence; emotion: Evidence };
}

/** The two models. Keep one such object, and threads keep them open between calls. */
export interface Pipeline {
  topic: Routes;
  emotion: Routes;
}

export interface PostForecasts {
  topic: Forecast;
  emotion: Forecast;
}

function paired(topics: readonly Forecast[], emotions: readonly Forecast[]): PostForecasts[] {
  return topics.map((topic, row) => ({ topic, emotion: emotions[row] }));
}

export const analyzeTask: Task<Pipeline, ForecastRequest, PostForecasts[]> = {
  name: "analyze",
  warmUpMs: FORECAST_WARM_UP_MS,
  wire: {
    pack: (posts: PostForecasts[]) => [
      packForecasts(posts.map(({ topic }) => topic)),
      packForecasts(posts.map(({ emotion }) => emotion)),
    ],
    unpack: ([topics, emotions]: PackedForecasts[]) =>
      paired(unpackForecasts(topics), unpackForecasts(emotions)),
  },
  prepare({ topic, emotion }: Pipeline): (request: ForecastRequest) => Promise<PostForecasts[]> {
    const [topicRouter, emotionRouter] = [new Router(topic), new Router(emotion)];
    // The models of one table share a tokenizer.
    const readAlike = dataOf(topic.fallback).info.tokenizer === dataOf(emotion.fallback).info.tokenizer;
    return async (request) => {
      const passages = emotionRouter.read(request.documents);
      const emotions = await emotionRouter.predict(passages, request);
      const topics = await topicRouter.predict(
        readAlike ? passages : topicRouter.read(request.documents),
        request,
      );
      return paired(topics, emotions);
    };
  },
};

/** Batches of posts, each with both models' forecasts. */
export function streamPipeline(
  pipeline: Pipeline,
  batches: Source<readonly Document[]>,
  options: InferenceOptions,
): AsyncGenerator<[Document[], PostForecasts[]]> {
  const ready = withEncodersFetched(batches, [pipeline.topic, pipeline.emotion], options.reporter);
  return mapPaced(
    options.runner,
    analyzeTask,
    pipeline,
    ready,
    (posts: Document[]) => requestOf(posts, options),
    fullPartOf(pipeline.emotion, options),
  );
}

function reasonOf(forTopic?: string, forEmotion?: string): string | undefined {
  if (forTopic === forEmotion) return forTopic;
  return [forTopic && `no topic: ${forTopic}`, forEmotion && `no emotion: ${forEmotion}`]
    .filter(Boolean)
    .join("; ");
}

export function analysisOf({ topic, emotion }: PostForecasts): Analysis {
  const analysis: Analysis = {
    id: topic.id,
    topic: topic.top,
    emotion: emotion.top,
    topics: topic.emotions,
    emotions: emotion.emotions,
    language: emotion.language,
  };
  const reason = reasonOf(topic.reason, emotion.reason);
  if (reason) analysis.reason = reason;
  if (topic.model) analysis.topicModel = topic.model;
  if (emotion.model) analysis.emotionModel = emotion.model;
  if (topic.evidence && emotion.evidence)
    analysis.evidence = { topic: topic.evidence, emotion: emotion.evidence };
  return analysis;
}
