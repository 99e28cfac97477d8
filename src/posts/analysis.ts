/** A post's topic and its writer's emotion, from two independent models. */
import { argmax } from "../compute/arrays.js";
import { mapPaced } from "../compute/paced.js";
import type { Runner, Source, Task } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import type { OpenContext } from "../models/contract.js";
import type { Evidence } from "../models/evidence.js";
import { type AnswerSheet, fromSheet, toSheet } from "../store/answer-sheet.js";
import { FORECAST_WARM_UP_MS, type Question, questionOf } from "../store/answers.js";
import { dataOf } from "../store/built-ins.js";
import { type Answer, Panel, type Seats } from "../store/panel.js";
import { sharesByLabel } from "../store/shares.js";

export interface Analysis {
  id: string;
  /** The likeliest topic, or null if the topic model has nothing to say about the post. */
  topic: string | null;
  /** The writer's likeliest emotion, or null if the emotion model has nothing to say. */
  emotion: string | null;
  /** Each topic's share. They sum to 1, and are the model's prior where `topic` is null. */
  topics: Record<string, number>;
  emotions: Record<string, number>;
  /** Why `topic`, `emotion` or both are null. */
  reason?: string;
  /** The built-in that gave the topic. */
  topicModel?: string;
  /** The built-in that gave the emotion. */
  emotionModel?: string;
  evidence?: { topic: Evidence; emotion: Evidence };
}

/** The two models. Keep one such object, and threads keep them open between calls. */
export interface Pipeline extends OpenContext {
  topic: Seats;
  emotion: Seats;
}

export interface Answers {
  topic: Answer;
  emotion: Answer;
}

function paired(topics: readonly Answer[], emotions: readonly Answer[]): Answers[] {
  return topics.map((topic, row) => ({ topic, emotion: emotions[row] }));
}

export const analyzeTask: Task<Pipeline, Question[], Answers[]> = {
  name: "analyze",
  warmUpMs: FORECAST_WARM_UP_MS,
  wire: {
    pack: (answers: Answers[]) => [
      toSheet(answers.map(({ topic }) => topic)),
      toSheet(answers.map(({ emotion }) => emotion)),
    ],
    unpack: ([topics, emotions]: AnswerSheet[]) => paired(fromSheet(topics), fromSheet(emotions)),
  },
  prepare(pipeline: Pipeline): (questions: Question[]) => Promise<Answers[]> {
    const [topicPanel, emotionPanel] = [
      new Panel(pipeline.topic, pipeline),
      new Panel(pipeline.emotion, pipeline),
    ];
    const readAlike =
      dataOf(pipeline.topic.main).info.tokenizer === dataOf(pipeline.emotion.main).info.tokenizer;
    return async (questions) => {
      const { explain } = questions[0];
      const readings = topicPanel.read(questions);
      const topics = await topicPanel.answer(readings, explain);
      const emotions = await emotionPanel.answer(
        readAlike ? readings : emotionPanel.read(questions),
        explain,
      );
      return paired(topics, emotions);
    };
  },
};

/** Batches of posts, each with both models' answers. */
export function streamPipeline(
  pipeline: Pipeline,
  batches: Source<readonly Document[]>,
  runner: Runner,
  explain: boolean = false,
): AsyncGenerator<[Document[], Answers[]]> {
  return mapPaced(runner, analyzeTask, pipeline, batches, (post: Document) => questionOf(post, explain));
}

export function topOf({ names, shares, reason }: Answer): string | null {
  return reason ? null : names[argmax(shares)];
}

function reasonOf(forTopic?: string, forEmotion?: string): string | undefined {
  if (forTopic === forEmotion) return forTopic;
  return [forTopic && `no topic: ${forTopic}`, forEmotion && `no emotion: ${forEmotion}`]
    .filter(Boolean)
    .join("; ");
}

export function analysisOf({ id }: Document, { topic, emotion }: Answers): Analysis {
  const analysis: Analysis = {
    id,
    topic: topOf(topic),
    emotion: topOf(emotion),
    topics: sharesByLabel(topic.names, topic.shares),
    emotions: sharesByLabel(emotion.names, emotion.shares),
  };
  const reason = reasonOf(topic.reason, emotion.reason);
  if (reason) analysis.reason = reason;
  if (topic.model) analysis.topicModel = topic.model;
  if (emotion.model) analysis.emotionModel = emotion.model;
  if (topic.evidence && emotion.evidence)
    analysis.evidence = { topic: topic.evidence, emotion: emotion.evidence };
  return analysis;
}
