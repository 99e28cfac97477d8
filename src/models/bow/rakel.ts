/** Tsoumakas and Vlahavas, "Random k-labelsets" (2007): classifiers of label combinations vote on each label. */
import { argmax, chunks, range, softmax, toShares } from "../../compute/arrays.js";
import { Random } from "../../compute/random.js";
import { wordPredictor } from "../content-words.js";
import type { FitContext, Fitted, Method, ModelData, Predictor, Score } from "../contract.js";
import { wordsByMeasure } from "../occlusion.js";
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

interface Subset {
  labels: number[];
  /** The combinations of those labels that training rows have, as bits. Each has a machine. */
  combinations: number[];
}

interface State {
  terms: Terms;
  subsets: Subset[];
  machines: Machines;
}

const SUBSET_SIZE = 3;
const SUBSETS_PER_LABEL = 2;

/** Distinct subsets of the labels. The first few deal every label out, so that none goes without a vote. */
export function drawSubsets(labelCount: number, random: Random): number[][] {
  if (labelCount <= SUBSET_SIZE) return [range(labelCount)];
  const possible = (labelCount * (labelCount - 1) * (labelCount - 2)) / 6;
  const dealt = [...chunks(random.shuffle(range(labelCount)), SUBSET_SIZE)];
  const subsets = new Map<string, number[]>();
  while (subsets.size < Math.min(SUBSETS_PER_LABEL * labelCount, possible)) {
    const labels = new Set(dealt.pop());
    while (labels.size < SUBSET_SIZE) labels.add(random.below(labelCount));
    const sorted = [...labels].sort((a, b) => a - b);
    subsets.set(sorted.join(), sorted);
  }
  return [...subsets.values()];
}

function combinationOf(labels: number[], present: number[]): number {
  return labels.reduce((bits, label, place) => bits | (Number(present.includes(label)) << place), 0);
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const bags = selectWords(data, context.settings);
  const subsets = drawSubsets(data.labels.length, new Random(context.seed)).map((labels) => ({
    labels,
    combinations: [...new Set(bags.labelSets.map((present) => combinationOf(labels, present)))].sort(),
  }));
  const classes = subsets.flatMap(({ labels, combinations }) =>
    combinations.map((bits) => ({ labels, bits })),
  );
  const isMember = (row: number, machine: number): boolean =>
    combinationOf(classes[machine].labels, bags.labelSets[row]) === classes[machine].bits;
  const machines = await trainMachines(
    examplesOf(bags),
    classes.length,
    isMember,
    context.settings.cost,
    context,
  );
  return { state: { terms: bags.terms, subsets, machines } };
}

/** Each label's share of its subsets' votes. `cast` splits a subset's vote over its combinations, by their margins. */
function poll(
  { terms, subsets, machines }: State,
  labelCount: number,
  ids: number[],
  cast: (margins: number[]) => number[],
): number[] {
  const margins = marginsOf(machines, bagOf(terms, ids));
  const votes: number[] = new Array(labelCount).fill(0);
  const voters: number[] = new Array(labelCount).fill(0);
  for (const { labels, combinations } of subsets) {
    const weights = cast(margins.splice(0, combinations.length));
    for (const [place, label] of labels.entries()) {
      voters[label]++;
      for (const [at, bits] of combinations.entries()) votes[label] += weights[at] * ((bits >> place) & 1);
    }
  }
  return votes.map((count, label) => count / voters[label]);
}

function allToWinner(margins: number[]): number[] {
  const winner = argmax(margins);
  return margins.map((_, at) => Number(at === winner));
}

function open({ info: { labels, prior }, state }: ModelData<Settings, State>): Predictor {
  const splitVotes = (ids: number[]): number[] => toShares(poll(state, labels.length, ids, softmax));
  return wordPredictor(state.terms.words, (ids: number[], explain: boolean): Score => {
    const votes = poll(state, labels.length, ids, allToWinner);
    return {
      shares: votes.some((share) => share > 0) ? toShares(votes) : prior,
      labels: range(labels.length).filter((label) => votes[label] >= 0.5),
      evidence: explain ? { words: wordsByMeasure(labels, state.terms.words, ids, splitVotes) } : undefined,
    };
  });
}

export const bowRakel: Method<Settings, State> = {
  summary: "RAkEL: linear SVMs over random subsets of three labels, on TF-IDF vectors",
  settings: { ...BAG_SETTINGS, cost: { ...COST, default: 1 } },
  fit,
  open,
  maskWords: maskTerms,
};
