/** The third paper's topic classifier: one-versus-rest linear SVMs on n-grams and mean word vectors. */

import { InputError } from "../../base/errors.js";
import { counted } from "../../base/reporter.js";
import { range, rowOf } from "../../compute/arrays.js";
import { tokensOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { FitContext, Fitted, Method, ModelData, Passage, Predictor, Score } from "../contract.js";
import { maskVectors } from "../masking.js";
import { priorOf } from "../targets.js";
import { selectRows, type TrainingSet } from "../training-set.js";
import { holdOut } from "../validation/folds.js";
import { scoreForecasts, type Validation, validationOf } from "../validation/scores.js";
import { FeatureReader, maskNgrams, type Ngrams, ngramsOf } from "./features.js";
import { COST, classify, type Machines, marginsOf, reorderColumns, trainClassifier } from "./machines.js";

interface Settings {
  cost?: number;
  ngrams: number;
  vectors: string;
}

interface State {
  ngrams: Ngrams;
  /** The tables after the first, which is the model's `vectors`. */
  otherVectors: WordVectors[];
  machines: Machines;
}

/** The paper's grid. Its own best comes first, so that it wins a tie. */
const COSTS: number[] = [2, 1, 4, 8];
const HELD_OUT_SHARE = 0.2;
const LEAST_HELD_OUT_ROWS = 10;

async function tablesFor({
  settings,
  suppliedVectors,
  vectors,
}: FitContext<Settings>): Promise<WordVectors[]> {
  if (settings.vectors === "none") {
    if (settings.ngrams > 0) return [];
    throw new InputError("With ngrams=0 and vectors=none, svm has no features. Leave one of them on.");
  }
  const tables = suppliedVectors.length > 0 ? suppliedVectors : [await vectors()];
  if (settings.vectors === "all") return tables;
  const chosen = tables[Number(settings.vectors) - 1];
  if (chosen) return [chosen];
  throw new InputError(
    `svm's setting vectors is ${settings.vectors}, but it has only ${counted(tables.length, "table")}. Give --vectors once for each.`,
  );
}

/** The C that is most accurate on held-out training rows. */
async function searchCost(
  data: TrainingSet,
  tables: WordVectors[],
  context: FitContext<Settings>,
): Promise<{ cost: number; validation?: Validation }> {
  const { train, validation, scheme } = holdOut(data.times, HELD_OUT_SHARE, context.seed);
  if (validation.length < LEAST_HELD_OUT_ROWS) return { cost: COSTS[0] };
  const training = selectRows(data, train);
  const reader = new FeatureReader(ngramsOf(training.tokens, context.settings.ngrams), tables);
  const examples = reader.readAll(training.tokens);
  const features = validation.map((row) => reader.read(tokensOf(data.tokens, row)));
  const votes = validation.map((row) => rowOf(data.votes, row, data.labels.length));

  const trials: { cost: number; shares: number[][]; acc1: number }[] = [];
  for (const cost of COSTS) {
    const machines = await trainClassifier(examples, training, cost, context);
    const shares = features.map(
      ({ counts, means }) => classify(marginsOf(machines, counts, means), data.supervision).shares,
    );
    trials.push({ cost, shares, acc1: scoreForecasts(shares, votes).acc1 });
  }
  const [{ cost, shares }] = trials.toSorted((a, b) => b.acc1 - a.acc1);
  const tried = trials
    .toSorted((a, b) => a.cost - b.cost)
    .map((trial) => `${(100 * trial.acc1).toFixed(1)}% with C = ${trial.cost}`);
  context.reporter.note(`Held-out accuracy is ${tried.join(", ")}. Using ${cost}.`);
  return {
    cost,
    validation: validationOf(`${scheme}, which also chose C`, shares, votes, priorOf(training)),
  };
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const { settings } = context;
  const tables = await tablesFor(context);
  const { cost, validation } =
    settings.cost === undefined ? await searchCost(data, tables, context) : { cost: settings.cost };
  const ngrams = ngramsOf(data.tokens, settings.ngrams);
  const examples = new FeatureReader(ngrams, tables).readAll(data.tokens);
  const machines = await trainClassifier(examples, data, cost, context);
  const [vectors, ...otherVectors] = tables;
  return { state: { ngrams, otherVectors, machines }, vectors, tuned: { cost }, validation };
}

function open({ info, state, vectors }: ModelData<Settings, State>): Predictor {
  const reader = new FeatureReader(state.ngrams, vectors ? [vectors, ...state.otherVectors] : []);
  const scoreOne = ({ tokens }: Passage): Score | null => {
    const { counts, means } = reader.read(tokens);
    if (counts.columns.length === 0 && !means.some((value) => value !== 0)) return null;
    return classify(marginsOf(state.machines, counts, means), info.supervision);
  };
  return { score: (passages: Passage[]) => passages.map(scoreOne) };
}

function maskWords(state: State): State {
  const { ngrams, columns } = maskNgrams(state.ngrams);
  return {
    ngrams,
    otherVectors: state.otherVectors.map(maskVectors),
    machines: reorderColumns(state.machines, columns),
  };
}

export const svm: Method<Settings, State> = {
  summary: "linear SVMs on word and word-pair counts and mean word vectors",
  usesVectors: true,
  forPosts: true,
  settings: {
    cost: { ...COST, about: `${COST.about}; by default the best of 1, 2, 4 and 8 on held-out rows` },
    ngrams: {
      kind: "integer",
      min: 0,
      max: 2,
      default: 2,
      about: "2 counts words and word pairs, 1 words, 0 neither",
    },
    vectors: {
      kind: "choice",
      choices: ["all", "none", ...range(9).map((table) => String(table + 1))],
      default: "all",
      about: "which vector tables to average: all, none, or one by its place among --vectors",
    },
  },
  fit,
  open,
  maskWords,
};
