/** What earlier runs collected: the corpus file itself, and beside it what is needed for conditional requests. */
import { readFileSync, writeFileSync } from "node:fs";
import { writeAtomically } from "../../base/atomic-file.js";
import type { Reporter } from "../../base/reporter.js";
import { isRecord } from "../validate.js";
import { type Archive, openArchive } from "./archive.js";
import { type Article, fingerprint } from "./article.js";

/** A feed as it was when last read. */
export interface FeedState {
  /** The request headers that ask whether it has changed since. */
  conditions: Record<string, string>;
  /** For each of its entries, the keys by which the corpus would know it. */
  entries: string[][];
}

/** Publishers change ids, and two feeds give one story different ones, so a link and title count too. */
export function keysOf({ id, url, title }: { id?: unknown; url?: unknown; title?: unknown }): string[] {
  return [String(id), ...(url && title ? [`${url}\n${title}`] : [])].map(fingerprint);
}

function isFeedState(value: unknown): value is FeedState {
  const { conditions, entries } = isRecord(value) ? value : ({} as Record<string, unknown>);
  return isRecord(conditions) && Array.isArray(entries) && entries.every(Array.isArray);
}

function readState(path: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    // Without it, each feed is downloaded once more, and nothing else changes.
    return [];
  }
}

export class Collection {
  /** For each host that has asked to be left alone, until when, in milliseconds since 1970. */
  readonly retryAfter = new Map<string, number>();
  readonly #path: string | undefined;
  readonly #known = new Set<string>();
  readonly #feeds = new Map<string, FeedState>();
  #archive: Archive | undefined;

  /** With no path, it only keeps one run from giving an article twice. */
  private constructor(path: string | undefined) {
    this.#path = path;
  }

  static async open(path: string | undefined, reporter: Reporter): Promise<Collection> {
    const collection = new Collection(path);
    if (path === undefined) return collection;
    collection.#archive = await openArchive(path, reporter);
    for (const [key, value] of readState(`${path}.state`)) {
      if (isFeedState(value)) collection.#feeds.set(key, value);
      else if (typeof value === "number" && value > Date.now()) collection.retryAfter.set(key, value);
    }
    for await (const rows of collection.#archive.rows()) {
      for (const { values } of rows) collection.addIfNew(keysOf(values as Record<string, unknown>));
    }
    return collection;
  }

  #knows(keys: string[]): boolean {
    return keys.some((key) => this.#known.has(key));
  }

  /** True the first time that an article is seen. */
  addIfNew(keys: string[]): boolean {
    if (this.#knows(keys)) return false;
    for (const key of keys) this.#known.add(key);
    return true;
  }

  /** "Not modified" means "nothing new" only while the corpus still has all that the feed had. */
  conditionsFor(feedKey: string): Record<string, string> {
    const state = this.#feeds.get(feedKey);
    return state?.entries.every((keys) => this.#knows(keys)) ? state.conditions : {};
  }

  remember(feedKey: string, state: FeedState): void {
    if (Object.keys(state.conditions).length > 0) this.#feeds.set(feedKey, state);
    else this.#feeds.delete(feedKey);
  }

  append(article: Article): void {
    this.#archive?.append(article);
  }

  async save(): Promise<void> {
    await this.#archive?.finish();
    await this.saveState();
  }

  /** Safe after a failure too: a feed's state counts only once the corpus has all of its entries. */
  async saveState(): Promise<void> {
    if (this.#path === undefined || this.#feeds.size + this.retryAfter.size === 0) return;
    const json = JSON.stringify(Object.fromEntries([...this.#feeds, ...this.retryAfter]));
    await writeAtomically(`${this.#path}.state`, (draft) => writeFileSync(draft, json));
  }
}
