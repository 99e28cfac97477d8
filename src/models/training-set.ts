import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted, type Reporter } from "../base/reporter.js";
import { range, takeRows } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { withNoneLabel } from "../corpus/none-label.js";
import { timesOf } from "../network/stories.js";
import { type Language, languageOf } from "../text/language.js";
import { idsOf, type TokenTable, TokenTableBuilder } from "../text/token-table.js";
import { tokenizeAll } from "../text/tokenize-all.js";
import type { TokenizerName } from "../text/tokenizer.js";
import { Identity, mergeRepeats } from "./identity.js";
import { hasVotes, labelsOf, requireVotes, type Targets, targetsOf } from "./targets.js";

/** How many rows there are in each language. */
export type LanguageCounts = Record<Language, number>;

/** The voted documents in input order, tokenized once for whichever methods learn from them. */
export interface TrainingSet extends Targets {
  documents: Document[];
  tokenizer: TokenizerName;
  tokens: TokenTable;
  /** Milliseconds since 1970; NaN where a row has no time. */
  times: Float64Array;
  /** The languages that it can teach, commonest first. */
  languages: Language[];
  languageCounts?: LanguageCounts;
  /** The rows without votes, which a model may store but never learns from. */
  unvoted?: UnvotedRows;
  /** In an update, the votes with which each row was learned before. A new row has zeros. */
  earlierVotes?: Float64Array;
}

export interface UnvotedRows {
  /** How many there were. Those without words are not among `documents`. */
  count: number;
  documents: Document[];
  tokens: TokenTable;
  /** The input's order, as places among the voted documents followed by these. */
  order: number[];
}

export interface TrainingSetOptions {
  tokenizer: TokenizerName;
  runner: Runner;
  reporter: Reporter;
  /** The labels, where a model or a test set has already fixed them. */
  labels?: string[];
}

/** Below this share of the rows, a language is a few strays that teach a model nothing. */
const LEAST_LANGUAGE_SHARE = 0.02;
/** However small the corpus, a single row is a stray. */
const FEWEST_LANGUAGE_ROWS = 2;

/** A copy of `counts`, with `step` more for each document's language. */
export function countLanguages(
  documents: readonly Document[],
  counts: LanguageCounts = {},
  step: number = 1,
): LanguageCounts {
  const updated = { ...counts };
  for (const document of documents) {
    const language = languageOf(fullText(document));
    if (language) updated[language] = Math.max(0, (updated[language] ?? 0) + step);
  }
  return updated;
}

export function isTaught(count: number, rows: number): boolean {
  return count >= Math.max(FEWEST_LANGUAGE_ROWS, LEAST_LANGUAGE_SHARE * rows);
}

export function languagesOf(counts: LanguageCounts, rows: number): Language[] {
  const ranked = Object.entries(counts).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const isLeading = (count: number): boolean =>
    count === ranked[0][1] && count >= LEAST_LANGUAGE_SHARE * rows;
  return ranked
    .filter(([, count]) => isTaught(count, rows) || isLeading(count))
    .map(([language]) => language);
}

async function tokenizeStories(
  rows: readonly Document[],
  { tokenizer, runner, reporter }: TrainingSetOptions,
): Promise<{ documents: Document[]; tokens: TokenTable }> {
  const tokens = await tokenizeAll(rows.map(fullText), tokenizer, runner, reporter);
  const { documents, shared } = mergeRepeats(rows, new Identity(tokenizer, tokens));
  if (shared.length > 0) {
    reporter.warn(
      `Different stories share ${counted(shared.length, "id")}, such as ${shared[0]}. All are kept. Give each its own, or use --id none.`,
    );
  }
  if (documents.length === rows.length) return { documents, tokens };
  reporter.note(
    `Merged ${counted(rows.length - documents.length, "row")} into the earlier row with the same id.`,
  );
  return { documents, tokens: await tokenizeAll(documents.map(fullText), tokenizer, runner, reporter) };
}

function selectTexts(tokens: TokenTable, rows: readonly number[]): TokenTable {
  return new TokenTableBuilder().addFrom(tokens, rows).build();
}

function unvotedAmong(all: readonly Document[], tokens: TokenTable, voted: readonly number[]): UnvotedRows {
  const kept = range(all.length).filter((row) => !hasVotes(all[row]) && idsOf(tokens, row).length > 0);
  const rows = voted.concat(kept);
  return {
    count: all.length - voted.length,
    documents: kept.map((row) => all[row]),
    tokens: selectTexts(tokens, kept),
    order: range(rows.length).sort((a, b) => rows[a] - rows[b]),
  };
}

export async function buildTrainingSet(
  given: readonly Document[],
  options: TrainingSetOptions,
): Promise<TrainingSet> {
  const { tokenizer, reporter, labels } = options;
  if (given.length > LIMITS.trainingDocuments) {
    const limit = counted(LIMITS.trainingDocuments, "document");
    throw new InputError(`The corpus is past the limit of ${limit}. Train on a sample of it.`);
  }
  const rows = withNoneLabel(given, reporter, labels);
  requireVotes(rows.length, rows.some(hasVotes));
  const all = await tokenizeStories(rows, options);
  const voted = range(all.documents.length).filter((row) => hasVotes(all.documents[row]));
  const isWhole = voted.length === all.documents.length;
  const documents = voted.map((row) => all.documents[row]);
  const languageCounts = countLanguages(documents);
  return {
    ...targetsOf(documents, labels ?? labelsOf(documents)),
    documents,
    tokenizer,
    tokens: isWhole ? all.tokens : selectTexts(all.tokens, voted),
    times: timesOf(documents),
    languages: languagesOf(languageCounts, documents.length),
    languageCounts,
    unvoted: isWhole ? undefined : unvotedAmong(all.documents, all.tokens, voted),
  };
}

/** The given rows, in the given order, with the same labels and a vocabulary of their own. */
export function selectRows(data: TrainingSet, rows: readonly number[]): TrainingSet {
  return {
    ...data,
    documents: rows.map((row) => data.documents[row]),
    tokens: selectTexts(data.tokens, rows),
    votes: takeRows(data.votes, rows, data.labels.length),
    shares: takeRows(data.shares, rows, data.labels.length),
    times: takeRows(data.times, rows, 1),
    unvoted: undefined,
  };
}
