import { InputError } from "../../base/errors.js";
import type { Learner } from "./contract.js";

/** In the order in which `auto` tries them. Model files hold these names. Each is loaded on first use. */
export const LEARNERS: Record<string, () => Promise<Learner>> = {
  ngrams: async () => (await import("./ngrams/index.js")).ngrams,
  encoder: async () => (await import("./encoder.js")).encoderRegression,
  "built-in": async () => (await import("./built-in.js")).builtInForecast,
  "encoder-mlp": async () => (await import("./encoder.js")).encoderMlp,
  "word-vector-mlp": async () => (await import("./word-vector-mlp.js")).wordVectorMlp,
  "wmd-neighbours": async () => (await import("./wmd-neighbours.js")).wmdNeighbours,
  "tfidf-neighbours": async () => (await import("./tfidf-neighbours.js")).tfidfNeighbours,
  audience: async () => (await import("./audience.js")).audienceEffects,
};

export function learnerNamed(name: string): Promise<Learner> {
  if (Object.hasOwn(LEARNERS, name)) return LEARNERS[name]();
  throw new InputError(`The model has a learner, "${name}", that this moodcast lacks. Upgrade moodcast.`);
}
