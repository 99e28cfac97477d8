import { wordPredictor } from "../content-words.js";
import type { FitContext, Fitted, Method, ModelData, Predictor } from "../contract.js";
import { decideEach } from "../decide-each.js";
import { COST, type Machines, marginsOf, trainMachines } from "../svm/machines.js";
import type { TrainingSet } from "../training-set.js";
import {
  BAG_SETTINGS,
  type BagSettings,
  bagOf,
  examplesOf,
  maskTerms,
  selectWords,
  type Terms,
} from "./bags.js";

interface Settings extends BagSettings {
  cost: number;
}

interface State {
  terms: Terms;
  machines: Machines;
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const bags = selectWords(data, context.settings);
  const hasLabel = (row: number, label: number): boolean => bags.labelSets[row].includes(label);
  const machines = await trainMachines(
    examplesOf(bags),
    data.labels.length,
    hasLabel,
    context.settings.cost,
    context,
  );
  return { state: { terms: bags.terms, machines } };
}

function open({ state: { terms, machines } }: ModelData<Settings, State>): Predictor {
  return wordPredictor(terms.words, (ids: number[]) =>
    decideEach(marginsOf(machines, bagOf(terms, ids)).map((margin) => 1 / (1 + Math.exp(-margin)))),
  );
}

export const bowBinaryRelevance: Method<Settings, State> = {
  summary: "binary relevance: one linear SVM a label, on TF-IDF vectors",
  settings: { ...BAG_SETTINGS, cost: { ...COST, default: 1 } },
  fit,
  open,
  maskWords: maskTerms,
};
