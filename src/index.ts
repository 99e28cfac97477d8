export { type AnalyzeOptions, analyze, analyzeStream, type PipelineOptions } from "./api/analyze.js";
export { type ChangeOptions, changeModelFile, type ModelChange, type StoryInput } from "./api/change.js";
export { type CompareOptions, compare, comparisonReport } from "./api/compare.js";
export {
  evaluatePipeline,
  type LabelledPostInput,
  type PipelineEvaluationOptions,
} from "./api/evaluate-pipeline.js";
export { type CorpusEventsOptions, type EventsOptions, events, storyMap } from "./api/events.js";
export type { Inputs } from "./api/inputs.js";
export { load } from "./api/load.js";
export type { Model, ModelDescription } from "./api/model.js";
export type { RunOptions } from "./api/options.js";
export {
  type PredictOptions,
  predict,
  predictStream,
} from "./api/predict.js";
export { type ProfileOptions, profile, profileReport } from "./api/profile.js";
export { type ReportOptions, report, reportPage } from "./api/report.js";
export type { SimilarOptions, SimilarStories, SimilarStory } from "./api/similar.js";
export { type TrainOptions, train } from "./api/train.js";
export { trainVectors, type VectorOptions } from "./api/vectors.js";
export { type WatchOptions, watch } from "./api/watch.js";
export { InputError, MoodcastError } from "./base/errors.js";
export type { Reporter } from "./base/reporter.js";
export type { Runner } from "./compute/task.js";
export { type ThreadOptions, threadRunner } from "./compute/threads.js";
export type { Document, DocumentInput } from "./corpus/document.js";
export { type Article, type FeedOptions, fetchFeeds, streamFeeds } from "./corpus/feeds/index.js";
export { readLexicon } from "./corpus/lexicon.js";
export { type Preview, previewSource } from "./corpus/preview.js";
export { type ReadOptions, readCorpus, type Source, streamDocuments } from "./corpus/read.js";
export type { Assessment, LabelScores } from "./evaluate/assessment.js";
export type { BuiltInBaseline } from "./evaluate/built-in-baseline.js";
export type { Certainty } from "./evaluate/certainty.js";
export type { Comparison } from "./evaluate/compare.js";
export type { Evaluation, EvaluationPlan } from "./evaluate/evaluate.js";
export type { GroupScores } from "./evaluate/groups.js";
export type { PipelineEvaluation } from "./evaluate/pipeline.js";
export { comparisonTable } from "./evaluate/reports/tables.js";
export type { CurvePoint, RollingEvaluation, RollingPlan } from "./evaluate/rolling.js";
export type { MethodResult } from "./evaluate/standings.js";
export type { BuiltInOptions } from "./inference/routes.js";
export type { MetricName, Scores } from "./metrics/scorecard.js";
export { differ, type Interval, tooClose } from "./models/certainty.js";
export type { Audience } from "./models/contract.js";
export type { Evidence, NeighbourEvidence, TopicEvidence, WordEffect } from "./models/evidence.js";
export type { Forecast } from "./models/forecast.js";
export type { ChangeReport, DroppedStory, RefitRule } from "./models/growth.js";
export { METHOD_NAMES } from "./models/registry.js";
export type { NewsEvent } from "./network/events.js";
export { toGexf } from "./network/gexf.js";
export type { EventsReport, MappedStory, StoryMap } from "./network/story-map.js";
export type { Analysis } from "./posts/analysis.js";
export type { LeftOut, Profile } from "./posts/profiles.js";
export type { Report } from "./report/report.js";
export { readVectors } from "./vectors/read.js";
export { writeVectors } from "./vectors/write.js";
export type { Alert } from "./watch/alert.js";
