/** In columns of 0 and 1, a row of zeros says that no label applies. Among counts it only says that nobody voted. */
import { counted, type Reporter } from "../base/reporter.js";
import type { Document } from "./document.js";

export const NONE_LABEL = "none";

/** A data set with a label of its own for this leaves a row at zero when its annotators were unsure. */
const MEANS_NONE = /^(none|neutral|no[ _-]?emotion)$/i;

function isMarks({ votes = {} }: Document): boolean {
  return Object.entries(votes).every(
    ([label, count]) => (count === 0 || count === 1) && !MEANS_NONE.test(label),
  );
}

function hasNoMark({ votes = {}, blankVotes = [] }: Document): boolean {
  const counts = Object.values(votes);
  return counts.length > 1 && blankVotes.length < counts.length && counts.every((count) => count === 0);
}

/**
 * Gives the rows of zeros the label `none`, where all the votes are 0 or 1.
 * With a model's `labels`, it does so only if the model has learned that label.
 */
export function withNoneLabel(
  documents: readonly Document[],
  reporter: Reporter,
  labels?: readonly string[],
): readonly Document[] {
  if (labels?.includes(NONE_LABEL) === false || !documents.every(isMarks)) return documents;
  const unmarked = documents.filter(hasNoMark).length;
  const hasMarks = documents.some(({ votes = {} }) => Object.values(votes).includes(1));
  if (unmarked === 0 || !(labels || hasMarks)) return documents;
  reporter.note(
    `The votes are all 0 or 1, so the label "${NONE_LABEL}" goes to ${counted(unmarked, "row")} of zeros.`,
  );
  return documents.map((document) => {
    const { votes } = document;
    return votes ? { ...document, votes: { ...votes, [NONE_LABEL]: Number(hasNoMark(document)) } } : document;
  });
}
