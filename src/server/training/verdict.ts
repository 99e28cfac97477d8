/** How good a model is, told from rows that it has not learned. */
import type { Model } from "../../api/model.js";
import type { RunOptions } from "../../api/options.js";
import { InputError } from "../../base/errors.js";
import { percent } from "../../base/reporter.js";
import type { Document } from "../../corpus/document.js";
import type { Evaluation } from "../../evaluate/evaluate.js";
import type { Verdict } from "../schemas/training.js";

/** A score on fewer rows is mostly luck. */
export const FEWEST_SCORED_ROWS = 10;
const WEAK_RECALL = 0.5;

function labelsOf({ perLabel }: Evaluation): Verdict["labels"] {
  return Object.entries(perLabel)
    .map(([label, { support, recall, precision, pearson }]) => {
      return { label, support, recall, precision, pearson, weak: support > 0 && recall < WEAK_RECALL };
    })
    .sort((a, b) => Number(b.support > 0) - Number(a.support > 0) || a.recall - b.recall);
}

/** Undefined, with a note of why, where the rows cannot be scored. That is no reason to lose the model. */
export async function verdictOn(
  model: Model,
  rows: Document[],
  scheme: string,
  options: RunOptions,
): Promise<Verdict | undefined> {
  try {
    const evaluation = await model.evaluate(rows, options);
    const { n, acc1, ap, prior } = evaluation;
    if (n < FEWEST_SCORED_ROWS) throw new InputError("Too few of the rows are new to the model.");
    return {
      summary: `The model names the top label of ${percent(acc1)} of the rows, and guessing that of ${percent(prior.acc1)}.`,
      ...{ scheme, n },
      model: { acc1, ap },
      guessing: { acc1: prior.acc1, ap: prior.ap },
      labels: labelsOf(evaluation),
      misses: [],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    options.reporter?.note(`There is no verdict. ${error.message}`);
    return undefined;
  }
}
