/** A stack as it is stored. Its shares are the softmax of the biases plus its learners' weighted logits. */
import type { Calibration } from "../certainty.js";
import type { Validation } from "../validation/scores.js";

export interface LearnerWeight {
  weight: number;
  /** What each unit of a row's covariate adds to the weight, which never falls below 0. @default 0 */
  slope?: number;
}

export interface FittedLearner extends LearnerWeight {
  /** Its name in the registry of learners. */
  name: string;
  state: unknown;
  /** The stack abstains on a text for which only such learners have logits. */
  auxiliary?: boolean;
}

/** How logits become shares, and those a decision. */
export interface Blend {
  /** By the learner's name. */
  weights: Record<string, LearnerWeight>;
  biases: number[];
  /** The share above which each label applies. Rows with one label each have none. */
  thresholds?: number[];
  /** Absent where too few rows were held out. */
  calibration?: Calibration;
  /** The blend for rows whose audience the model knows. */
  forAudiences?: Blend;
}

export interface Stack extends Omit<Blend, "weights"> {
  learners: FittedLearner[];
  /** The blend of the learners that need no stored stories, if there are others. */
  withoutStories?: Blend & { validation?: Validation };
  /** The blend of the learners that only count words, if others use an encoder. */
  wordsOnly?: Blend;
  /** The blend for texts in none of the training rows' `languages`, if the encoder carries over to others. */
  otherLanguages?: Blend & { languages: string[] };
}

/** The stack of those learners that the blend has a weight for. */
export function stackOf(
  learners: readonly Omit<FittedLearner, keyof LearnerWeight>[],
  { weights, biases, thresholds, calibration, forAudiences }: Blend,
): Stack {
  return {
    learners: learners
      .filter(({ name }) => Object.hasOwn(weights, name))
      .map(({ name, state, auxiliary }) => ({ name, state, auxiliary, ...weights[name] })),
    biases,
    thresholds,
    calibration,
    forAudiences,
  };
}

export function dropStories(stack: Stack): Stack {
  const { withoutStories, ...rest } = stack;
  return withoutStories ? { ...rest, ...stackOf(stack.learners, withoutStories) } : stack;
}
