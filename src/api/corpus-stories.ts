/** A corpus as stories, for the work that needs no model. */
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted, type Reporter } from "../base/reporter.js";
import { byName, rowOf } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { shown } from "../corpus/faults.js";
import type { ModelData } from "../models/contract.js";
import { Identity, mergeRepeats } from "../models/identity.js";
import { labelsOf, targetsOf } from "../models/targets.js";
import type { RatedStories } from "../network/events.js";
import { documentAt, inTimeOrder, storiesOf, timesOf } from "../network/stories.js";
import { tokenizeAll } from "../text/tokenize-all.js";
import { batchesOf, type Inputs } from "./inputs.js";

/** In time order. Exports of successive days overlap, so a story that comes again counts once, as its last row has it. */
export async function distinctDocuments(
  inputs: Inputs,
  runner: Runner,
  reporter: Reporter,
): Promise<Document[]> {
  let documents: Document[] = [];
  for await (const batch of batchesOf(inputs)) {
    for (const document of batch) documents.push(document);
    if (documents.length > LIMITS.trainingDocuments) {
      const limit = counted(LIMITS.trainingDocuments, "document");
      throw new InputError(`The corpus is past the limit of ${limit}. Use a shorter period of it.`);
    }
  }
  const { length } = documents;
  if (length === 0) throw new InputError("The input has no rows.");
  if (new Set(documents.map(({ id }) => id)).size < length) {
    const tokens = await tokenizeAll(documents.map(fullText), "standard", runner, reporter);
    const merged = mergeRepeats(documents, new Identity("standard", tokens));
    if (merged.shared.length > 0) {
      throw new InputError(
        `Two different stories have the id ${shown(merged.shared[0])}. Name a column of unique ids with --id, or number the rows with --id none.`,
      );
    }
    documents = merged.documents;
    reporter.note(
      `Merged ${counted(length - documents.length, "row")} into the earlier row with the same id.`,
    );
  }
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

/** The rows that a model's stories came from, with their votes. */
export function storedDocuments({ stories, info: { labels, supervision } }: ModelData): Document[] {
  if (!stories) return [];
  return stories.ids.map((_, story): Document => {
    const [document, votes] = [documentAt(stories, story), rowOf(stories.votes, story, labels.length)];
    if (supervision === "votes") return { ...document, votes: byName(labels, votes) };
    return { ...document, labels: labels.filter((_, label) => votes[label] > 0) };
  });
}
