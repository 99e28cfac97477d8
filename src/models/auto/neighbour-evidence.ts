/** The stored stories that a stack shows beside a forecast, whether or not they voted. */
import { InputError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { kernelWeights } from "../../network/kernel-vote.js";
import { MatchExplainer, type NeighbourEvidence } from "../../network/neighbour-evidence.js";
import { openSearch, searchableStories } from "../../network/neighbours.js";
import { idsOf } from "../../text/token-table.js";
import type { TransportIndex } from "../../transport/transport-index.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { FitContext, Passage } from "../contract.js";
import type { StackModel } from "../learners/contract.js";
import type { StackSettings } from "../learners/settings.js";
import { requireStories, storyCorpusOf } from "../story-model.js";
import type { TrainingSet } from "../training-set.js";

export type NeighbourFinder = (passage: Passage) => NeighbourEvidence[];

/** This many neighbours are shown, weighed by a kernel this wide beside their distance. */
const [SHOWN, SHOWN_WIDTH] = [10, 0.3];

/** Warns if a story is too long for the search, which the learners can still learn from. */
export function checkSearchable(
  data: TrainingSet,
  vectors: WordVectors,
  { settings, reporter }: FitContext<StackSettings>,
): void {
  if (data.documents.every((_, row) => idsOf(data.tokens, row).length <= LIMITS.transportWords)) return;
  try {
    searchableStories(storyCorpusOf(data, vectors, settings));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reporter.warn(`${error.message} Until then the model forecasts, but shows no neighbours.`);
  }
}

/** Finds the nearest whole stories, to as much of a text as a search takes. */
export function neighbourFinder(model: StackModel): NeighbourFinder {
  const corpus = requireStories(model, "show");
  let index: TransportIndex;
  try {
    index = openSearch(corpus);
  } catch (error) {
    // A story too long to search was warned of in training. It costs the neighbours, not the forecast.
    if (error instanceof InputError) return () => [];
    throw error;
  }
  const explainer = new MatchExplainer(corpus.stories, corpus.info.labels);
  return ({ tokens }: Passage): NeighbourEvidence[] => {
    const matches = index.matches({ tokens: tokens.slice(0, LIMITS.transportWords) }, SHOWN);
    const sigma = SHOWN_WIDTH * (matches.at(-1)?.distance || 1);
    return explainer.neighbours(matches, kernelWeights(matches, sigma));
  };
}
