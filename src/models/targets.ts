/** Votes, a label and a list of labels all become one thing: a row of counts over the labels. */
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted, type Reporter } from "../base/reporter.js";
import { argmax, byName, rowOf, toShares } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import { withNoneLabel } from "../corpus/none-label.js";

/** Which field the rows' targets came from. */
export type Supervision = "votes" | "label" | "labels";

export interface Targets {
  labels: string[];
  supervision: Supervision;
  /** One row of counts a document. A label counts as one vote. */
  votes: Float64Array;
  /** The same rows, each scaled to sum to 1. */
  shares: Float64Array;
}

/** The second paper's cut between a label that applies and one that does not. */
export const LABEL_THRESHOLD = 0.3;

function ballotOf({ votes, label, labels }: Document): [string, number][] {
  if (votes) return Object.entries(votes);
  return [...new Set(labels ?? (label === undefined ? [] : [label]))].map((name) => [name, 1]);
}

export function hasVotes(document: Document): boolean {
  return ballotOf(document).some(([, count]) => count > 0);
}

export function requireVotes(rows: number, isAnyVoted: boolean): void {
  if (isAnyVoted) return;
  throw new InputError(
    rows === 0
      ? "The input has no rows."
      : "No row has votes or a label. Give each row votes, label or labels, or name the columns with --votes or --label.",
  );
}

export function warnOfUnvoted(count: number, reporter: Reporter): void {
  if (count > 0) reporter.warn(`Skipped ${counted(count, "row")} with no votes or label.`);
}

/** Leaves out the rows that have nothing to score against, and says how many. `labels` are a model's. */
export function keepVoted(rows: readonly Document[], reporter: Reporter, labels?: string[]): Document[] {
  const voted = withNoneLabel(rows, reporter, labels).filter(hasVotes);
  requireVotes(rows.length, voted.length > 0);
  warnOfUnvoted(rows.length - voted.length, reporter);
  return voted;
}

/** Vote columns keep their order. Other labels are sorted, so that the rows' order cannot matter. */
export function labelsOf(documents: readonly Document[]): string[] {
  const seen = new Set<string>();
  for (const document of documents) {
    for (const [name] of ballotOf(document)) seen.add(name);
    if (seen.size > LIMITS.labels) {
      throw new InputError(
        `Row ${document.id} brings the labels past the limit of ${LIMITS.labels}. Check that the label column holds categories, not ids or text.`,
      );
    }
  }
  const everyRowHasAll = documents.every(({ votes }) => votes && Object.keys(votes).length === seen.size);
  return everyRowHasAll ? [...seen] : [...seen].sort();
}

export function supervisionOf(documents: readonly Document[]): Supervision {
  if (documents.some(({ votes }) => votes)) return "votes";
  return documents.some(({ labels }) => labels && labels.length > 1) ? "labels" : "label";
}

/** A row without votes stays all zeros. */
export function sharesOf(votes: Float64Array, labelCount: number): Float64Array {
  const shares = new Float64Array(votes.length);
  for (let row = 0; row * labelCount < votes.length; row++) {
    const counts = rowOf(votes, row, labelCount);
    if (counts.some((count) => count > 0)) shares.set(toShares(counts), row * labelCount);
  }
  return shares;
}

/** Finds a label's place in `labels`. An exact name wins; failing that, another file's "Sad" is the model's "sad". */
export function labelFinder(labels: readonly string[]): (name: string) => number | undefined {
  const columns = new Map([
    ...labels.map((name, column) => [name.toLowerCase(), column] as const),
    ...labels.map((name, column) => [name, column] as const),
  ]);
  return (name: string): number | undefined => columns.get(name) ?? columns.get(name.toLowerCase());
}

/** Gives a function that adds a document's votes to a row of counts over `labels`. */
function voteCounter(labels: readonly string[]): (document: Document, counts: Float64Array) => void {
  const columnOf = labelFinder(labels);
  return (document: Document, counts: Float64Array): void => {
    for (const [name, count] of ballotOf(document)) {
      const column = columnOf(name);
      if (column !== undefined) counts[column] += count;
      else if (count > 0) {
        throw new InputError(
          `Row ${document.id} has the label "${name}", but the model's labels are ${labels.join(", ")}. Rename it, or leave it out with --votes.`,
        );
      }
    }
  };
}

/** Gives a function that restates a document's targets as `votes` for all `labels`. Those that it lacks are blank. */
export function ballotReader(labels: readonly string[]): (document: Document) => Document {
  const [count, columnOf] = [voteCounter(labels), labelFinder(labels)];
  return (document: Document): Document => {
    const { votes, blankVotes = [], label, labels: marked, ...fields } = document;
    if (!votes && !hasVotes(document)) return fields;
    const counts = new Float64Array(labels.length);
    count(document, counts);
    const given = votes ? Object.keys(votes).filter((name) => !blankVotes.includes(name)) : labels;
    const columns = new Set(given.map(columnOf));
    return {
      ...fields,
      votes: byName(labels, counts),
      blankVotes: labels.filter((_, column) => !columns.has(column)),
    };
  };
}

/** The targets of documents over `labels`, which a model may have fixed earlier. */
export function targetsOf(documents: readonly Document[], labels: string[]): Targets {
  const count = voteCounter(labels);
  const votes = new Float64Array(documents.length * labels.length);
  for (const [row, document] of documents.entries()) count(document, rowOf(votes, row, labels.length));
  return { labels, supervision: supervisionOf(documents), votes, shares: sharesOf(votes, labels.length) };
}

/** The mean of the rows of shares. */
export function priorOf({ labels, shares }: Pick<Targets, "labels" | "shares">): number[] {
  const totals = new Float64Array(labels.length);
  for (let at = 0; at < shares.length; at++) totals[at % labels.length] += shares[at];
  return toShares(totals);
}

/** The labels whose share passes the threshold, and always the top one. */
export function leadingLabels(shares: ArrayLike<number>, threshold: number = LABEL_THRESHOLD): number[] {
  const top = argmax(shares);
  const leading: number[] = [];
  for (let label = 0; label < shares.length; label++) {
    if (label === top || shares[label] > threshold) leading.push(label);
  }
  return leading;
}

/** The labels that apply to a row: those it was given, or those that lead its votes. */
export function trueLabels({ labels, supervision, shares }: Targets, row: number): number[] {
  return leadingLabels(rowOf(shares, row, labels.length), supervision === "votes" ? LABEL_THRESHOLD : 0);
}
