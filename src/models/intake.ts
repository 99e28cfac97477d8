/** Sorts incoming rows into new stories and new votes for stored ones. */
import { InputError } from "../base/errors.js";
import type { Stories } from "../network/stories.js";
import { idsOf, placesAmong, tokensOf } from "../text/token-table.js";
import type { TrainingSet } from "./training-set.js";

export interface Intake {
  /** The rows that are new stories, each with the id to store it under. */
  fresh: Map<string, number>;
  /** For a stored story's place, the row that has its latest votes. */
  revoted: Map<number, number>;
}

/** An edited story keeps at least this share of its words. Less means that two stories have one id. */
const LEAST_OVERLAP = 0.5;

function isSameStory(stored: string[], given: string[]): boolean {
  const [first, second] = [new Set(stored), new Set(given)];
  const common = [...first].filter((word) => second.has(word)).length;
  return common >= LEAST_OVERLAP * Math.min(first.size, second.size);
}

function sortById(stories: Stories, { documents, tokens }: TrainingSet): Intake {
  const intake: Intake = { fresh: new Map(), revoted: new Map() };
  const places = placesAmong(
    stories.ids,
    documents.map(({ id }) => id),
  );
  documents.forEach(({ id }, row) => {
    const [place, earlier, words] = [places.get(id), intake.fresh.get(id), tokensOf(tokens, row)];
    const known =
      place !== undefined
        ? tokensOf(stories.tokens, place)
        : earlier !== undefined && tokensOf(tokens, earlier);
    if (known && !isSameStory(known, words)) {
      throw new InputError(
        `The id ${id} already names a different story. Give this one another id, or remove the old one first.`,
      );
    }
    if (place !== undefined) intake.revoted.set(place, row);
    else if (words.length > 0) intake.fresh.set(id, row);
    else
      throw new InputError(
        `Row ${id} has no words, and no stored story has its id. Give it a text, or correct the id.`,
      );
  });
  return intake;
}

/** Row numbers start again in every file, so these rows are known by their words, and numbered on if need be. */
function sortByWords(stories: Stories, { documents, tokens }: TrainingSet): Intake {
  const intake: Intake = { fresh: new Map(), revoted: new Map() };
  const lengths = new Set(documents.map((_, row) => idsOf(tokens, row).length));
  const places = new Map<string, number[]>();
  let lastNumber = 0;
  stories.ids.forEach((id, story) => {
    if (/^\d{1,9}$/.test(id)) lastNumber = Math.max(lastNumber, Number(id));
    if (!lengths.has(stories.tokens.starts[story + 1] - stories.tokens.starts[story])) return;
    const words = tokensOf(stories.tokens, story).join(" ");
    places.set(words, [...(places.get(words) ?? []), story]);
  });
  const taken = placesAmong(
    stories.ids,
    documents.map(({ id }) => id),
  );
  documents.forEach(({ id }, row) => {
    // Each stored copy of a repeated text answers for one row, in order.
    const place = places.get(tokensOf(tokens, row).join(" "))?.shift();
    if (place === undefined) intake.fresh.set(taken.size > 0 ? String(++lastNumber) : id, row);
    else intake.revoted.set(place, row);
  });
  return intake;
}

/** `numbered` says that the rows' ids are only their row numbers. */
export function sortIntake(stories: Stories, rows: TrainingSet, numbered: boolean): Intake {
  return numbered && rows.tokens.ids.length > 0 ? sortByWords(stories, rows) : sortById(stories, rows);
}
