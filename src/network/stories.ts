import { concatenate, range, takeRows } from "../compute/arrays.js";
import { type Document, timestampOf } from "../corpus/document.js";
import { joinTextLists, listTexts, type TextList, textAt } from "../text/text-list.js";
import { appendTexts, type TokenTable, TokenTableBuilder } from "../text/token-table.js";

/** The stories that a model stores, one column a field, in the order in which they joined. */
export interface Stories {
  ids: string[];
  /** Each story's title, or its opening words. */
  headlines: TextList;
  /** Milliseconds since 1970; NaN where a story has no time. */
  times: Float64Array;
  /** One row of counts a story, in the order of the model's labels. */
  votes: Float64Array;
  tokens: TokenTable;
}

/** What a result shows of a stored story. */
export interface StoryReference {
  id: string;
  title: string;
  time?: string;
}

const OPENING_LENGTH = 90;

export function headlineOf({ title, text }: Pick<Document, "title" | "text">): string {
  if (title) return title;
  const opening = text.trimStart().slice(0, OPENING_LENGTH).replace(/\s+/g, " ");
  if (text.trim().length <= OPENING_LENGTH) return opening.trimEnd();
  // Ends on a whole word where the script has spaces, and never on half a surrogate pair.
  return `${opening.replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
}

export function timesOf(documents: readonly Document[]): Float64Array {
  return Float64Array.from(documents, ({ time }) => (time ? timestampOf(time) : Number.NaN));
}

export function storiesOf(documents: readonly Document[], votes: Float64Array, tokens: TokenTable): Stories {
  return {
    ids: documents.map(({ id }) => id),
    headlines: listTexts(documents.map(headlineOf)),
    times: timesOf(documents),
    votes,
    tokens,
  };
}

export function referenceTo({ ids, headlines, times }: Stories, story: number): StoryReference {
  const reference: StoryReference = { id: ids[story], title: textAt(headlines, story) };
  if (!Number.isNaN(times[story])) reference.time = new Date(times[story]).toISOString();
  return reference;
}

/** The given stories, in the given order. Words that none of them uses are forgotten. */
export function selectStories(stories: Stories, chosen: readonly number[]): Stories {
  return {
    ids: chosen.map((story) => stories.ids[story]),
    headlines: listTexts(chosen.map((story) => textAt(stories.headlines, story))),
    times: takeRows(stories.times, chosen, 1),
    votes: takeRows(stories.votes, chosen, stories.votes.length / stories.ids.length),
    tokens: new TokenTableBuilder().addFrom(stories.tokens, chosen).build(),
  };
}

export function joinStories(first: Stories, second: Stories): Stories {
  return {
    ids: first.ids.concat(second.ids),
    headlines: joinTextLists(first.headlines, second.headlines),
    times: concatenate(Float64Array, first.times, second.times),
    votes: concatenate(Float64Array, first.votes, second.votes),
    tokens: appendTexts(first.tokens, second.tokens),
  };
}

/** Places from earliest to latest. A row without a time stays after the row before it. */
export function inTimeOrder(times: Float64Array): number[] {
  const filled = times.slice();
  for (let row = 0; row < filled.length; row++) {
    if (Number.isNaN(filled[row])) filled[row] = row > 0 ? filled[row - 1] : Number.MIN_SAFE_INTEGER;
  }
  return range(times.length).sort((a, b) => filled[a] - filled[b]);
}
