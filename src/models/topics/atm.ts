/** The affective topic model, after Rao et al.: under each topic, each emotion's share is exponentially distributed. */
import { range } from "../../compute/arrays.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method } from "../contract.js";
import { priorOf } from "../targets.js";
import type { TrainingSet } from "../training-set.js";
import {
  type EmotionTopics,
  emotionTopicsOf,
  maskEmotionTopics,
  openEmotionTopics,
} from "./emotion-topics.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";

/** Keeps the density finite for an emotion that a topic's texts never stir. */
const SMALLEST_MEAN = 0.01;
/** No draw would ever pick such a topic, and smaller factors make subnormal floats, which are slow. */
const NEGLIGIBLE_LOG_FACTOR = -50;

/** μ: for each topic, the mean shares of its tokens' texts, with the prior as one token more. */
function meanShares(sampler: Sampler, { shares, documents }: TrainingSet, prior: number[]): Float64Array[] {
  const { totals } = sampler.streams[0];
  const sums = Array.from(totals, () => Float64Array.from(prior));
  for (let row = 0; row < documents.length; row++) {
    const counts = sampler.countsOf(row);
    for (let topic = 0; topic < counts.length; topic++) {
      if (counts[topic] === 0) continue;
      for (let label = 0; label < prior.length; label++)
        sums[topic][label] += counts[topic] * shares[row * prior.length + label];
    }
  }
  return sums.map((row, topic) => row.map((total) => Math.max(SMALLEST_MEAN, total / (1 + totals[topic]))));
}

/** Weighs each row's topics by how likely they make its votes, relative to the likeliest. */
function weighTopics(
  sampler: Sampler,
  { shares, documents, labels }: TrainingSet,
  means: Float64Array[],
): void {
  const rates = Float64Array.from(means.flatMap((row) => Array.from(row, (mean) => 1 / mean)));
  const logRates = means.map((row) => row.reduce((total, mean) => total - Math.log(mean), 0));
  const logDensities = new Float64Array(means.length);
  for (let row = 0; row < documents.length; row++) {
    let largest = -Infinity;
    for (let topic = 0; topic < means.length; topic++) {
      let logDensity = logRates[topic];
      for (let label = 0; label < labels.length; label++) {
        logDensity -= shares[row * labels.length + label] * rates[topic * labels.length + label];
      }
      logDensities[topic] = logDensity;
      largest = Math.max(largest, logDensity);
    }
    const factors = sampler.factorsOf(row);
    for (let topic = 0; topic < means.length; topic++) {
      const gap = logDensities[topic] - largest;
      factors[topic] = gap < NEGLIGIBLE_LOG_FACTOR ? 0 : Math.exp(gap);
    }
  }
}

async function fit(
  data: TrainingSet,
  context: FitContext<TopicSettings>,
): Promise<Fitted<TopicSettings, EmotionTopics>> {
  const { topics, alpha, minDocuments } = context.settings;
  const tokens = contentWords(data.tokens, minDocuments);
  const prior = priorOf(data);
  const everyTopic = range(topics);
  const sampler = new Sampler({ streams: [{ tokens }], openTopics: () => everyTopic }, context);
  await sampler.run(() => weighTopics(sampler, data, meanShares(sampler, data, prior)));
  return emotionTopicsOf(
    sampler,
    { words: tokens.vocabulary, alpha },
    data,
    meanShares(sampler, data, prior),
  );
}

export const atm: Method<TopicSettings, EmotionTopics> = {
  summary: "the affective topic model, after Rao",
  settings: topicSettings(20),
  fit,
  open: openEmotionTopics,
  maskWords: maskEmotionTopics,
};
