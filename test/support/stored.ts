import { byName, rowOf } from "../../src/compute/arrays.js";
import { documentAt } from "../../src/network/stories.js";

/** A model's stored stories as documents, with their votes. */
export function storedIn({ data: { stories, info } }) {
  return stories.ids.map((_, story) => ({
    ...documentAt(stories, story),
    votes: byName(info.labels, rowOf(stories.votes, story, info.labels.length)),
  }));
}
