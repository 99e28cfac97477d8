import { concatenate, range, takeRows } from "../compute/arrays.js";
import { type Document, timestampOf } from "../corpus/document.js";
import { joinTextLists, listTexts, type TextList, textAt } from "../text/text-list.js";
import { appendTexts, type TokenTable, TokenTableBuilder, tokensOf } from "../text/token-table.js";
import { type Embeddings, selectEmbeddings } from "../vectors/embeddings.js";

/** The stories that a model stores, one column a field, in the order in which they joined. */
export interface Stories {
  ids: string[];
  /** The sum of each story's `FLAGS`. */
  flags: Uint8Array;
  /** Each story's title, or its opening words. */
  headlines: TextList;
  /** Without the title. */
  texts: TextList;
  /** Empty where a story has none, as are `links`. */
  audiences: TextList;
  links: TextList;
  /** Milliseconds since 1970; NaN where a story has no time. */
  times: Float64Array;
  /** One row of counts a story, in the order of the model's labels. A story without votes has zeros. */
  votes: Float64Array;
  tokens: TokenTable;
  /** The encoder's vectors, kept so that refitting encodes no story twice. */
  embeddings?: Embeddings;
}

export const FLAGS = {
  /** Its row had no id. */
  generatedId: 1,
  /** Its headline is its title. */
  titled: 2,
  /** It comes from format 1 or 2, which kept its headline and tokens, but not its text nor where its id came from. */
  tokensOnly: 4,
} as const;

/** What a result shows of a stored story. */
export interface StoryReference {
  id: string;
  title: string;
  time?: string;
  audience?: string;
  link?: string;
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
    flags: Uint8Array.from(
      documents,
      ({ generatedId, title }) => (generatedId ? FLAGS.generatedId : 0) + (title ? FLAGS.titled : 0),
    ),
    headlines: listTexts(documents.map(headlineOf)),
    texts: listTexts(documents.map(({ text }) => text)),
    audiences: listTexts(documents.map(({ audience = "" }) => audience)),
    links: listTexts(documents.map(({ link = "" }) => link)),
    times: timesOf(documents),
    votes,
    tokens,
  };
}

export function hasFlag({ flags }: Stories, story: number, flag: keyof typeof FLAGS): boolean {
  return (flags[story] & FLAGS[flag]) !== 0;
}

/** A story without votes is searched and grouped like any other, but teaches nothing. */
export function isVoted({ ids, votes }: Pick<Stories, "ids" | "votes">, story: number): boolean {
  const labels = votes.length / ids.length;
  for (let at = story * labels; at < (story + 1) * labels; at++) if (votes[at] > 0) return true;
  return false;
}

export function votedStories(stories: Pick<Stories, "ids" | "votes">): number[] {
  return range(stories.ids.length).filter((story) => isVoted(stories, story));
}

export function referenceTo(stories: Stories, story: number): StoryReference {
  const { ids, headlines, times } = stories;
  const reference: StoryReference = { id: ids[story], title: textAt(headlines, story) };
  const [audience, link] = [textAt(stories.audiences, story), textAt(stories.links, story)];
  if (!Number.isNaN(times[story])) reference.time = new Date(times[story]).toISOString();
  if (audience) reference.audience = audience;
  if (link) reference.link = link;
  return reference;
}

/** The row that a story came from, without its votes. Where its text was not kept, its tokens stand in. */
export function documentAt(stories: Stories, story: number): Document {
  const { title, ...fields } = referenceTo(stories, story);
  const text = hasFlag(stories, story, "tokensOnly")
    ? tokensOf(stories.tokens, story).join(" ")
    : textAt(stories.texts, story);
  const document: Document = { ...fields, text };
  if (hasFlag(stories, story, "titled")) document.title = title;
  if (hasFlag(stories, story, "generatedId")) document.generatedId = true;
  return document;
}

/** The given stories, in the given order. Words that none of them uses are forgotten. */
export function selectStories(stories: Stories, chosen: readonly number[]): Stories {
  const select = (list: TextList): TextList => listTexts(chosen.map((story) => textAt(list, story)));
  return {
    ids: chosen.map((story) => stories.ids[story]),
    flags: Uint8Array.from(chosen, (story) => stories.flags[story]),
    headlines: select(stories.headlines),
    texts: select(stories.texts),
    audiences: select(stories.audiences),
    links: select(stories.links),
    times: takeRows(stories.times, chosen, 1),
    votes: takeRows(stories.votes, chosen, stories.votes.length / stories.ids.length),
    tokens: new TokenTableBuilder().addFrom(stories.tokens, chosen).build(),
    embeddings: stories.embeddings && selectEmbeddings(stories.embeddings, chosen),
  };
}

/** The stories of `second` join as yet unencoded. */
export function joinStories(first: Stories, second: Stories): Stories {
  return {
    ids: first.ids.concat(second.ids),
    flags: concatenate(Uint8Array, first.flags, second.flags),
    headlines: joinTextLists(first.headlines, second.headlines),
    texts: joinTextLists(first.texts, second.texts),
    audiences: joinTextLists(first.audiences, second.audiences),
    links: joinTextLists(first.links, second.links),
    times: concatenate(Float64Array, first.times, second.times),
    votes: concatenate(Float64Array, first.votes, second.votes),
    tokens: appendTexts(first.tokens, second.tokens),
    embeddings: first.embeddings,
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
