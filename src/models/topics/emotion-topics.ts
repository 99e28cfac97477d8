/** What the models share that give each topic a distribution over the emotions. */

import { argmax, sum, toShares } from "../../compute/arrays.js";
import { wordPredictor } from "../content-words.js";
import type { Fitted, ModelData, Predictor, Score } from "../contract.js";
import type { TopicEvidence } from "../evidence.js";
import { maskList, reorderRows } from "../masking.js";
import { priorOf } from "../targets.js";
import type { TrainingSet } from "../training-set.js";
import { type Topics, topicReader } from "./fold-in.js";
import type { Sampler } from "./sampler.js";

export interface EmotionTopics extends Topics {
  /** ψ: a row for each topic, of its share of each emotion. Topics past the last row have no say. */
  topicEmotions: Float64Array;
}

const WORDS_PER_TOPIC = 8;
const TOPICS_IN_EVIDENCE = 5;
const SMALLEST_SHARE_IN_EVIDENCE = 0.05;

/** Each topic's most telling words, and its share of the corpus. `emotions` has a row of shares for each topic. */
export function describeTopics(
  sampler: Sampler,
  words: string[],
  data: TrainingSet,
  emotions: number[][],
): TopicEvidence[] {
  const [cells] = sampler.streams;
  const corpusSize = sum(cells.totals.subarray(0, emotions.length));
  const members: { word: string; count: number; merit: number }[][] = emotions.map(() => []);
  for (const [id, word] of words.entries()) {
    const counts = cells.countsOf(id).subarray(0, emotions.length);
    const frequency = sum(counts) / corpusSize;
    for (const [topic, count] of counts.entries()) {
      // The word's part in the topic's divergence from the corpus. By count alone, "says" would lead every topic.
      if (count > 0)
        members[topic].push({
          word,
          count,
          merit: count * Math.log(count / cells.totals[topic] / frequency),
        });
    }
  }
  const prior = priorOf(data);
  const corpusShares = toShares(cells.totals.subarray(0, emotions.length));
  return emotions.map((shares, topic) => ({
    // By its rise over the prior, or the commonest emotion would claim nearly every topic.
    label: data.labels[argmax(shares.map((share, label) => share - prior[label]))],
    share: corpusShares[topic],
    words: members[topic]
      .sort((a, b) => b.merit - a.merit || b.count - a.count)
      .slice(0, WORDS_PER_TOPIC)
      .map(({ word }) => word),
  }));
}

/** The model of a finished sampler, given each topic's weight for each emotion. */
export function emotionTopicsOf(
  sampler: Sampler,
  { words, alpha }: Pick<Topics, "words" | "alpha">,
  data: TrainingSet,
  weights: ArrayLike<number>[],
): Pick<Fitted<unknown, EmotionTopics>, "state" | "topics"> {
  const emotions = weights.map(toShares);
  return {
    state: {
      words,
      alpha,
      wordTopics: sampler.wordTopics(),
      topicEmotions: Float64Array.from(emotions.flat()),
    },
    topics: describeTopics(sampler, words, data, emotions),
  };
}

/** Σ θ_k ψ_k, as shares. */
export function mixEmotions(
  topicShares: readonly number[],
  topicEmotions: Float64Array,
  labelCount: number,
): number[] {
  const mixed = new Float64Array(labelCount);
  for (let topic = 0; topic * labelCount < topicEmotions.length; topic++) {
    for (let label = 0; label < labelCount; label++)
      mixed[label] += topicShares[topic] * topicEmotions[topic * labelCount + label];
  }
  return toShares(mixed);
}

function mainTopics(topics: readonly TopicEvidence[], shares: readonly number[]): TopicEvidence[] {
  return topics
    .map((topic, at) => ({ ...topic, share: shares[at] }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.share - a.share)
    .filter(
      ({ share }, rank) => rank === 0 || (rank < TOPICS_IN_EVIDENCE && share >= SMALLEST_SHARE_IN_EVIDENCE),
    );
}

/** `decide` turns shares into the multi-label decision, for a model that has its own rule. */
export function emotionTopicPredictor(
  { info, state }: ModelData<unknown, EmotionTopics>,
  decide?: (shares: number[]) => number[],
): Predictor {
  const read = topicReader(state);
  return wordPredictor(state.words, (ids: number[], explain: boolean): Score => {
    const topicShares = read(ids);
    const shares = mixEmotions(topicShares, state.topicEmotions, info.labels.length);
    const evidence = explain ? { topics: mainTopics(info.topics ?? [], topicShares) } : undefined;
    return { shares, labels: decide?.(shares), evidence };
  });
}

export function openEmotionTopics(model: ModelData<unknown, EmotionTopics>): Predictor {
  return emotionTopicPredictor(model);
}

export function maskEmotionTopics(state: EmotionTopics): EmotionTopics {
  const { words, order } = maskList(state.words);
  return { ...state, words, wordTopics: reorderRows(state.wordTopics, order) };
}
