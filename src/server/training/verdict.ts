/** How good a model is, told from rows that it has not learned. */
import type { Model } from "../../api/model.js";
import type { RunOptions } from "../../api/options.js";
import { InputError } from "../../base/errors.js";
import type { Document } from "../../corpus/document.js";
import type { Evaluation } from "../../evaluate/evaluate.js";
import { isOnAllRows } from "../../evaluate/summary.js";
import type { Verdict } from "../schemas/training.js";

/** A score on fewer rows is mostly luck. */
export const FEWEST_SCORED_ROWS = 10;
/** On this many, a rate is still known only to about ten points either way. */
const ROUGH_BELOW_ROWS = 100;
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
    const { summary, n, acc1, ap, prior, builtIn, misses } = evaluation;
    if (n < FEWEST_SCORED_ROWS) throw new InputError("Too few of the rows are new to the model.");
    return {
      summary: n < ROUGH_BELOW_ROWS ? `${summary} So few rows give only a rough idea.` : summary,
      ...{ scheme, n },
      model: { acc1, ap },
      guessing: { acc1: prior.acc1, ap: prior.ap },
      // Scores on other rows or labels cannot stand beside these, so only the summary tells of them.
      builtIn:
        builtIn && isOnAllRows(evaluation, builtIn)
          ? { name: builtIn.model, acc1: builtIn.acc1, ap: builtIn.ap }
          : undefined,
      labels: labelsOf(evaluation),
      misses: misses.map(({ id, title, predicted, actual }) => ({ id, title, predicted, actual })),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    options.reporter?.note(`There is no verdict. ${error.message}`);
    return undefined;
  }
}
