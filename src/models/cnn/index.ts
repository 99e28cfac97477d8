/** The first paper's two neural baselines: the network's own softmax, and an SVM on its hidden units. */
import { InputError } from "../../base/errors.js";
import { rowOf } from "../../compute/arrays.js";
import { isPunctuation } from "../../text/scanner.js";
import { indexWords, tokensOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import { knownIds } from "../content-words.js";
import type { FitContext, Fitted, Method, ModelData, Passage, Predictor, Score } from "../contract.js";
import { strongestWords } from "../evidence.js";
import { stackRows } from "../sparse.js";
import { COST, classify, type Machines, marginsOf, trainClassifier } from "../svm/machines.js";
import type { TrainingSet } from "../training-set.js";
import { holdOut } from "../validation/folds.js";
import { NO_WORD } from "./convolutions.js";
import { HIDDEN_UNITS, type Shape } from "./layout.js";
import { type CnnActivations, Network } from "./network.js";
import { type TrainingSettings, trainWeights } from "./training.js";

interface Settings extends Omit<TrainingSettings, "rate"> {
  length?: number;
  rate?: number;
}

interface SvmSettings extends Settings {
  cost: number;
}

interface State {
  shape: Shape;
  weights: Float32Array;
  machines?: Machines;
}

const PAPERS_LENGTH = 200;
const HELD_OUT_SHARE = 0.1;
/** Adam moves every weight by about the rate, so a hidden unit's sum moves by the rate times the length. */
const RATE_TIMES_LENGTH = 0.02;
const HIGHEST_DEFAULT_RATE = 0.001;
const NO_COUNTS = { columns: [], values: [] };

/** A function from a text's tokens to the first of its words that have a vector. */
function wordReader(vectors: WordVectors, length: number): (tokens: readonly string[]) => number[] {
  const index = indexWords(vectors.words);
  return (tokens: readonly string[]) =>
    knownIds(
      index,
      tokens.filter((token) => !isPunctuation(token)),
    ).slice(0, length);
}

async function fitNetwork(
  data: TrainingSet,
  context: FitContext<Settings>,
): Promise<{ state: State; vectors: WordVectors; tuned: Partial<Settings>; texts: number[][] }> {
  const { settings, seed } = context;
  const vectors = await context.vectors();
  const read = wordReader(vectors, settings.length ?? PAPERS_LENGTH);
  const texts = data.documents.map((_, row) => read(tokensOf(data.tokens, row)));
  const longest = texts.reduce((most, ids) => Math.max(most, ids.length), 0);
  if (longest === 0) {
    throw new InputError(
      "None of the rows' words has a vector. Give --vectors in the rows' language, or leave it out.",
    );
  }
  // Positions that no training text reaches would keep their random weights.
  const shape = {
    words: settings.length ?? longest,
    dimensions: vectors.dimensions,
    labels: data.labels.length,
  };
  const { train, validation } = holdOut(data.times, settings.patience > 0 ? HELD_OUT_SHARE : 0, seed);
  const [training, heldOut] = [train, validation].map((rows) =>
    rows.map((row) => ({ ids: texts[row], shares: rowOf(data.shares, row, shape.labels) })),
  );
  const rate = settings.rate ?? Math.min(HIGHEST_DEFAULT_RATE, RATE_TIMES_LENGTH / shape.words);
  const weights = trainWeights(shape, vectors, training, heldOut, {
    ...context,
    settings: { ...settings, rate },
  });
  return { state: { shape, weights }, vectors, tuned: { length: shape.words, rate }, texts };
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const { state, vectors, tuned } = await fitNetwork(data, context);
  return { state, vectors, tuned };
}

async function fitWithSvm(
  data: TrainingSet,
  context: FitContext<SvmSettings>,
): Promise<Fitted<SvmSettings, State>> {
  const { state, vectors, tuned, texts } = await fitNetwork(data, context);
  const dense = new Float32Array(texts.length * HIDDEN_UNITS);
  new Network(state.shape, state.weights, vectors).read(texts, ({ hidden }, row) =>
    dense.set(hidden, row * HIDDEN_UNITS),
  );
  const examples = {
    sparse: stackRows(texts.length, 0, 0, () => NO_COUNTS),
    dense,
    denseWidth: HIDDEN_UNITS,
  };
  const machines = await trainClassifier(examples, data, context.settings.cost, context);
  return { state: { ...state, machines }, vectors, tuned };
}

function open(model: ModelData<Settings, State>): Predictor {
  const { labels, supervision } = model.info;
  const { shape, weights, machines } = model.state;
  const vectors = model.vectors as WordVectors;
  const network = new Network(shape, weights, vectors);
  const read = wordReader(vectors, shape.words);
  const scoreOf = ({ hidden, shares }: CnnActivations): Score =>
    machines ? classify(marginsOf(machines, NO_COUNTS, hidden), supervision) : { shares };

  /** Blanks each word where it stands: taking it out would also move every later word to other weights. */
  const explained = (ids: number[], score: Score): Score => {
    const words = [...new Set(ids)];
    const effects = network.read(
      words.map((word) => ids.map((id) => (id === word ? NO_WORD : id))),
      (activations, at): [string, number[]] => [
        vectors.words[words[at]],
        scoreOf(activations).shares.map((without, label) => score.shares[label] - without),
      ],
    );
    return { ...score, evidence: { words: strongestWords(labels, new Map(effects)) } };
  };

  return {
    score(passages: Passage[], explain: boolean): (Score | null)[] {
      const texts = passages.map(({ tokens }) => read(tokens));
      return network.read(texts, scoreOf).map((score, at) => {
        if (texts[at].length === 0) return null;
        return explain ? explained(texts[at], score) : score;
      });
    },
  };
}

export const cnn: Method<Settings, State> = {
  summary: "a convolutional network on word vectors",
  usesVectors: true,
  slowness: 7,
  settings: {
    length: {
      kind: "integer",
      min: 1,
      max: 2000,
      about: `how many of a text's first words are read; by default ${PAPERS_LENGTH}, or the longest training text's if fewer`,
    },
    epochs: { kind: "integer", min: 1, max: 10_000, default: 20, about: "the most passes over the rows" },
    patience: {
      kind: "integer",
      min: 0,
      max: 10_000,
      default: 3,
      about: "stop after this many epochs with no gain on held-out rows; 0 holds none out",
    },
    rate: {
      kind: "number",
      min: 1e-7,
      max: 0.1,
      about: `Adam's learning rate; by default ${RATE_TIMES_LENGTH} / length, and at most ${HIGHEST_DEFAULT_RATE}`,
    },
    dropout: {
      kind: "number",
      min: 0,
      max: 0.95,
      default: 0.5,
      about: "the share of hidden units dropped in training",
    },
  },
  fit,
  open,
  // Its words are all in its vectors.
  maskWords: (state: State) => state,
};

export const cnnSvm: Method<SvmSettings, State> = {
  summary: "linear SVMs on a convolutional network's hidden units",
  usesVectors: true,
  slowness: 8,
  settings: { ...cnn.settings, cost: { ...COST, default: 1 } },
  fit: fitWithSvm,
  open,
  maskWords: cnn.maskWords,
};
