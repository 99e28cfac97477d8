/** The multi-label supervised topic model, after Rao et al.: a text's topics give both its words and its votes. */
import { range } from "../../compute/arrays.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method } from "../contract.js";
import type { TrainingSet } from "../training-set.js";
import {
  type EmotionTopics,
  emotionTopicsOf,
  maskEmotionTopics,
  openEmotionTopics,
} from "./emotion-topics.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";
import { drawVoteTokens } from "./vote-tokens.js";

/** Each topic's smoothed count of each emotion, from a sampler whose second stream is the votes. */
export function voteCounts({ streams: [, votes] }: Sampler, { topics, beta }: TopicSettings): number[][] {
  return range(topics).map((topic) =>
    range(votes.places.length).map((label) => votes.countsOf(label)[topic] + beta),
  );
}

async function fit(
  data: TrainingSet,
  context: FitContext<TopicSettings>,
): Promise<Fitted<TopicSettings, EmotionTopics>> {
  const { settings, seed } = context;
  const tokens = contentWords(data.tokens, settings.minDocuments);
  const streams = [{ tokens }, { tokens: drawVoteTokens(tokens, data, seed) }];
  const sampler = await new Sampler({ streams }, context).run();
  return emotionTopicsOf(
    sampler,
    { words: tokens.vocabulary, alpha: settings.alpha },
    data,
    voteCounts(sampler, settings),
  );
}

export const mstm: Method<TopicSettings, EmotionTopics> = {
  summary: "the multi-label supervised topic model, after Rao",
  slowness: 3,
  settings: topicSettings(20),
  fit,
  open: openEmotionTopics,
  maskWords: maskEmotionTopics,
};
