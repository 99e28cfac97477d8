/** Format 2 gave each learner of `auto` and `linear` its own fields, and kept less of each story. */

import { type Blend, type FittedLearner, type Stack, stackOf } from "../models/auto/stack.js";
import type { ModelData } from "../models/contract.js";
import { FLAGS, type Stories } from "../network/stories.js";
import { detectableLanguages } from "../text/language.js";
import type { TextList } from "../text/text-list.js";
import type { WordVectors } from "../vectors/word-vectors.js";

interface Rule {
  blend: { biases: number[]; words: number; length: number };
  weights?: Record<string, number>;
  thresholds?: number[];
}

interface ScaledWeights {
  centre: Float32Array;
  scale: number;
  direct?: Float32Array;
  head?: Float32Array;
}

interface State extends Rule {
  words: { masses: number[] };
  baseline: number[];
  sentences?: ScaledWeights;
  withArchive?: Rule & { pooled?: ScaledWeights; network?: object };
}

const LEARNER_NAMES: Record<string, string> = {
  sentences: "encoder",
  head: "encoder-mlp",
  pooled: "word-vector-mlp",
  network: "wmd-neighbours",
  lookalikes: "tfidf-neighbours",
};

function blendOf({ blend, weights = {}, thresholds }: Rule): Blend {
  const others = Object.entries(weights).map(([name, weight]) => [LEARNER_NAMES[name], { weight }]);
  const ngrams = { weight: blend.words, slope: blend.length };
  return { weights: { ngrams, ...Object.fromEntries(others) }, biases: blend.biases, thresholds };
}

function scaled(stored: ScaledWeights | undefined, part: "direct" | "head"): object | undefined {
  return stored && { scaler: { centre: stored.centre, scale: stored.scale }, weights: stored[part] };
}

function withStack(model: ModelData): ModelData {
  const { method } = model.info;
  if (method !== "auto" && method !== "linear") return model;
  const old = model.state as State;
  const { baseline, sentences, withArchive } = old;
  const { masses: squaredNorms, ...table } = old.words;
  const others = Object.entries({
    sentences: scaled(sentences, "direct"),
    head: scaled(sentences, "head"),
    pooled: scaled(withArchive?.pooled, "head"),
    network: { ...withArchive?.network, baseline },
    lookalikes: { baseline },
  });
  const learners: Omit<FittedLearner, "weight">[] = [
    { name: "ngrams", state: { ...table, squaredNorms, baseline } },
    // In format 2 the n-grams alone decide whether a model abstains.
    ...others.map(([name, state]) => ({ name: LEARNER_NAMES[name], state, auxiliary: true })),
  ];
  const stack: Stack =
    withArchive && model.stories
      ? { ...stackOf(learners, blendOf(withArchive)), withoutStories: blendOf(old) }
      : stackOf(learners, blendOf(old));
  return { ...model, state: stack };
}

function withEveryColumn(stories: Stories): Stories {
  const { length } = stories.ids;
  const blank: TextList = { bytes: new Uint8Array(), starts: new Float64Array(length + 1) };
  const flags = new Uint8Array(length).fill(FLAGS.tokensOnly);
  return { ...stories, flags, texts: blank, audiences: blank, links: blank };
}

const LEARNED_DIMENSIONS = 100;
/** Not all, since the words of stories that had left stayed. */
const LEAST_OWN_WORDS = 0.5;

/** It did not mark the vectors that it learned from the corpus. They are told by their shape and their words. */
function markIfLearned(vectors: WordVectors, { tokens }: Stories): WordVectors {
  const { words, dimensions, values } = vectors;
  if (dimensions !== LEARNED_DIMENSIONS || !(values instanceof Float32Array)) return vectors;
  const used = new Set(tokens.vocabulary);
  const isLearned = words.filter((word) => used.has(word)).length >= LEAST_OWN_WORDS * words.length;
  return isLearned ? { ...vectors, derived: words.length } : vectors;
}

export function fromFormat2(model: ModelData): ModelData {
  const { tokenizer, languages } = model.info;
  // Its standard tokenizer read the words in handles, and its "other" was any language but English and Chinese.
  const others = languages.includes("other")
    ? detectableLanguages().filter((code) => code !== "en" && code !== "zh")
    : [];
  const info: ModelData["info"] = {
    ...model.info,
    tokenizer: tokenizer === "standard" ? "handles" : tokenizer,
    languages: [...languages, ...others],
  };
  const stories = model.stories && withEveryColumn(model.stories);
  const vectors = stories && model.vectors ? markIfLearned(model.vectors, stories) : model.vectors;
  return withStack({ ...model, info, stories, vectors });
}
