import { createHash } from "node:crypto";
import type { Cell } from "../../base/csv.js";
import type { Document } from "../document.js";
import { withoutPassword } from "./address.js";
import type { Entry } from "./entries.js";

/** A document that came from a feed. */
export interface Article extends Document {
  url?: string;
  /** The title of its feed. */
  feed?: string;
  /** Whether `text` was taken from the linked page, or is what the feed itself carried. */
  textFrom: "page" | "feed";
}

/** An article as a row of a table. */
export const ARTICLE_COLUMNS = [
  "id",
  "time",
  "title",
  "text",
  "author",
  "label",
  "url",
  "feed",
  "textFrom",
] as const;

export function articleCells(article: Article): Cell[] {
  return ARTICLE_COLUMNS.map((name) => article[name]);
}

/** Stands for a feed's address, which may hold a subscriber's token, or for a text. */
export function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** An id that is the same on every run, and differs between feeds that both count 1, 2, 3. */
function idOf({ guid, title, text }: Entry, ownLink: string | undefined, feedKey: string): string {
  if (guid) return /^(https?|urn|tag):/i.test(guid) ? guid : `${feedKey}:${guid}`;
  return ownLink ?? `${feedKey}:${fingerprint(`${title}\n${text}`)}`;
}

/** Each entry's article as the feed gives it, and the page to read for more, if the entry has one to itself. */
export function articlesOf(entries: Entry[], feed: string | undefined, feedKey: string): [Article, URL?][] {
  const stories = new Map<string | undefined, Set<string>>();
  for (const { url, title, text } of entries) {
    stories.set(url?.href, (stories.get(url?.href) ?? new Set<string>()).add(title || text));
  }
  return entries.map((entry) => {
    const { time, title, text, author } = entry;
    const url = entry.url && withoutPassword(entry.url);
    const page = stories.get(entry.url?.href)?.size === 1 ? url : undefined;
    const id = idOf(entry, page?.href, feedKey);
    return [{ id, time, title, text, author, url: url?.href, feed, textFrom: "feed" }, page];
  });
}
