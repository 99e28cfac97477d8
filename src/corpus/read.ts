/** Documents from files of any format: rows first, then the choice of columns, then each row's values. */
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted, defaultReporter } from "../base/reporter.js";
import { LayoutFinder, SAMPLE_ROWS } from "./columns/finder.js";
import type { Layout } from "./columns/layout.js";
import type { Document } from "./document.js";
import { at, shown } from "./faults.js";
import { holdsText } from "./formats/envelope.js";
import { openRows } from "./formats/open.js";
import type { Row, Rows } from "./formats/rows.js";
import type { ReadOptions } from "./options.js";
import { RowReader } from "./row-reader.js";
import { nameOf, readBytes, type Source } from "./source.js";
import { Conventions } from "./values/conventions.js";
import { LabelSpellings } from "./values/labels.js";

export type { ReadOptions, Source };

/** What carries on from one file of a corpus to the next. */
interface Progress {
  rowCount: number;
  spellings: LabelSpellings;
}

/** How many rows wait for a date that shows the order of day and month, when dates are not needed. */
const BRIEF_LOOKAHEAD = 20_000;

/** Joins the first batches until they are enough to choose columns by, and drops the empty ones. */
async function* startingWith(
  isEnough: (rows: Row[]) => boolean,
  batches: Rows["batches"],
): AsyncGenerator<Row[]> {
  let first: Row[] | undefined = [];
  for await (const rows of batches) {
    if (first) first = first.concat(rows);
    else if (rows.length > 0) yield rows;
    if (!first || first.length === 0 || !isEnough(first)) continue;
    yield first;
    first = undefined;
  }
  if (first?.length) yield first;
}

function assertLearnable({ known, votes, label, labels }: Layout, name: string): void {
  if (!known || votes || label || labels) return;
  throw new InputError(
    `${name}: this is from ${known.name}, and has no count for each reaction. ` +
      "Meta Content Library's export has them, as has the Graph API's with a field for each type of reaction.\n" +
      "To learn something else from it, give --label or --labels-from emoji.",
  );
}

function freshProgress({ reporter }: ReadOptions): Progress {
  return { rowCount: 0, spellings: new LabelSpellings(reporter) };
}

export async function* documentsOf(
  { batches, unit, header, delimiter }: Rows,
  source: Source,
  options: ReadOptions,
  progress: Progress = freshProgress(options),
): AsyncGenerator<Document[]> {
  const name = nameOf(source);
  const nameOfPlace = (place: number): string => `${name}, ${unit} ${place}`;
  const isSupervised = options.supervised !== false;
  const mustSettle = isSupervised || options.strictDates;
  const finder = new LayoutFinder(name, header, options);
  const conventions = new Conventions(options);
  const reader = new RowReader(conventions, progress.spellings, isSupervised);
  // Someone may be waiting at the far end of a pipe for each answer.
  const lookahead = mustSettle ? LIMITS.trainingDocuments : source === "-" ? 0 : BRIEF_LOOKAHEAD;
  let layout: Layout | undefined;
  let [held, heldCount]: [Row[][], number] = [[], 0];

  function* release(chosen: Layout): Generator<Document[]> {
    for (const rows of held) {
      yield rows.map((row) => {
        try {
          return reader.read(row, chosen, ++progress.rowCount);
        } catch (error) {
          throw at(nameOfPlace(row.place), error);
        }
      });
    }
    [held, heldCount] = [[], 0];
  }

  const isEnough = (rows: Row[]): boolean =>
    rows.length >= SAMPLE_ROWS ||
    (!isSupervised && (header !== undefined || rows.some(({ values }) => holdsText(values, options))));
  for await (const rows of startingWith(isEnough, batches)) {
    const isFirst = !layout;
    try {
      layout = finder.layoutFor(rows);
    } catch (error) {
      throw at(header ? name : nameOfPlace(rows[0].place), error);
    }
    // A table's columns are all known by now, while JSON may bring its first reactions on any row.
    if (header && options.supervised) assertLearnable(layout, name);
    if (isFirst) progress.spellings.learn(layout.label?.samples ?? []);
    conventions.observe(rows, layout);
    held.push(rows);
    heldCount += rows.length;
    if (conventions.isAmbiguous && heldCount <= lookahead) continue;
    if (mustSettle) conventions.settle(delimiter, nameOfPlace);
    yield* release(layout);
  }
  if (layout && options.supervised) assertLearnable(layout, name);
  if (mustSettle) conventions.settle(delimiter, nameOfPlace);
  if (layout) yield* release(layout);
  else options.reporter?.warn(`${name}: there are no rows.`);
  if (reader.unclearDate) {
    const { place, value } = reader.unclearDate;
    options.reporter?.warn(
      `${nameOfPlace(place)}: unclear dates such as ${shown(value)} were left out. See --date-order and --time.`,
    );
  }
}

/**
 * The documents of one or more sources in order, in batches of whatever has arrived.
 * Rows without ids are numbered from 1, on through all the sources.
 */
export async function* streamDocuments(
  sources: Source | Source[],
  given: ReadOptions = {},
): AsyncGenerator<Document[]> {
  const options = { ...given, reporter: given.reporter ?? defaultReporter };
  const progress = freshProgress(options);
  for (const source of [sources].flat()) {
    const bytes = readBytes(source);
    try {
      yield* documentsOf(await openRows(bytes, source, options), source, options, progress);
    } finally {
      // A refusal may come before any reader has taken charge of the open file.
      await bytes.return(undefined);
    }
  }
}

/** Every document of one or more sources, up to the limit for a training corpus. */
export async function readCorpus(sources: Source | Source[], options: ReadOptions = {}): Promise<Document[]> {
  const corpus: Document[] = [];
  for await (const documents of streamDocuments(sources, options)) {
    for (const document of documents) corpus.push(document);
    if (corpus.length > LIMITS.trainingDocuments) {
      const names = [sources].flat().map(nameOf).join(", ");
      const limit = counted(LIMITS.trainingDocuments, "document");
      throw new InputError(`${names}: the corpus is past the limit of ${limit}. Use a sample of it.`);
    }
  }
  return corpus;
}
