/** Format 2 gave each learner of `auto` and `linear` its own fields. This makes a stack of them. */

import { type Blend, type FittedLearner, type Stack, stackOf } from "../models/auto/stack.js";
import type { ModelData } from "../models/contract.js";
import { detectableLanguages } from "../text/language.js";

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
  return withStack({ ...model, info });
}
