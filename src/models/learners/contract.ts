/** What a learner must provide to join a stack, and what it is given. */

import type { Awaitable } from "../../compute/task.js";
import type { Voter } from "../../network/neighbour-evidence.js";
import type { Stack } from "../auto/stack.js";
import type { FitContext, ModelData, ModelInfo, OpenContext, Passage, Predictor } from "../contract.js";
import type { TrainingSet } from "../training-set.js";
import type { CrossValidationPlan } from "../validation/cross-validation.js";
import type { StackSettings } from "./settings.js";

/** A learner's logits are what it would add to the log of each label's mean share, so zeros say nothing. */
export interface Learner<State = unknown> {
  readonly tags: LearnerTags;
  /** Whether it is worth trying on this corpus. @default always */
  applies?(context: LearnerContext): boolean;
  crossValidate(context: LearnerContext): Awaitable<OutOfFold<State>>;
  open(state: State, model: StackModel, context: LearnerOpenContext): Awaitable<LearnerPredictor>;
  /** The state after `add` has brought these rows. It must not mutate `state`. */
  update?(state: State, added: TrainingSet, info: ModelInfo<StackSettings>): Awaitable<State>;
  /** The state without what it holds of `lost` words alone, beside the `vocabulary` that stays. */
  forget?(state: State, lost: readonly string[], vocabulary: readonly string[]): Awaitable<State>;
}

export interface LearnerTags {
  /** Its weight where validation rows are too few to say. A stack scales these to sum to 1. */
  priorWeight: number;
  /** It reads the model's stored stories or vectors, and leaves the stack when they do. */
  needsStories?: boolean;
  /** It reads the encoder's vectors. `--fast` leaves it out, and only such learners carry over to other languages. */
  usesEncoder?: boolean;
  /** It tells how a row's audience differs, so a row without a known one is blended as if it were not there. */
  perAudience?: boolean;
  /** It slows every forecast, so it joins only if it clearly lowers the validation loss. */
  mustLowerLoss?: boolean;
  /** It cannot tell when it knows nothing of a text, so its logits alone do not make a forecast. */
  auxiliary?: boolean;
}

export interface LearnerOpenContext extends OpenContext {
  /** For a learner that holds a stack of its own. */
  openStack(model: ModelData<StackSettings, Stack>, context: OpenContext): Promise<Predictor>;
}

export interface LearnerContext extends FitContext<StackSettings>, Pick<LearnerOpenContext, "openStack"> {
  data: TrainingSet;
  plan: CrossValidationPlan;
}

/** The model that a learner is part of. */
export type StackModel = Omit<ModelData<StackSettings>, "state">;

/** A learner's results on `plan.validation`, each row predicted without having been learned. */
export interface OutOfFold<State = unknown> {
  /** `plan.labels` a row. */
  logits: Float32Array;
  /** A number for each row, about 0 on average, with which the stacker lets the learner's weight vary. */
  covariates?: Float64Array;
  /** 1 for each row that a pretrained learner had learned after all. Such rows choose no weight and are not scored. */
  seen?: Uint8Array;
  /** The built-in whose forecasts these are. The stack then reports their scores beside its own. */
  builtIn?: string;
  /** Settings whose values the learner chose itself. */
  tuned?: Partial<StackSettings>;
  /** The state, as plain data, from learning every row. Called only if the learner joins the stack. */
  fit(): Awaitable<State>;
}

export interface RowLogits {
  logits: ArrayLike<number>;
  /** See `OutOfFold.covariates`. @default 0 */
  covariate?: number;
  /** The text gave it nothing to go on, so these logits alone do not make a forecast. */
  isGuess?: boolean;
  /** From a vote of neighbours: those that voted, by their places in the model's `votedPart`. */
  voters?: Voter[];
}

export interface LearnerPredictor {
  /** One result a passage, whatever else is in the batch; null where it has nothing to say. */
  predict(passages: readonly Passage[]): Awaitable<(RowLogits | null)[]>;
  /** What each word adds to the logits, from a learner that is a sum over words. */
  attribute?(passage: Passage): Map<string, Float64Array>;
}
