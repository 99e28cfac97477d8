/** The default method, a stack of the learners that help on a corpus, and `linear`, a stack of one. See docs/auto.md. */
import type { Fitted, GrowthContext, Method, ModelData } from "../contract.js";
import { LEARNERS, learnerNamed } from "../learners/registry.js";
import {
  AUTO_SETTINGS,
  LINEAR_SETTINGS,
  type LinearSettings,
  type StackSettings,
} from "../learners/settings.js";
import type { TrainingSet } from "../training-set.js";
import { openStack } from "./predict.js";
import { dropStories, type FittedLearner, type Stack } from "./stack.js";

/** Each learner takes in the added rows if it can. The blend stays as it was. */
async function updateStack(
  { info, state: stack, stories }: ModelData<StackSettings, Stack>,
  added: TrainingSet | undefined,
  { lostWords }: GrowthContext,
): Promise<Pick<Fitted<StackSettings, Stack>, "state">> {
  const learners: FittedLearner[] = [];
  for (const fitted of stack.learners) {
    const { forget, update } = await learnerNamed(fitted.name);
    let { state } = fitted;
    if (forget && lostWords.length > 0)
      state = await forget(state, lostWords, stories?.tokens.vocabulary ?? []);
    if (update && added) state = await update(state, added, info);
    learners.push({ ...fitted, state });
  }
  return { state: { ...stack, learners } };
}

function withoutStories({ info, state }: ModelData<StackSettings, Stack>): ModelData<StackSettings, Stack> {
  const { validation } = state.withoutStories ?? info;
  return {
    info: { ...info, settings: { ...info.settings, stories: false }, validation },
    state: dropStories(state),
  };
}

// The code that trains is loaded only to train, which keeps it out of a forecast's start-up.
export const auto: Method<StackSettings, Stack> = {
  summary: "the learners that help on its corpus, combined and calibrated on held-out rows",
  usesVectors: true,
  slowness: 6,
  settings: AUTO_SETTINGS,
  takesEncoder: true,
  refits: true,
  borrows: ({ settings, pretraining, teachers = [] }) =>
    [pretraining, ...(settings.transfer ? [pretraining?.builtIn, ...teachers] : [])].filter(
      (source) => !!source,
    ),
  fit: async (data, context) => (await import("./fit.js")).fitStack(Object.keys(LEARNERS), data, context),
  open: openStack,
  grow: updateStack,
  dropStories: withoutStories,
};

export const linear: Method<LinearSettings, Stack> = {
  summary: "calibrated softmax regression on word and character n-grams and pooled word vectors",
  usesVectors: true,
  settings: LINEAR_SETTINGS,
  refits: true,
  fit: async (data, context) => (await import("./fit.js")).fitStack(["ngrams"], data, context),
  open: openStack,
  grow: updateStack,
  dropStories: withoutStories,
};
