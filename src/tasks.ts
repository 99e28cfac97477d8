/** Every task by its `name`, loaded on first use. */
import type { TaskTable } from "./compute/task-host.js";

/** These need nothing of the caller's machine, so a queue's workers may run them. */
export const PORTABLE_TASKS: TaskTable = {
  analyze: async () => (await import("./posts/analysis.js")).analyzeTask,
  predict: async () => (await import("./inference/predict.js")).predictTask,
  curve: async () => (await import("./evaluate/rolling.js")).curveTask,
  encode: async () => (await import("./vectors/encoder/encode-task.js")).encodeTask,
  neighbours: async () => (await import("./network/neighbours.js")).neighboursTask,
  similar: async () => (await import("./api/similar.js")).similarTask,
  trial: async () => (await import("./evaluate/trial.js")).trialTask,
};

/** What a thread can be asked for: those, and the tasks that share memory or files with the caller. */
export const TASKS: TaskTable = {
  ...PORTABLE_TASKS,
  change: async () => (await import("./api/change.js")).changeTask,
  survey: async () => (await import("./network/story-map.js")).surveyTask,
  word2vec: async () => (await import("./vectors/word2vec/sweep.js")).sweepTask,
  "read-model": async () => (await import("./server/served-file.js")).readModelTask,
  report: async () => (await import("./server/report-tasks.js")).reportTask,
  "report-page": async () => (await import("./server/report-tasks.js")).reportPageTask,
  upload: async () => (await import("./server/upload.js")).uploadTask,
  tokenize: async () => (await import("./text/tokenize-all.js")).tokenizeTask,
  gibbs: async () => (await import("./models/topics/workers.js")).gibbsTask,
  svm: async () => (await import("./models/svm/solver.js")).svmTask,
};
