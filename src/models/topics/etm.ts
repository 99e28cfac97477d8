/** The emotion-topic model, after Bao et al.: each word comes from an emotion, by way of a topic. */
import { range, toShares } from "../../compute/arrays.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method } from "../contract.js";
import { type EmotionTerms, maskEmotionTerms, openEmotionTerms } from "../et.js";
import type { TrainingSet } from "../training-set.js";
import { describeTopics } from "./emotion-topics.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";
import { drawVoteTokens } from "./vote-tokens.js";

async function fit(
  data: TrainingSet,
  context: FitContext<TopicSettings>,
): Promise<Fitted<TopicSettings, EmotionTerms>> {
  const { topics, alpha, minDocuments } = context.settings;
  const tokens = contentWords(data.tokens, minDocuments);
  const words = tokens.vocabulary;
  const count = data.labels.length;
  const tokenRows = new Uint8Array(drawVoteTokens(tokens, data, context.seed).ids);
  const spec = { streams: [{ tokens, tokenRows }], emotions: { count, shares: data.shares } };
  const sampler = await new Sampler(spec, context).run();

  const counts = range(count).map((emotion) => Array.from(sampler.countsOf(emotion)));
  const topicShares = counts.map((row) => toShares(row.map((inTopic) => inTopic + alpha)));
  const wordTopics = sampler.wordTopics();
  const logLikelihoods = new Float32Array(words.length * count).map((_, at) => {
    const start = Math.floor(at / count) * topics;
    return Math.log(
      topicShares[at % count].reduce((total, share, topic) => total + share * wordTopics[start + topic], 0),
    );
  });
  const emotions = range(topics).map((topic) => toShares(counts.map((row) => row[topic])));
  return { state: { words, logLikelihoods }, topics: describeTopics(sampler, words, data, emotions) };
}

export const etm: Method<TopicSettings, EmotionTerms> = {
  summary: "the emotion-topic model, after Bao",
  slowness: 5,
  settings: topicSettings(20),
  fit,
  open: openEmotionTerms,
  maskWords: maskEmotionTerms,
};
