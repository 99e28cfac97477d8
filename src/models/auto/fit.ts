/** Trains each learner that might help, and weighs them by how they did on rows that they had not seen. */
import type { FitContext, Fitted } from "../contract.js";
import { type Calibration, calibrate, type Opinion } from "../linear/calibration.js";
import { planSyllabus } from "../linear/syllabus.js";
import { vectorTrait } from "../linear/traits.js";
import { blendOf, validationOf } from "../linear/validation.js";
import { learnWords } from "../linear/word-learner.js";
import type { TrainingSet } from "../training-set.js";
import { learnLookalikes, MOST_ROWS_FOR_LOOKALIKES } from "./lookalike-learner.js";
import {
  checkSearchable,
  isNetworkWorthTrying,
  learnNetwork,
  MOST_ROWS_FOR_NETWORK,
} from "./network-learner.js";
import { learnPooled } from "./pooled.js";
import { learnSentences } from "./sentence-learner.js";
import type { ArchiveRule, AutoSettings, AutoState, Rule } from "./state.js";
import { teacherTrait } from "./teachers.js";
import { chooseThresholds } from "./thresholds.js";

type Opinions = Partial<Record<keyof Rule["weights"], Opinion>>;

/** A learner that slows every forecast must cut the held-out loss by this much to stay. */
const LEAST_GAIN = 0.003;
const FEWEST_ROWS_FOR_POOLED = 5000;

export async function fitAuto(
  data: TrainingSet,
  context: FitContext<AutoSettings>,
): Promise<Fitted<AutoSettings, AutoState>> {
  const { settings, seed, encoder, reporter } = context;
  const vectors = await context.vectors();
  const syllabus = planSyllabus(data, seed);
  const rows = syllabus.order.length;
  const taught = settings.transfer ? teacherTrait(context.teachers ?? [], data.tokens) : undefined;
  const traits = [vectorTrait(vectors), ...(taught ? [taught] : [])];
  const sentences = encoder && (await learnSentences(data, syllabus, encoder, context));
  const words = learnWords(data, syllabus, { traits, words: vectors.words }, context);
  // Beside an encoder the words are one voice of two, until the held-out rows say otherwise.
  if (sentences) words.opinions[0].presumed = 1 - sentences.opinions.sentences.presumed;
  const combine = (others: Opinions): { rule: Rule; fit: Calibration } => {
    const fit = calibrate(syllabus, [...words.opinions, ...Object.values(others)]);
    const weights = Object.keys(others).map((name, at) => [name, fit.weights[words.opinions.length + at]]);
    const thresholds =
      data.supervision === "label" ? undefined : chooseThresholds(data, syllabus, fit.shares);
    return { rule: { blend: blendOf(fit), weights: Object.fromEntries(weights), thresholds }, fit };
  };
  let members: Opinions = { ...sentences?.opinions };
  let chosen = combine(members);
  const state: AutoState = {
    words: words.weights,
    baseline: syllabus.baseline,
    sentences: sentences?.weights,
    ...chosen.rule,
  };
  const admit = (name: keyof Opinions, opinion: Opinion, learned: () => Partial<ArchiveRule>): void => {
    const joined = combine({ ...members, [name]: opinion });
    if (joined.fit.loss > chosen.fit.loss - LEAST_GAIN) return;
    members = { ...members, [name]: opinion };
    chosen = joined;
    state.withArchive = { ...state.withArchive, ...joined.rule, ...learned() };
  };

  if (settings.stories && !sentences && rows >= FEWEST_ROWS_FOR_POOLED) {
    const { opinion, finish } = learnPooled(data, syllabus, vectors, seed);
    admit("pooled", opinion, () => ({ pooled: finish() }));
  }
  if (settings.stories) checkSearchable(data, vectors, context);
  if (settings.stories && isNetworkWorthTrying(syllabus)) {
    const { kernel, opinion } = learnNetwork(data, syllabus, vectors, context);
    admit("network", opinion, () => ({ network: kernel }));
  }
  if (settings.stories && rows > MOST_ROWS_FOR_NETWORK && rows <= MOST_ROWS_FOR_LOOKALIKES)
    admit("lookalikes", learnLookalikes(data, syllabus), () => ({}));
  reporter.note(`Kept these learners: ${["words", ...Object.keys(members)].join(", ")}.`);
  return {
    state,
    tuned: words.tuned,
    validation: validationOf(syllabus, chosen.fit),
    ...(settings.stories && { vectors, keepStories: true }),
  };
}
