/** The audiences that a corpus says enough about to be told apart. */
import { authorKey, type Document } from "../corpus/document.js";
import type { Audience } from "./contract.js";
import { periodOf } from "./period.js";
import type { TrainingSet } from "./training-set.js";

const FEWEST_ROWS = 5;

/** The same for `CNN` and `cnn`. Empty for a row with no audience. */
export function audienceKey({ audience }: Pick<Document, "audience">): string {
  return audience ? authorKey(audience) : "";
}

/** Largest first, each by its usual spelling. A sole audience is the average, so then there are none. */
export function audiencesOf({ documents, times }: TrainingSet): Audience[] {
  const rowsByKey = new Map<string, number[]>();
  for (const [row, document] of documents.entries()) {
    const key = audienceKey(document);
    if (key) rowsByKey.get(key)?.push(row) ?? rowsByKey.set(key, [row]);
  }
  const groups = [...rowsByKey.values()].filter(({ length }) => length >= FEWEST_ROWS);
  if (groups.length < 2) return [];
  return groups
    .map((rows) => ({
      name: rows.map((row) => documents[row].audience as string).sort()[rows.length >> 1],
      documents: rows.length,
      period: periodOf(Float64Array.from(rows, (row) => times[row])),
    }))
    .sort((a, b) => b.documents - a.documents || (a.name < b.name ? -1 : 1));
}

/** Gives a function from a row to the name of its audience, if that is one of these. */
export function audienceFinder(
  audiences: readonly Audience[] = [],
): (row: Pick<Document, "audience">) => string | undefined {
  const names = new Map(audiences.map(({ name }) => [audienceKey({ audience: name }), name]));
  return (row) => (row.audience ? names.get(audienceKey(row)) : undefined);
}
