/** Sorts incoming rows into new stories, revisions of stored ones, and conflicts. docs/network.md has the rule. */
import { InputError } from "../base/errors.js";
import { byName, rowOf } from "../compute/arrays.js";
import { type Document, fullText, timestampOf } from "../corpus/document.js";
import { documentAt, hasFlag, type Stories } from "../network/stories.js";
import { textAt } from "../text/text-list.js";
import { tokensOf } from "../text/token-table.js";
import type { TokenizerName } from "../text/tokenizer.js";
import { GENERATED_PREFIX, Identity } from "./identity.js";
import { ballotReader } from "./targets.js";

export interface Revision {
  /** The whole story as it now is, with its votes. */
  document: Document;
  /** Whether nothing but its votes changed. */
  isRevote: boolean;
}

export interface Intake {
  /** The new stories, in input order. A generated id is still its row's number. */
  fresh: Document[];
  /** By a stored story's place. Only those that differ. */
  revised: Map<number, Revision>;
  /** The places of all the stored stories that rows named. */
  named: number[];
  /** The rows that have no words, and name no stored story. */
  wordless: Document[];
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** What tells two postings of one text apart. */
function postingOf({ time, audience, link }: Document): (number | string | undefined)[] {
  return [time && timestampOf(time), audience, link];
}

function isSamePosting(first: Document, second: Document): boolean {
  const theirs = postingOf(second);
  return postingOf(first).every((field, at) => field === theirs[at]);
}

function mayBeSamePosting(first: Document, second: Document): boolean {
  const theirs = postingOf(second);
  return postingOf(first).every(
    (field, at) => field === undefined || theirs[at] === undefined || field === theirs[at],
  );
}

class Sorter {
  readonly fresh: Document[] = [];
  readonly wordless: Document[] = [];
  /** The stored stories that rows have named, as they are after those rows. */
  readonly named: Map<number, Document> = new Map();
  readonly #stories: Stories;
  readonly #labels: string[];
  readonly #identity: Identity;
  readonly #stored = new Map<number, Document>();

  constructor(stories: Stories, labels: string[], tokenizer: TokenizerName) {
    this.#stories = stories;
    this.#labels = labels;
    this.#identity = new Identity(tokenizer, stories.tokens);
  }

