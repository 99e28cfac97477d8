/** Partitioned LDA, the second paper's model: each label owns a block of topics, and a text trains only its labels'. */
import { counted } from "../../base/reporter.js";
import { range } from "../../compute/arrays.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method, ModelData, Predictor } from "../contract.js";
import { LABEL_THRESHOLD, leadingLabels, priorOf, trueLabels } from "../targets.js";
import type { TrainingSet } from "../training-set.js";
import {
  type EmotionTopics,
  emotionTopicPredictor,
  emotionTopicsOf,
  maskEmotionTopics,
} from "./emotion-topics.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";

interface Settings extends Omit<TopicSettings, "topics"> {
  topics?: number;
  threshold: number;
}

/** The paper's scores level off past 100 topics for its 8 labels. */
const TOPICS_PER_LABEL = 13;

/** Confines each row to its labels' blocks. */
export function partition(labelSets: readonly number[][], perLabel: number): (row: number) => number[] {
  const block = range(perLabel);
  return (row: number) => labelSets[row].flatMap((label) => block.map((topic) => label * perLabel + topic));
}

async function fit(
  data: TrainingSet,
  context: FitContext<Settings>,
): Promise<Fitted<Settings, EmotionTopics>> {
  const { labels } = data;
  const { reporter } = context;
  const wanted = context.settings.topics ?? TOPICS_PER_LABEL * labels.length;
  const perLabel = Math.ceil(wanted / labels.length);
  const topics = perLabel * labels.length;
  if (topics !== wanted) {
    reporter.note(
      `plda rounds ${counted(wanted, "topic")} up to ${topics}: ${perLabel} for each of the ${labels.length} labels.`,
    );
  }
  const settings = { ...context.settings, topics };
  const tokens = contentWords(data.tokens, settings.minDocuments);
  const labelSets = data.documents.map((_, row) => trueLabels(data, row));
  const spec = { streams: [{ tokens }], openTopics: partition(labelSets, perLabel) };
  const sampler = await new Sampler(spec, { ...context, settings }).run();

  // A block that no text trained would soak up rare words for its label, so it takes none and has no leaning.
  const prior = priorOf(data);
  const trained = new Set(labelSets.flat());
  const owners = range(topics).map((topic) => Math.floor(topic / perLabel));
  const emotions = owners.map((owner) =>
    trained.has(owner) ? labels.map((_, label) => Number(label === owner)) : prior,
  );
  const fitted = emotionTopicsOf(
    sampler,
    { words: tokens.vocabulary, alpha: settings.alpha },
    data,
    emotions,
  );
  const untrained = range(labels.length).filter((label) => !trained.has(label));
  for (const label of untrained) {
    for (let at = label * perLabel; at < fitted.state.wordTopics.length; at += topics) {
      fitted.state.wordTopics.fill(0, at, at + perLabel);
    }
    if (prior[label] > 0)
      reporter.warn(`${labels[label]} leads the votes of no training row, so plda has no topics for it.`);
  }
  const described = fitted.topics?.map((topic, at) => ({ ...topic, label: labels[owners[at]] }));
  return { state: fitted.state, topics: described, tuned: { topics } };
}

function open(model: ModelData<Settings, EmotionTopics>): Predictor {
  return emotionTopicPredictor(model, (shares: number[]) =>
    leadingLabels(shares, model.info.settings.threshold),
  );
}

const SHARED = topicSettings(undefined);

export const plda: Method<Settings, EmotionTopics> = {
  summary: "Partitioned LDA: each label owns a block of topics",
  slowness: 2,
  settings: {
    ...SHARED,
    topics: {
      ...SHARED.topics,
      about: `the number of topics, rounded up to a multiple of the labels; by default ${TOPICS_PER_LABEL} for each`,
    },
    threshold: {
      kind: "number",
      min: 0,
      max: 1,
      default: LABEL_THRESHOLD,
      about: "a label is predicted if its share is above this, or the largest",
    },
  },
  fit,
  open,
  maskWords: maskEmotionTopics,
};
