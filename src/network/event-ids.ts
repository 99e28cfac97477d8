/** An event's id comes from the first of its stories to be stored, and passes to another if that one is removed. */
import { createHash } from "node:crypto";
import { byCentrality } from "./clustering/cluster.js";
import { DEFAULT_LINKAGE, groupByLinkage } from "./clustering/linkage.js";
import { storyVectors } from "./clustering/story-vectors.js";
import type { Stories } from "./stories.js";

/** A story that carries the id of an event whose first story is gone. */
export type Heir = [story: string, event: string];

const ID_LENGTH = 12;
/** Finding the events of more stories would make a removal wait for seconds. */
const MOST_STORIES = 100_000;

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, ID_LENGTH);
}

export class EventIds {
  readonly #ids: string[];
  readonly #eventOfHeir: Map<string, string>;
  readonly #inherited: Set<string>;

  constructor({ ids }: Stories, heirs: readonly Heir[] = []) {
    this.#ids = ids;
    this.#eventOfHeir = new Map(heirs);
    this.#inherited = new Set(this.#eventOfHeir.values());
  }

  /** The story that the id comes from. `members` are in rising order of place. */
  holderOf(members: readonly number[]): number {
    return members.find((story) => this.#eventOfHeir.has(this.#ids[story])) ?? members[0];
  }

  of(members: readonly number[]): string {
    const holder = this.#ids[this.holderOf(members)];
    let id = hashOf(holder);
    // A removed story's id may be given again, to a story of another event.
    while (this.#inherited.has(id)) id = hashOf(id);
    return this.#eventOfHeir.get(holder) ?? id;
  }
}

/** The heirs once `leaving` are removed. An event that loses its id's holder leaves the id to its most central story. */
export function heirsAfter(
  stories: Stories,
  leaving: readonly number[],
  heirs: readonly Heir[] = [],
): Heir[] {
  const leaves = new Set(leaving);
  const gone = new Set(leaving.map((story) => stories.ids[story]));
  const staying = new Map(heirs.filter(([story]) => !gone.has(story)));
  if (stories.ids.length > MOST_STORIES) return [...staying];
  const [vectors, ids] = [storyVectors(stories), new EventIds(stories, heirs)];
  for (const members of groupByLinkage(vectors, DEFAULT_LINKAGE).groups) {
    const left = members.filter((story) => !leaves.has(story));
    if (left.length === 0 || !leaves.has(ids.holderOf(members))) continue;
    staying.set(stories.ids[byCentrality(vectors, left)[0]], ids.of(members));
  }
  return [...staying];
}