  /** The story at a place, with its votes, before any of the rows. */
  stored(place: number): Document {
    let document = this.#stored.get(place);
    if (document) return document;
    const stories = this.#stories;
    const votes = byName(this.#labels, rowOf(stories.votes, place, this.#labels.length));
    document = { ...documentAt(stories, place), votes };
    if (hasFlag(stories, place, "tokensOnly")) {
      const title = textAt(stories.headlines, place);
      const opening = this.#identity.wordsOf({ text: title }).join(" ");
      if (!title.endsWith("…") && `${document.text} `.startsWith(`${opening} `))
        document = { ...document, title, text: document.text.slice(opening.length + 1) };
    }
    this.#stored.set(place, document);
    return document;
  }

  sortByIds(rows: readonly Document[]): void {
    const wanted = new Set(rows.map(({ id }) => id));
    const places = new Map<string, number[]>();
    for (const [place, id] of this.#stories.ids.entries()) if (wanted.has(id)) append(places, id, place);
    const freshPlaces = new Map<string, number>();
    for (const row of rows) {
      const [known, earlier] = [places.get(row.id), freshPlaces.get(row.id)];
      if (known) this.#revise(this.#placeOf(row, known), row);
      else if (earlier !== undefined) {
        if (!this.#identity.isSameStory(this.fresh[earlier], row))
          throw new InputError(`Two different stories have the id ${row.id}. Give each its own.`);
        this.fresh[earlier] = this.#identity.revise(this.fresh[earlier], row);
      } else if (this.#identity.wordsOf(row).length > 0) freshPlaces.set(row.id, this.fresh.push(row) - 1);
      // A post of a photo has a time or a link. A bare id with votes is a mistake.
      else if (row.time || row.link || fullText(row).trim()) this.wordless.push(row);
      else {
        throw new InputError(
          `Row ${row.id} has no words, and no stored story has its id. Give it a text, or correct the id.`,
        );
      }
    }
  }

  /** Each stored copy of a text answers for one row. A copy with the very same time, audience and link comes first. */
  sortByTexts(rows: readonly Document[]): void {
    const words = rows.map((row) => this.#identity.wordsOf(row));
    const copies = this.#storiesWith(words);
    const matched = new Set<number>();
    for (const fits of [isSamePosting, mayBeSamePosting]) {
      for (const [at, row] of rows.entries()) {
        const places = matched.has(at) ? [] : (copies.get(words[at].join(" ")) ?? []);
        const found = places.findIndex((place) => this.#hasText(place, row) && fits(this.stored(place), row));
        if (found < 0) continue;
        matched.add(at);
        this.#revise(places.splice(found, 1)[0], row);
      }
    }
    for (const [at, row] of rows.entries())
      if (!matched.has(at)) (words[at].length > 0 ? this.fresh : this.wordless).push(row);
  }

  /** The places of the stories that no row has named and that may have these words, by their words. */
  #storiesWith(texts: readonly string[][]): Map<string, number[]> {
    const { tokens } = this.#stories;
    const lengths = new Set(texts.map(({ length }) => length));
    const openings = new Set(texts.map(([word]) => word));
    const copies = new Map<string, number[]>();
    lengths.delete(0);
    for (let place = 0; lengths.size > 0 && place < this.#stories.ids.length; place++) {
      const start = tokens.starts[place];
      if (!lengths.has(tokens.starts[place + 1] - start) || this.named.has(place)) continue;
      if (openings.has(tokens.vocabulary[tokens.ids[start]]))
        append(copies, tokensOf(tokens, place).join(" "), place);
    }
    return copies;
  }

  /** Whether the row has exactly the story's text, as far as that was kept. */
  #hasText(place: number, row: Document): boolean {
    return hasFlag(this.#stories, place, "tokensOnly")
      ? this.#identity.wordsOf(row).join(" ") === tokensOf(this.#stories.tokens, place).join(" ")
      : fullText(row).trim() === fullText(this.stored(place)).trim();
  }

  /** Training may have stored several stories under one id. */
  #placeOf(row: Document, known: readonly number[]): number {
    const exact = known.length > 1 ? known.filter((place) => this.#hasText(place, row)) : [];
    if (exact.length > 0) return exact.find((place) => !this.named.has(place)) ?? exact[0];
    const same = known.filter((place) =>
      this.#identity.isSameStory(this.named.get(place) ?? this.stored(place), row),
    );
    if (same.length === 1) return same[0];
    if (same.length > 1)
      throw new InputError(`Several stored stories have the id ${row.id}. Give the row its story's text.`);
    const origin = this.stored(known[0]).generatedId ? ", which was numbered so for want of an id" : "";
    throw new InputError(
      `The id ${row.id} already names a different story${origin}. Give this one another id, or remove the old one first.`,
    );
  }

  #revise(place: number, row: Document): void {
    const earlier = this.named.get(place) ?? this.stored(place);
    const revised = this.#identity.revise(earlier, row);
    const isReworded = fullText(revised) !== fullText(earlier) && !this.#hasText(place, row);
    // Rewriting such a story from what stands in for its text would change its tokens.
    const isVotesOnly = hasFlag(this.#stories, place, "tokensOnly") && !isReworded;
    this.named.set(place, isVotesOnly ? { ...earlier, votes: revised.votes } : revised);
  }
}

/** Every document of the result has `votes` under the model's own labels, or none. */
export function sortIntake(
  stories: Stories,
  { labels, tokenizer }: { labels: string[]; tokenizer: TokenizerName },
  documents: readonly Document[],
): Intake {
  const rows = documents.map(ballotReader(labels));
  const sorter = new Sorter(stories, labels, tokenizer);
  sorter.sortByIds(rows.filter(({ generatedId }) => !generatedId));
  sorter.sortByTexts(rows.filter(({ generatedId }) => generatedId));
  const revised: Intake["revised"] = new Map();
  for (const [place, document] of sorter.named) {
    const stored = sorter.stored(place);
    const isRevote = fullText(document) === fullText(stored) && isSamePosting(document, stored);
    if (!isRevote || labels.some((label) => document.votes?.[label] !== stored.votes?.[label]))
      revised.set(place, { document, isRevote });
  }
  const { fresh, wordless, named } = sorter;
  return { fresh, revised, named: [...named.keys()], wordless };
}

const NUMBERED = new RegExp(`^(${GENERATED_PREFIX})?(\\d{1,15})$`);

/** Gives each story that had no id the next free number. Where the user's ids are numbers, the next is theirs to give. */
export function numberStories(stories: Stories, fresh: readonly Document[]): Document[] {
  if (!fresh.some(({ generatedId }) => generatedId)) return [...fresh];
  const lastAfter: Record<string, number> = { "": 0, [GENERATED_PREFIX]: 0 };
  let prefix = "";
  const note = (id: string, isGiven: boolean): void => {
    const [, own = "", number] = NUMBERED.exec(id) ?? [];
    if (number === undefined) return;
    lastAfter[own] = Math.max(lastAfter[own], Number(number));
    if (isGiven || own) prefix = GENERATED_PREFIX;
  };
  for (const [place, id] of stories.ids.entries())
    note(id, !hasFlag(stories, place, "generatedId") && !hasFlag(stories, place, "tokensOnly"));
  for (const { id, generatedId } of fresh) if (!generatedId) note(id, true);
  return fresh.map((row) => (row.generatedId ? { ...row, id: `${prefix}${++lastAfter[prefix]}` } : row));
}
