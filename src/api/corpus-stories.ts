/** A corpus as stories, for the work that needs no model. */
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted, type Reporter } from "../base/reporter.js";
import type { Runner } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { shown } from "../corpus/faults.js";
import { labelsOf, targetsOf } from "../models/targets.js";
import type { RatedStories } from "../network/events.js";
import { inTimeOrder, storiesOf, timesOf } from "../network/stories.js";
import { tokenizeAll } from "../text/tokenize-all.js";
import { batchesOf, type Inputs } from "./inputs.js";

/** In time order. Exports of successive days overlap, so a story that comes again counts once, by its last row. */
export async function distinctDocuments(inputs: Inputs, reporter: Reporter): Promise<Document[]> {
  const documents: Document[] = [];
  const places = new Map<string, number>();
  let repeats = 0;
  for await (const batch of batchesOf(inputs)) {
    for (const document of batch) {
      const place = places.get(document.id);
      if (place === undefined) {
        places.set(document.id, documents.push(document) - 1);
        continue;
      }
      const { time, title, text } = documents[place];
      if (!(time && time === document.time) && (title !== document.title || text !== document.text)) {
        throw new InputError(
          `Two different stories have the id ${shown(document.id)}. Name a column of unique ids with --id, or number the rows with --id none.`,
        );
      }
      documents[place] = document;
      repeats++;
    }
    if (documents.length > LIMITS.trainingDocuments) {
      const limit = counted(LIMITS.trainingDocuments, "document");
      throw new InputError(`The corpus is past the limit of ${limit}. Use a shorter period of it.`);
    }
  }
  if (documents.length === 0) throw new InputError("The input has no rows.");
  if (repeats > 0) reporter.note(`${counted(repeats, "row")} repeated an earlier story, and took its place.`);
  return inTimeOrder(timesOf(documents)).map((row) => documents[row]);
}

/** It has no labels if no row has a vote. */
export async function corpusStories(
  documents: readonly Document[],
  runner: Runner,
  reporter: Reporter,
): Promise<RatedStories> {
  const { labels, votes } = targetsOf(documents, labelsOf(documents));
  const tokens = await tokenizeAll(documents.map(fullText), "standard", runner, reporter);
  return votes.some((count) => count > 0)
    ? { stories: storiesOf(documents, votes, tokens), labels }
    : { stories: storiesOf(documents, new Float64Array(0), tokens), labels: [] };
}
