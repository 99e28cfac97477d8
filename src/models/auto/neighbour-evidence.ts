/** The stored stories that a stack shows beside a forecast, whether or not they voted. */
import { InputError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { sum } from "../../compute/arrays.js";
import { MatchExplainer, type NeighbourEvidence, type Voter } from "../../network/neighbour-evidence.js";
import { openSearch, searchableStories } from "../../network/neighbours.js";
import { idsOf } from "../../text/token-table.js";
import type { Match, TransportIndex } from "../../transport/transport-index.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { FitContext, Passage } from "../contract.js";
import type { StackModel } from "../learners/contract.js";
import type { StackSettings } from "../learners/settings.js";
import { storyCorpusOf, votedPart } from "../story-model.js";
import type { TrainingSet } from "../training-set.js";

/** A learner's weight in one forecast, and the stories that voted through it. */
export interface Ballot {
  weight: number;
  voters?: Voter[];
}

export type NeighbourFinder = (passage: Passage, ballots: readonly Ballot[]) => NeighbourEvidence[];

const SHOWN = 10;
/** A search's cost grows far faster than its text, so a very long one finds its neighbours by its opening. */
const MOST_QUERY_TOKENS = 1000;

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

/** Each voter's share of its learner's vote, times that learner's share of the stack's weight. Largest first. */
function partsOf(ballots: readonly Ballot[]): Map<number, number> {
  const total = sum(ballots.map(({ weight }) => weight));
  const parts = ballots.flatMap(({ weight, voters = [] }) =>
    weight > 0 ? voters.map(([story, share]): Voter => [story, (share * weight) / total]) : [],
  );
  return new Map(parts.sort((a, b) => b[1] - a[1]).slice(0, SHOWN));
}

/** Finds the stories that weighed most, and then the nearest others, to a text or its opening. */
export function neighbourFinder(model: StackModel): NeighbourFinder {
  const corpus = votedPart(model);
  let index: TransportIndex;
  try {
    index = openSearch(corpus);
  } catch (error) {
    // A story too long to search was warned of in training. It costs the neighbours, not the forecast.
    if (error instanceof InputError) return () => [];
    throw error;
  }
  const { stories, info } = corpus;
  const explainer = new MatchExplainer(stories, info.labels, info.settings.normalize);
  const among = new Uint8Array(stories.ids.length);
  return ({ tokens }: Passage, ballots: readonly Ballot[]): NeighbourEvidence[] => {
    const query = { tokens: tokens.slice(0, MOST_QUERY_TOKENS) };
    const parts = partsOf(ballots);
    const partOf = ({ story }: Match): number => parts.get(story) ?? 0;
    among.fill(0);
    for (const story of parts.keys()) among[story] = 1;
    const voters = index
      .matches(query, parts.size, { among, candidates: 0 })
      .sort((a, b) => partOf(b) - partOf(a));
    const others =
      voters.length < SHOWN ? index.matches(query, SHOWN).filter(({ story }) => !among[story]) : [];
    const matches = voters.concat(others).slice(0, SHOWN);
    return explainer.neighbours(matches, matches.map(partOf), tokens);
  };
}
