/** Blends a stack's logits into shares. */

import { argmax, softmax } from "../../compute/arrays.js";
import { audienceFinder } from "../audiences.js";
import type { ModelData, OpenContext, Passage, Predictor, Score } from "../contract.js";
import { type Evidence, strongestWords } from "../evidence.js";
import type { LearnerPredictor, LearnerTags, RowLogits } from "../learners/contract.js";
import { learnerNamed } from "../learners/registry.js";
import type { StackSettings } from "../learners/settings.js";
import type { Ballot, NeighbourFinder } from "./neighbour-evidence.js";
import { type FittedLearner, type LearnerWeight, type Stack, stackOf } from "./stack.js";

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

function ballotsOf({ learners }: Stack, outputs: Outputs, row: number): Ballot[] {
  return learners.flatMap((learner) => {
    const output = outputs[learner.name][row];
    return output ? { weight: weightOf(learner, output), voters: output.voters } : [];
  });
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
function wordEffects(labels: string[], logits: number[], parts: Map<string, number[]>): Evidence["words"] {
  const shares = softmax(logits);
  const effects = Array.from(parts, ([word, part]): [string, number[]] => {
    const without = softmax(logits.map((logit, label) => logit - part[label]));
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
  const tailored = stack.forAudiences && stackOf(learners, stack.forAudiences);
  const audienceOf = audienceFinder(info.audiences);
  function stackFor({ language, document }: Passage): Stack {
    if (carried && language && !otherLanguages.languages.includes(language)) return carried;
    return tailored && audienceOf(document) ? tailored : stack;
  }
  const members: Record<string, { tags: LearnerTags; predictor: LearnerPredictor }> = {};
  for (const { name, state } of learners) {
    const learner = await learnerNamed(name);
    members[name] = {
      tags: learner.tags,
      predictor: await learner.open(state, model, { ...context, openStack }),
    };
  }
  let findNeighbours: NeighbourFinder | undefined;

  /** What each word adds to the logits through these learners, unless one of them is no sum over words. */
  function partsOf(
    through: FittedLearner[],
    passage: Passage,
    outputs: Outputs,
    row: number,
  ): Map<string, number[]> | undefined {
    const totals = new Map<string, number[]>();
    for (const learner of through) {
      const output = outputs[learner.name][row];
      const parts = members[learner.name].predictor.attribute?.(passage);
      if (!parts) return undefined;
      const weight = output ? weightOf(learner, output) : 0;
      for (const [word, part] of parts)
        totals.set(
          word,
          Array.from(part, (logit, label) => weight * logit + (totals.get(word)?.[label] ?? 0)),
        );
    }
    return totals;
  }

  /** Words that it cannot account for are left to occlusion. */
  function evidenceFor(
    own: Stack,
    passage: Passage,
    logits: number[],
    outputs: Outputs,
    row: number,
  ): Partial<Evidence> {
    const parts = partsOf(own.learners, passage, outputs, row);
    const ofAudience =
      own === tailored &&
      partsOf(
        own.learners.filter(({ name }) => members[name].tags.perAudience),
        passage,
        outputs,
        row,
      );
    return {
      ...(parts && { words: wordEffects(info.labels, logits, parts) }),
      ...(ofAudience && { audience: wordEffects(info.labels, logits, ofAudience) }),
      ...(findNeighbours && { neighbours: findNeighbours(passage, ballotsOf(own, outputs, row)) }),
    };
  }

  async function score(passages: Passage[], explain: boolean): Promise<(Score | null)[]> {
    // The search code is loaded only for a forecast that needs it.
    if (explain && model.stories)
      findNeighbours ??= (await import("./neighbour-evidence.js")).neighbourFinder(model);
    const outputs: Outputs = {};
    for (const { name } of learners) outputs[name] = await members[name].predictor.predict(passages);
    return passages.map((passage, row) => {
      const own = stackFor(passage);
      const logits = blend(own, outputs, row);
      if (!logits) return null;
      const shares = softmax(logits);
      return {
        shares,
        labels: own.thresholds && decide(shares, own.thresholds),
        evidence: explain ? evidenceFor(own, passage, logits, outputs, row) : undefined,
        calibration: own.calibration,
        audience: own === tailored ? audienceOf(passage.document) : undefined,
      };
    });
  }
  return { score };
}
