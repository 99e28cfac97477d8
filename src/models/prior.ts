import { isPunctuation } from "../text/scanner.js";
import type { Fitted, Method, ModelData, Passage, Predictor, Score } from "./contract.js";
import { maskList } from "./masking.js";
import type { TrainingSet } from "./training-set.js";

/** Kept only to abstain on the texts that other methods would. */
interface State {
  vocabulary: string[];
}

function fit({ tokens }: TrainingSet): Fitted<object, State> {
  return { state: { vocabulary: tokens.vocabulary } };
}

function open({ info, state }: ModelData<object, State>): Predictor {
  const known = new Set(state.vocabulary);
  const scoreOne = ({ tokens }: Passage): Score | null =>
    tokens.some((token) => known.has(token) && !isPunctuation(token)) ? { shares: info.prior } : null;
  return { score: (passages: Passage[]) => passages.map(scoreOne) };
}

export const prior: Method<object, State> = {
  summary: "always the training rows' mean shares, the score to beat",
  settings: {},
  fit,
  open,
  maskWords: ({ vocabulary }: State) => ({ vocabulary: maskList(vocabulary).words }),
};
