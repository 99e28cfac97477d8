/** The sentiment latent topic model, after Rao et al.: each word is dealt one emotion, and each emotion mixes topics. */
import { range } from "../../compute/arrays.js";
import type { TokenTable } from "../../text/token-table.js";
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

/** One text for each emotion, of all the words dealt to it. On those, the model is plain LDA. */
function poolByEmotion(words: TokenTable, votes: TokenTable): TokenTable {
  const starts = new Int32Array(votes.vocabulary.length + 1);
  for (const emotion of votes.ids) starts[emotion + 1]++;
  for (let emotion = 1; emotion < starts.length; emotion++) starts[emotion] += starts[emotion - 1];
  const next = starts.slice();
  const ids = new Int32Array(words.ids.length);
  for (let at = 0; at < ids.length; at++) ids[next[votes.ids[at]]++] = words.ids[at];
  return { vocabulary: words.vocabulary, ids, starts };
}

async function fit(
  data: TrainingSet,
  context: FitContext<TopicSettings>,
): Promise<Fitted<TopicSettings, EmotionTopics>> {
  const { topics, alpha, beta, minDocuments } = context.settings;
  const words = contentWords(data.tokens, minDocuments);
  const tokens = poolByEmotion(words, drawVoteTokens(words, data, context.seed));
  const sampler = await new Sampler({ streams: [{ tokens }] }, context).run();
  const emotions = range(topics).map((topic) =>
    data.labels.map((_, label) => sampler.countsOf(label)[topic] + beta),
  );
  return emotionTopicsOf(sampler, { words: words.vocabulary, alpha }, data, emotions);
}

export const sltm: Method<TopicSettings, EmotionTopics> = {
  summary: "the sentiment latent topic model, after Rao",
  settings: topicSettings(20),
  fit,
  open: openEmotionTopics,
  maskWords: maskEmotionTopics,
};
