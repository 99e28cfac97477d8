/** From what the user names, to feeds with their entries. */
import { resolve } from "node:path";
import { InputError, MoodcastError } from "../../base/errors.js";
import { printable } from "../faults.js";
import { nameOf, readBytes } from "../source.js";
import { ANYWHERE, withoutPassword, type Zone } from "./address.js";
import { type Article, articlesOf, fingerprint } from "./article.js";
import type { WebClient } from "./client.js";
import { type Collection, keysOf } from "./collection.js";
import { type Parsed, parseEntries } from "./entries.js";
import { FetchError } from "./errors.js";
import { decodeMarkup, readWithinLimit } from "./request.js";

export interface Feed {
  name: string;
  /** How far inwards its links may lead. */
  zone: Zone;
  articles: [Article, URL?][];
}

interface Fetched {
  parsed: Parsed;
  zone: Zone;
  address?: URL;
  conditions?: Record<string, string>;
}

/** A file is on this machine, and its links get the same reach as those of a server on this machine. */
const FILE_ZONE: Zone = "loopback";

export class FeedReader {
  readonly #client: WebClient;
  readonly #collection: Collection;

  constructor(client: WebClient, collection: Collection) {
    this.#client = client;
    this.#collection = collection;
  }

  /** One outcome for a feed, and one for each feed of an OPML list. A failure is an outcome too. */
  read(source: string): Promise<(Feed | MoodcastError)[]> {
    const url = /^https?:\/\//i.test(source) ? URL.parse(source) : null;
    return this.#read(url ?? source, ANYWHERE, true);
  }

  async #read(source: URL | string, from: Zone, mayBeList: boolean): Promise<(Feed | MoodcastError)[]> {
    const isFile = typeof source === "string";
    const name = printable(isFile ? nameOf(source) : withoutPassword(source).href.replace(/\?.*/, "?…"));
    const key = fingerprint(isFile ? resolve(source) : withoutPassword(source).href);
    try {
      const { parsed, zone, address, conditions } = await (isFile
        ? readFile(source)
        : this.#fetch(source, from, key));
      if ("entries" in parsed) {
        const articles = articlesOf(parsed.entries, parsed.title, key);
        if (conditions)
          this.#collection.remember(key, { conditions, entries: articles.map(([one]) => keysOf(one)) });
        return [{ name, zone, articles }];
      }
      if (!mayBeList) throw new FetchError("it is a list inside a list");
      const outcomes = [...new Set(parsed.listed)].map((listed) => {
        const url = URL.parse(listed, address?.href);
        return url
          ? this.#read(url, zone, false)
          : [new InputError(`${name}: ${printable(listed)} is not a URL.`)];
      });
      return (await Promise.all(outcomes)).flat();
    } catch (error) {
      if (error instanceof InputError) return [error];
      if (!(error instanceof FetchError)) throw error;
      return [
        new (isFile ? InputError : MoodcastError)(`${name}: not read, as ${printable(error.message)}.`),
      ];
    }
  }

  async #fetch(url: URL, from: Zone, key: string): Promise<Fetched> {
    const reply = await this.#client.feed({ url, from, headers: this.#collection.conditionsFor(key) });
    const { zone, headers, url: address } = reply;
    if (reply.status === 304) return { parsed: { entries: [] }, zone };
    const conditions: Record<string, string> = {};
    if (headers.etag) conditions["if-none-match"] = headers.etag;
    if (headers["last-modified"]) conditions["if-modified-since"] = headers["last-modified"];
    return { parsed: parseEntries(reply.text, address), zone, address, conditions };
  }
}

async function readFile(path: string): Promise<Fetched> {
  const text = decodeMarkup(await readWithinLimit(readBytes(path)));
  return { parsed: parseEntries(text, undefined), zone: FILE_ZONE };
}
