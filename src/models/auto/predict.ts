/** Blends a stack's logits into shares. */
import { argmax, softmax } from "../../compute/arrays.js";
import type { ModelData, OpenContext, Passage, Predictor, Score } from "../contract.js";
import { type Evidence, strongestWords } from "../evidence.js";
import type { LearnerPredictor, RowLogits } from "../learners/contract.js";
import { learnerNamed } from "../learners/registry.js";
import type { StackSettings } from "../learners/settings.js";
import type { NeighbourFinder } from "./neighbour-evidence.js";
import { type LearnerWeight, type Stack, stackOf } from "./stack.js";

/** Each learner's result for each row, by its name. */
type Outputs = Record<string, (RowLogits | null)[]>;

function weightOf({ weight, slope = 0 }: LearnerWeight, { covariate = 0 }: RowLogits): number {
  return Math.max(0, weight + slope * covariate);
}

/** Null if no learner knows anything of the row. */
function blend({ learners, biases }: Stack, outputs: Outputs, row: number): number[] | null {
  const logits = biases.slice();
  let isKnown = false;
  for (let member = 0; member < learners.length; member++) {
    const output = outputs[learners[member].name][row];
    if (!output) continue;
    isKnown ||= !learners[member].auxiliary && !output.isGuess;
    const weight = weightOf(learners[member], output);
    for (let label = 0; label < logits.length; label++) logits[label] += weight * output.logits[label];
  }
  return isKnown ? logits : null;
}

function decide(shares: number[], thresholds: number[]): number[] {
  const top = argmax(shares);
  const decided: number[] = [];
  for (let label = 0; label < shares.length; label++) {
    if (label === top || shares[label] >= thresholds[label]) decided.push(label);
  }
  return decided;
}

/** How far each share falls when a word's part is taken out of the logits. */
function wordEffects(
  labels: string[],
  logits: number[],
  parts: Map<string, Float64Array>,
  weight: number,
): Evidence["words"] {
  const shares = softmax(logits);
  const effects = Array.from(parts, ([word, part]): [string, number[]] => {
    const without = softmax(logits.map((logit, label) => logit - weight * part[label]));
    return [word, shares.map((share, label) => share - without[label])];
  });
  return strongestWords(labels, new Map(effects));
}

export async function openStack(
  model: ModelData<StackSettings, Stack>,
  context: OpenContext,
): Promise<Predictor> {
  const { state: whole, info } = model;
  const stack = context.fast && whole.wordsOnly ? stackOf(whole.learners, whole.wordsOnly) : whole;
  const { learners } = stack;
  const { otherLanguages } = whole;
  const carried = otherLanguages && stackOf(learners, otherLanguages);
  const stackFor = ({ language }: Passage): Stack =>
    carried && language && !otherLanguages.languages.includes(language) ? carried : stack;
  const predictors: LearnerPredictor[] = [];
  for (const { name, state } of learners)
    predictors.push(await (await learnerNamed(name)).open(state, model, context));
  // One learner's account of the words would be untrue of a larger stack, which is left to occlusion.
  const sole = predictors.length === 1 ? predictors[0] : undefined;
  let findNeighbours: NeighbourFinder | undefined;

  function evidenceFor(passage: Passage, logits: number[], first: RowLogits | null): Partial<Evidence> {
    const parts = sole?.attribute?.(passage);
    return {
      ...(parts && first && { words: wordEffects(info.labels, logits, parts, weightOf(learners[0], first)) }),
      ...(findNeighbours && { neighbours: findNeighbours(passage) }),
    };
  }

  async function score(passages: Passage[], explain: boolean): Promise<(Score | null)[]> {
    // The search code is loaded only for a forecast that needs it.
    if (explain && model.stories)
      findNeighbours ??= (await import("./neighbour-evidence.js")).neighbourFinder(model);
    const outputs: Outputs = {};
    for (const [member, { name }] of learners.entries())
      outputs[name] = await predictors[member].predict(passages);
    return passages.map((passage, row) => {
      const own = stackFor(passage);
      const logits = blend(own, outputs, row);
      if (!logits) return null;
      const shares = softmax(logits);
      return {
        shares,
        labels: own.thresholds && decide(shares, own.thresholds),
        evidence: explain ? evidenceFor(passage, logits, outputs[learners[0].name][row]) : undefined,
      };
    });
  }
  return { score };
}
