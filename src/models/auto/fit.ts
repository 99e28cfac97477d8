/** Cross-validates each learner that applies, keeps those that earn their place, and fits them to every row. */

import { audiencesOf } from "../audiences.js";
import type { FitContext, Fitted } from "../contract.js";
import type { LearnerContext, LearnerTags } from "../learners/contract.js";
import { learnerNamed } from "../learners/registry.js";
import type { StackSettings } from "../learners/settings.js";
import type { TrainingSet } from "../training-set.js";
import { type CrossValidationPlan, planCrossValidation } from "../validation/cross-validation.js";
import { fitBlend } from "./blend.js";
import { checkSearchable } from "./neighbour-evidence.js";
import { openStack } from "./predict.js";
import { type FittedLearner, type Stack, stackOf } from "./stack.js";
import { type Candidate, stack, unseenRows } from "./stacking.js";

/** A learner that slows every forecast must cut the validation loss by this much to stay. */
const LEAST_GAIN = 0.003;

function lowersLoss(plan: CrossValidationPlan, members: readonly Candidate[], candidate: Candidate): boolean {
  const joined = [...members, candidate];
  const places = unseenRows(plan, joined);
  return stack(plan, joined, places).loss <= stack(plan, members, places).loss - LEAST_GAIN;
}

async function chooseMembers(names: readonly string[], context: LearnerContext): Promise<Candidate[]> {
  const members: Candidate[] = [];
  for (const name of names) {
    const learner = await learnerNamed(name);
    const { tags } = learner;
    if ((tags.needsStories && !context.settings.stories) || learner.applies?.(context) === false) continue;
    const candidate: Candidate = { ...(await learner.crossValidate(context)), name, tags };
    if (!tags.mustLowerLoss || lowersLoss(context.plan, members, candidate)) members.push(candidate);
  }
  return members;
}

/** `names` are the learners to try, in order. */
export async function fitStack(
  names: readonly string[],
  data: TrainingSet,
  fitContext: FitContext<StackSettings>,
): Promise<Fitted<StackSettings, Stack>> {
  const { settings, seed, reporter } = fitContext;
  const plan = planCrossValidation(data, seed, fitContext.pretraining?.learned);
  const context: LearnerContext = { ...fitContext, data, plan, openStack };
  const vectors = settings.stories ? await context.vectors() : undefined;
  if (vectors) checkSearchable(data, vectors, context);

  const members = await chooseMembers(names, context);
  if (names.length > 1) reporter.note(`Kept these learners: ${members.map(({ name }) => name).join(", ")}.`);
  const learners: Omit<FittedLearner, "weight">[] = [];
  for (const member of members)
    learners.push({ name: member.name, state: await member.fit(), auxiliary: member.tags.auxiliary });

  const places = unseenRows(plan, members);
  const whole = fitBlend(context, members, places);
  const state = stackOf(learners, whole);
  const blendOfThose = (isKept: (tags: LearnerTags) => boolean | undefined): typeof whole =>
    fitBlend(
      context,
      members.filter(({ tags }) => isKept(tags)),
      places,
    );
  if (members.some(({ tags }) => tags.needsStories))
    state.withoutStories = blendOfThose(({ needsStories }) => !needsStories);
  if (members.some(({ tags }) => tags.usesEncoder))
    state.wordsOnly = blendOfThose(({ needsStories, usesEncoder }) => !needsStories && !usesEncoder);
  const carried = state.wordsOnly ? (fitContext.pretraining?.languages ?? []) : [];
  const languages = [...new Set([...data.languages, ...carried])];
  if (data.languages.length > 0 && languages.length > data.languages.length)
    state.otherLanguages = { ...blendOfThose(({ usesEncoder }) => usesEncoder), languages: data.languages };
  return {
    state,
    tuned: Object.assign({}, ...members.map(({ tuned }) => tuned)),
    validation: whole.validation,
    audiences: whole.forAudiences && audiencesOf(data),
    languages,
    vectors,
    keepStories: settings.stories,
  };
}
