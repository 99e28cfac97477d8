/** MLkNN on the topic shares of LDA, or of weighted LDA, in which a token counts for its word's IDF. */
import { idsOf } from "../../text/token-table.js";
import { inverseFrequencies } from "../bow/bags.js";
import { contentWords } from "../content-words.js";
import type { FitContext, Fitted, Method, ModelData, Predictor } from "../contract.js";
import { fitMlknn, type Mlknn, mlknnPredictor, NEIGHBOURS, placeableRows } from "../mlknn/mlknn.js";
import { denseSpace } from "../mlknn/spaces.js";
import { trueLabels } from "../targets.js";
import type { TrainingSet } from "../training-set.js";
import { type Topics, topicReader } from "./fold-in.js";
import { Sampler } from "./sampler.js";
import { type TopicSettings, topicSettings } from "./settings.js";

interface Settings extends TopicSettings {
  k: number;
}

interface State {
  topics: Topics;
  /** The training texts' topic shares. */
  points: Float32Array;
  mlknn: Mlknn;
}

async function fitOnTopics(
  data: TrainingSet,
  context: FitContext<Settings>,
  isWeighted: boolean,
): Promise<Fitted<Settings, State>> {
  const { settings, reporter } = context;
  const tokens = contentWords(data.tokens, settings.minDocuments);
  const rows = placeableRows(tokens);
  const weights = isWeighted ? inverseFrequencies(tokens) : undefined;
  const sampler = await new Sampler({ streams: [{ tokens, weights }] }, context).run();
  const topics = {
    words: tokens.vocabulary,
    wordTopics: sampler.wordTopics(),
    alpha: settings.alpha,
    weights,
  };

  // Folded in like new texts, not read from the sampler, so that both sides' features match.
  const read = topicReader(topics);
  const points = new Float32Array(rows.length * settings.topics);
  for (const [point, row] of rows.entries()) points.set(read(idsOf(tokens, row)), point * settings.topics);
  const labelSets = rows.map((row) => trueLabels(data, row));
  const mlknn = fitMlknn(
    denseSpace(points, settings.topics),
    labelSets,
    data.labels.length,
    settings.k,
    reporter,
  );
  return { state: { topics, points, mlknn } };
}

function open({ info, state: { topics, points, mlknn } }: ModelData<Settings, State>): Predictor {
  return mlknnPredictor(
    info.labels,
    mlknn,
    denseSpace(points, info.settings.topics),
    topics.words,
    topicReader(topics),
  );
}

export const ldaMlknn: Method<Settings, State> = {
  summary: "MLkNN on LDA's topic shares",
  settings: { ...topicSettings(30), k: NEIGHBOURS },
  fit: (data: TrainingSet, context: FitContext<Settings>) => fitOnTopics(data, context, false),
  open,
};

export const wldaMlknn: Method<Settings, State> = {
  ...ldaMlknn,
  summary: "MLkNN on the topic shares of weighted LDA, after Xu",
  slowness: 1,
  fit: (data: TrainingSet, context: FitContext<Settings>) => fitOnTopics(data, context, true),
};
