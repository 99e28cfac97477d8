/**
 * The contextual sentiment topic model, after Rao: MSTM, with a background topic and a theme for each month
 * to take the words that say nothing of the votes.
 */
import { range, sum } from "../../compute/arrays.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method } from "../contract.js";
import type { TrainingSet } from "../training-set.js";
import type { Cells } from "./cells.js";
import {
  type EmotionTopics,
  emotionTopicsOf,
  maskEmotionTopics,
  openEmotionTopics,
} from "./emotion-topics.js";
import { voteCounts } from "./mstm.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";
import { drawVoteTokens } from "./vote-tokens.js";

interface Settings extends TopicSettings {
  background: boolean;
  context: boolean;
}

/** Counts this large are past f32's precision, so sampling cannot move them. */
const PINNED_COUNT = 2 ** 32;

/** Each row's month, numbered from the latest. Undated rows are one more. */
function collectionsOf(times: Float64Array): number[] {
  const months = Array.from(times, (time) => {
    const date = new Date(time);
    return Number.isNaN(time) ? -Infinity : 12 * date.getUTCFullYear() + date.getUTCMonth();
  });
  const distinct = [...new Set(months)].sort((a, b) => b - a);
  return months.map((month) => distinct.indexOf(month));
}

function pinToCorpusFrequencies(words: Cells, topic: number): void {
  words.totals[topic] = 0;
  for (let word = 0; word < words.places.length; word++) {
    const counts = words.countsOf(word);
    counts[topic] = PINNED_COUNT * sum(counts);
    words.totals[topic] += counts[topic];
  }
}

async function fit(
  data: TrainingSet,
  context: FitContext<Settings>,
): Promise<Fitted<Settings, EmotionTopics>> {
  const { settings, seed } = context;
  const tokens = contentWords(data.tokens, settings.minDocuments);
  const collections = collectionsOf(data.times);
  // The topics proper come first, then the background, then the themes.
  const common = range(settings.topics + Number(settings.background));
  const topics = common.length + (settings.context ? new Set(collections).size : 0);
  const sampler = new Sampler(
    {
      streams: [{ tokens }, { tokens: drawVoteTokens(tokens, data, seed), topics: settings.topics }],
      openTopics: (row: number) =>
        settings.context ? [...common, common.length + collections[row]] : common,
    },
    { ...context, settings: { ...settings, topics } },
  );
  if (settings.background) pinToCorpusFrequencies(sampler.streams[0], settings.topics);
  await sampler.run();

  const fitted = emotionTopicsOf(
    sampler,
    { words: tokens.vocabulary, alpha: settings.alpha },
    data,
    voteCounts(sampler, settings),
  );
  // New texts are read in the latest month's context.
  fitted.state.wordTopics = fitted.state.wordTopics.filter((_, at) => at % topics <= common.length);
  return fitted;
}

export const cstm: Method<Settings, EmotionTopics> = {
  summary: "the contextual sentiment topic model, after Rao",
  slowness: 4,
  settings: {
    ...topicSettings(20),
    background: { kind: "flag", default: true, about: "add a topic fixed at the corpus's word frequencies" },
    context: { kind: "flag", default: true, about: "add a theme for each month" },
  },
  fit,
  open: openEmotionTopics,
  maskWords: maskEmotionTopics,
};
