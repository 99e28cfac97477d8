/** The social opinion network's predictor: a Gaussian vote of the nearest stories by Word Mover's Distance. */
import { InputError } from "../base/errors.js";
import { rowOf } from "../compute/arrays.js";
import { Random } from "../compute/random.js";
import { kernelVote, kernelWeights, type StoryShares } from "../network/kernel-vote.js";
import { MatchExplainer } from "../network/neighbour-evidence.js";
import {
  findStoredNeighbours,
  openSearch,
  type SearchSettings,
  type StoryCorpus,
  searchableStories,
} from "../network/neighbours.js";
import { type Kernel, LARGEST_K, type TuningRow, tuneKernel } from "../network/tuning.js";
import { type TokenTable, textCount } from "../text/token-table.js";
import type {
  FitContext,
  Fitted,
  GrowthContext,
  Method,
  ModelData,
  Passage,
  Predictor,
  Score,
} from "./contract.js";
import { strongestWords } from "./evidence.js";
import { SEARCH_SETTINGS } from "./network-settings.js";
import { type StoryModel, storyCorpusOf, votedPart } from "./story-model.js";
import { priorOf, sharesOf } from "./targets.js";
import type { TrainingSet } from "./training-set.js";
import { type Validation, validationOf } from "./validation/scores.js";

type Settings = SearchSettings & Partial<Kernel> & { average?: "shares" | "counts" };

interface State {
  /** What the user set, which tuning leaves alone. */
  fixed: Partial<Kernel>;
  /** How many stories have joined, left or changed since the last tuning. */
  turnover: number;
}

/** Tuning again once this share of the stories has changed keeps its cost per story constant. */
const RETUNING_TURNOVER = 0.25;

/** Two settings need no more rows than this to be tuned on. Long stories cost more, so fewer are tried. */
const MOST_TRIALS = 2000;
const FEWEST_TRIALS = 200;
const TRIAL_TOKENS = 250_000;

function sampleTrials(stories: number[], tokens: TokenTable, seed: number): number[] {
  const affordable = Math.floor((TRIAL_TOKENS * textCount(tokens)) / tokens.ids.length);
  return new Random(seed)
    .shuffle(stories)
    .slice(0, Math.min(MOST_TRIALS, Math.max(FEWEST_TRIALS, affordable)));
}

function validate(
  trials: TuningRow[],
  { k, sigma }: Kernel,
  stored: StoryShares,
  prior: number[],
): Validation {
  const forecasts = trials.map(({ neighbours }) =>
    neighbours.length > 0 ? kernelVote(neighbours.slice(0, k), sigma, stored) : prior,
  );
  return validationOf(
    "leave-one-out",
    forecasts,
    trials.map(({ shares }) => shares),
    prior,
  );
}

/** Chooses whichever of k and σ is not fixed, by forecasting stored stories from the others. */
async function tune(
  corpus: StoryCorpus,
  stored: StoryShares,
  fixed: Partial<Kernel>,
  { seed, prior, runner, reporter }: Pick<FitContext, "seed" | "runner" | "reporter"> & { prior: number[] },
): Promise<Pick<Fitted<Settings, State>, "tuned" | "validation">> {
  const searchable = searchableStories(corpus);
  if (searchable.length === 0) {
    throw new InputError(
      "None of the corpus's words has a vector. Give --vectors in its language, or check --tokenizer.",
    );
  }
  if (fixed.k !== undefined && fixed.sigma !== undefined) return {};
  const queries = sampleTrials(searchable, corpus.stories.tokens, seed).map((story) => ({
    story,
    count: fixed.k ?? LARGEST_K,
    rough: true,
  }));
  const lists = await findStoredNeighbours(corpus, queries, runner, reporter);
  const trials = queries.map(({ story }, row) => ({
    shares: rowOf(stored.shares, story, stored.labelCount),
    neighbours: lists[row],
  }));
  const tuned = tuneKernel(trials, stored, fixed);
  return { tuned, validation: validate(trials, tuned, stored, prior) };
}

/** The paper averages counts, which lets one much-voted story outweigh nearer ones. */
function ballotsOf(votes: Float64Array, labelCount: number, { average }: Settings): StoryShares {
  return { shares: average === "counts" ? votes : sharesOf(votes, labelCount), labelCount };
}

function sharesOfStories({ info, stories }: StoryModel<Settings>): StoryShares {
  return ballotsOf(stories.votes, info.labels.length, info.settings);
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const { settings } = context;
  const vectors = await context.vectors();
  const corpus = storyCorpusOf(data, vectors, settings);
  const fixed = { k: settings.k, sigma: settings.sigma };
  const stored = ballotsOf(data.votes, data.labels.length, settings);
  const tuning = await tune(corpus, stored, fixed, { ...context, prior: priorOf(data) });
  return { ...tuning, state: { fixed, turnover: 0 }, vectors, keepStories: true };
}

async function grow(
  model: ModelData<Settings, State>,
  _added: TrainingSet | undefined,
  context: GrowthContext,
): Promise<Fitted<Settings, State>> {
  const grown = votedPart(model);
  const { fixed } = model.state;
  const turnover = model.state.turnover + context.turnover;
  if (turnover < RETUNING_TURNOVER * grown.stories.ids.length) return { state: { fixed, turnover } };
  const tuning = await tune(grown, sharesOfStories(grown), fixed, { ...context, ...model.info });
  return { ...tuning, state: { fixed, turnover: 0 } };
}

function open(model: ModelData<Settings, State>): Predictor {
  const corpus = votedPart(model);
  const { info, stories } = corpus;
  const { k, sigma } = info.settings as Kernel;
  const index = openSearch(corpus);
  const stored = sharesOfStories(corpus);
  let explainer: MatchExplainer | undefined;

  const forecast = (passage: Passage): Score | null => {
    const neighbours = index.nearest(passage, k);
    return neighbours.length > 0 ? { shares: kernelVote(neighbours, sigma, stored) } : null;
  };
  const explain = (passage: Passage): Score | null => {
    const matches = index.matches(passage, k);
    if (matches.length === 0) return null;
    explainer ??= new MatchExplainer(stories, info.labels, info.settings.normalize);
    const weights = kernelWeights(matches, sigma);
    const words = strongestWords(info.labels, explainer.wordEffects(matches, weights, info.prior));
    return {
      shares: kernelVote(matches, sigma, stored),
      evidence: { words, neighbours: explainer.neighbours(matches, weights, passage.tokens) },
    };
  };
  return { score: (passages: Passage[], explained: boolean) => passages.map(explained ? explain : forecast) };
}

export const network: Method<Settings, State> = {
  summary: "a Gaussian vote of the nearest stored stories by Word Mover's Distance",
  usesVectors: true,
  slowness: 9,
  settings: {
    k: { kind: "integer", min: 1, max: 10_000, about: "how many neighbours vote" },
    sigma: { kind: "number", min: 1e-9, max: 1e9, about: "the width of the kernel that weighs them" },
    average: {
      kind: "choice",
      choices: ["shares", "counts"],
      default: "shares",
      about: "average the neighbours' shares, or their counts of votes as the paper does",
    },
    ...SEARCH_SETTINGS,
  },
  needsStories: true,
  fit,
  open,
  grow,
};
