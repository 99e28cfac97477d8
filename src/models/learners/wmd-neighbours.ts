/** The opinion network as a learner: a vote of the stored stories nearest by Word Mover's Distance. */
import { rowOf } from "../../compute/arrays.js";
import { kernelVote, kernelWeights, type StoryShares } from "../../network/kernel-vote.js";
import type { Voter } from "../../network/neighbour-evidence.js";
import { openSearch, type StoryCorpus } from "../../network/neighbours.js";
import { type Kernel, type TuningRow, tuneKernel } from "../../network/tuning.js";
import { TokenTableBuilder, tokensOf } from "../../text/token-table.js";
import type { Neighbour } from "../../transport/top-k.js";
import type { TransportIndex } from "../../transport/transport-index.js";
import { storyCorpusOf, votedPart } from "../story-model.js";
import { sharesOf } from "../targets.js";
import type { Learner, LearnerContext, LearnerPredictor, OutOfFold, StackModel } from "./contract.js";
import { MOST_ROWS_FOR_WMD } from "./settings.js";

interface State extends Kernel {
  baseline: number[];
}

/** With fewer validation rows, a gain could not be told from luck. */
const FEWEST_VALIDATION_ROWS = 100;
const VOTERS = 20;
/** Keeps a label that no neighbour voted for from being ruled out. */
const PRIOR_PART = 0.1;
/** Transport between whole articles takes dozens of times as long, so the vote compares only this much of each. */
const OPENING_TOKENS = 64;

function logitsOf(
  neighbours: readonly Neighbour[],
  stored: StoryShares,
  { sigma, baseline }: State,
): number[] {
  return kernelVote(neighbours, sigma, stored).map((share, label) =>
    Math.log((1 - PRIOR_PART) * share * Math.exp(-baseline[label]) + PRIOR_PART),
  );
}

/** A search of the stories' openings only, in the given order. */
function searchOpenings(corpus: StoryCorpus, order: Iterable<number>): TransportIndex {
  const { ids, tokens } = corpus.stories;
  const openings = new TokenTableBuilder();
  for (const story of order) openings.add(tokensOf(tokens, story).slice(0, OPENING_TOKENS));
  return openSearch({ ...corpus, stories: { ids, tokens: openings.build() } });
}

async function crossValidate(context: LearnerContext): Promise<OutOfFold<State>> {
  const { data, plan, settings, reporter } = context;
  const { order, labels, shares, baseline } = plan;
  const index = searchOpenings(storyCorpusOf(data, await context.vectors(), settings), order);
  const trials: TuningRow[] = [];
  for (const { train, validation } of plan.folds) {
    const among = new Uint8Array(order.length);
    for (const story of train) among[story] = 1;
    for (const story of validation) {
      trials.push({
        shares: rowOf(shares, story, labels),
        neighbours: index.nearest(story, VOTERS, { among }),
      });
      reporter.progress("Finding neighbours", trials.length, plan.validation.length);
    }
  }
  const stored: StoryShares = { shares, labelCount: labels };
  const state: State = { ...tuneKernel(trials, stored, { k: VOTERS }), baseline };
  const logits = new Float32Array(trials.length * labels);
  trials.forEach(({ neighbours }, at) => {
    if (neighbours.length > 0) logits.set(logitsOf(neighbours, stored, state), at * labels);
  });
  return { logits, fit: () => state };
}

function open(state: State, model: StackModel): LearnerPredictor {
  const corpus = votedPart(model);
  const labelCount = state.baseline.length;
  const stored: StoryShares = { shares: sharesOf(corpus.stories.votes, labelCount), labelCount };
  const index = searchOpenings(corpus, corpus.stories.ids.keys());
  return {
    predict: (passages) =>
      passages.map(({ tokens }) => {
        const neighbours = index.nearest({ tokens: tokens.slice(0, OPENING_TOKENS) }, state.k);
        if (neighbours.length === 0) return null;
        const weights = kernelWeights(neighbours, state.sigma);
        const voters = neighbours.map(({ story }, rank): Voter => [story, (1 - PRIOR_PART) * weights[rank]]);
        return { logits: logitsOf(neighbours, stored, state), voters };
      }),
  };
}

export const wmdNeighbours: Learner<State> = {
  tags: { priorWeight: 0, needsStories: true, mustLowerLoss: true },
  applies: ({ plan }) =>
    plan.validation.length >= FEWEST_VALIDATION_ROWS && plan.order.length <= MOST_ROWS_FOR_WMD,
  crossValidate,
  open,
};
