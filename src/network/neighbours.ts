/** The one way to search a model's stories. */
import type { Reporter } from "../base/reporter.js";
import { mapPaced } from "../compute/paced.js";
import type { Runner, Task } from "../compute/task.js";
import { isPunctuation } from "../text/scanner.js";
import type { TokenizerName } from "../text/tokenizer.js";
import { Bags } from "../transport/bags.js";
import type { Neighbour } from "../transport/top-k.js";
import { type IndexOptions, type Scope, TransportIndex } from "../transport/transport-index.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Stories } from "./stories.js";

export type { Neighbour };

export type SearchSettings = Pick<IndexOptions, "weights" | "normalize" | "candidates">;

/** All that a search needs, as plain data. A model that stores stories is one. */
export interface StoryCorpus {
  info: { tokenizer: TokenizerName; settings: SearchSettings };
  stories: Pick<Stories, "ids" | "tokens">;
  vectors: WordVectors;
}

/** A search from a stored story, which is never its own neighbour. */
export interface StoredQuery extends Pick<Scope, "below" | "radius"> {
  story: number;
  /** Without it, every story in the scope. */
  count?: number;
  /** Close estimates of the distances will do. */
  rough?: boolean;
}

function distanceOptions({ info: { tokenizer, settings }, stories }: StoryCorpus): IndexOptions {
  return {
    ...settings,
    // The whitespace tokenizer promises to take tokens as they are.
    ignores: tokenizer === "standard" ? isPunctuation : undefined,
    nameOf: (story: number): string => `Row ${stories.ids[story]}`,
  };
}

export function openSearch(corpus: StoryCorpus): TransportIndex {
  return new TransportIndex(corpus.stories.tokens, corpus.vectors, distanceOptions(corpus));
}

/** The stories that have a word with a vector. Refuses, by its id, one that is too long to search. */
export function searchableStories(corpus: StoryCorpus): number[] {
  const bags = new Bags(corpus.stories.tokens, corpus.vectors, distanceOptions(corpus));
  return [...corpus.stories.ids.keys()].filter((story) => bags.sizeOf(story) > 0);
}

export const neighboursTask: Task<StoryCorpus, StoredQuery[], Neighbour[][]> = {
  name: "neighbours",
  prepare(corpus: StoryCorpus): (queries: StoredQuery[]) => Neighbour[][] {
    const index = openSearch(corpus);
    return (queries) =>
      queries.map(({ story, count = Number.POSITIVE_INFINITY, rough, ...scope }) =>
        index[rough ? "roughlyNearest" : "nearest"](story, count, { ...scope, skip: story }),
      );
  },
};

/** Each query's neighbours, nearest first. */
export async function findStoredNeighbours(
  corpus: StoryCorpus,
  queries: readonly StoredQuery[],
  runner: Runner,
  reporter: Reporter,
): Promise<Neighbour[][]> {
  const lists: Neighbour[][] = [];
  for await (const [, found] of mapPaced(runner, neighboursTask, corpus, [queries], (part) => part)) {
    lists.push(...found);
    reporter.progress("Finding neighbours", lists.length, queries.length);
  }
  return lists;
}
