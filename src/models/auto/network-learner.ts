/** The opinion network as one of `auto`'s learners. */
import { InputError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { rowOf } from "../../compute/arrays.js";
import { kernelVote, type StoryShares } from "../../network/kernel-vote.js";
import { type Archive, searchableStories } from "../../network/neighbours.js";
import { type Kernel, type Trial, tuneKernel } from "../../network/tuning.js";
import { idsOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { FitContext } from "../contract.js";
import type { Opinion } from "../linear/calibration.js";
import type { Syllabus } from "../linear/syllabus.js";
import type { TrainingSet } from "../training-set.js";
import { scoresOfVote, searchOpenings } from "./neighbourhood.js";
import type { AutoSettings } from "./state.js";

/** On more rows the search takes longer than all the rest of training, and adds least. */
export const MOST_ROWS_FOR_NETWORK = 3000;
/** With fewer held-out rows, a gain could not be told from luck. */
const FEWEST_HELD = 100;
const VOTERS = 20;

function archiveOf(
  { documents, tokens, tokenizer }: TrainingSet,
  vectors: WordVectors,
  settings: AutoSettings,
): Archive {
  return { info: { tokenizer, settings }, stories: { ids: documents.map(({ id }) => id), tokens }, vectors };
}

/** Warns if a story is too long for the search, which the words alone can still learn from. */
export function checkSearchable(
  data: TrainingSet,
  vectors: WordVectors,
  { settings, reporter }: FitContext<AutoSettings>,
): void {
  if (data.documents.every((_, row) => idsOf(data.tokens, row).length <= LIMITS.transportWords)) return;
  try {
    searchableStories(archiveOf(data, vectors, settings));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reporter.warn(`${error.message} Until then the model forecasts, but shows no neighbours.`);
  }
}

export function isNetworkWorthTrying({ order, held }: Syllabus): boolean {
  return held.length >= FEWEST_HELD && order.length <= MOST_ROWS_FOR_NETWORK;
}

export function learnNetwork(
  data: TrainingSet,
  { order, folds, held, labels, shares, baseline }: Syllabus,
  vectors: WordVectors,
  { settings, reporter }: FitContext<AutoSettings>,
): { kernel: Kernel; opinion: Opinion } {
  const index = searchOpenings(archiveOf(data, vectors, settings), order);
  const trials: Trial[] = [];
  for (const fold of folds) {
    const among = new Uint8Array(order.length);
    for (const story of fold.kept) among[story] = 1;
    for (const story of fold.held) {
      trials.push({
        shares: rowOf(shares, story, labels),
        neighbours: index.nearest(story, VOTERS, { among }),
      });
      reporter.progress("Finding neighbours", trials.length, held.length);
    }
  }
  const stored: StoryShares = { shares, labelCount: labels };
  const kernel = tuneKernel(trials, stored, { k: VOTERS });
  const scores = new Float32Array(held.length * labels);
  trials.forEach(({ neighbours }, at) => {
    if (neighbours.length > 0)
      scores.set(scoresOfVote(kernelVote(neighbours, kernel.sigma, stored), baseline), at * labels);
  });
  return { kernel, opinion: { scores, presumed: 0 } };
}
