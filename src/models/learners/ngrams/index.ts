/** Softmax regression on words, phrases, character n-grams and pooled word vectors. docs/auto.md explains it. */
import type { Learner } from "../contract.js";
import { type NgramWeights, openNgrams } from "./scorer.js";

// The code that trains is loaded only to train, which keeps it out of a forecast's start-up.
export const ngrams: Learner<NgramWeights> = {
  tags: { priorWeight: 1 },
  crossValidate: async (context) => (await import("./fit.js")).crossValidateNgrams(context),
  open: openNgrams,
  update: async (...parameters) => (await import("./update.js")).updateNgrams(...parameters),
  forget: async (...parameters) => (await import("./update.js")).forgetWords(...parameters),
};
