import { InputError, MoodcastError, messageOf } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { counted, defaultReporter, type Reporter } from "../../base/reporter.js";
import { printable, shown } from "../faults.js";
import { toDocument } from "../validate.js";
import type { Article } from "./article.js";
import { type Timing, WebClient } from "./client.js";
import { Collection, keysOf } from "./collection.js";
import type { FeedOptions } from "./options.js";
import { type Page, readPage } from "./page.js";
import { isOtherPage } from "./relevance.js";
import type { Request } from "./request.js";
import { type Feed, FeedReader } from "./sources.js";

const LONGEST_SETTING_SECONDS = 3600;

export function timingOf({ delay = 1, timeout = 20 }: FeedOptions): Timing {
  if (delay >= 0 && timeout > 0 && Math.max(delay, timeout) <= LONGEST_SETTING_SECONDS)
    return { delay, timeout };
  throw new InputError("--delay and --timeout are in seconds, up to 3600. The time-out must be above 0.");
}

/** Warns of the feeds that failed, unless all did. */
function readableFeeds(outcomes: (Feed | MoodcastError)[], reporter: Reporter): Feed[] {
  const failures = outcomes.filter((outcome) => outcome instanceof MoodcastError);
  const feeds = outcomes.filter((outcome): outcome is Feed => !(outcome instanceof MoodcastError));
  if (feeds.length === 0 && failures.length === 1) throw failures[0];
  for (const { message } of failures) reporter.warn(message);
  if (feeds.length > 0) return feeds;
  if (failures.length === 0)
    throw new InputError("There is no feed to read. Name a URL, a file or an OPML list.");
  const Failure = failures.every((failure) => failure instanceof InputError) ? InputError : MoodcastError;
  throw new Failure(`None of the ${failures.length} feeds could be read.`);
}

/** An entry, with its page or the reason why that was not read. */
interface Fetched {
  article: Article;
  page?: Page;
  /** Whether its link led to another address. */
  isMoved?: boolean;
  reason?: string;
}

async function fetchPage(article: Article, request: Request, client: WebClient): Promise<Fetched> {
  try {
    const { text, url } = await client.page(request);
    return { article, page: await readPage(text), isMoved: url.pathname !== request.url.pathname };
  } catch (error) {
    return { article, reason: printable(messageOf(error)) };
  }
}

/** The article with its page's text, or as it was, with the reason. */
function withPage(
  { article, page, isMoved, reason }: Fetched,
  neighbours: (Fetched | undefined)[],
): [Article, string?] {
  if (!page) return [article, reason];
  const { text } = page;
  if (text === "") return [article, "no article was found on it"];
  if (Buffer.byteLength(text) > LIMITS.textBytes) return [article, "its text is past the limit of 1 MB"];
  const isShared = neighbours.some((other) => other?.page?.text === text);
  if (isOtherPage(article, page, { isShared, isMoved }))
    return [article, "the page is not the story, but a notice or another page"];
  // A page that says less than its own summary holds only the story's start.
  return text.length > article.text.length ? [{ ...article, text, textFrom: "page" }] : [article];
}

/** Checked like any document, so that the corpus can always be read back. */
function finished(article: Article, label: string | undefined): Article | undefined {
  const { url, feed, textFrom } = article;
  try {
    return {
      ...toDocument({ ...article, label, link: url, audience: feed }, 1),
      ...(url && { url }),
      ...(feed && { feed }),
      textFrom,
    };
  } catch {
    return undefined;
  }
}

/** A caller that runs many times passes its open `collection`, so that the corpus is not read for each. */
export async function* collectArticles(
  sources: string[],
  options: FeedOptions,
  opened?: Collection,
): AsyncGenerator<Article> {
  const { label, follow = true, signal, reporter = defaultReporter } = options;
  const timing = timingOf(options);
  const collection = opened ?? (await Collection.open(options.out, reporter));
  const client = new WebClient(timing, collection.retryAfter);
  const stop = (): void => client.close();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  try {
    const reader = new FeedReader(client, collection);
    const outcomes = await Promise.all([...new Set(sources)].map((source) => reader.read(source)));
    signal?.throwIfAborted();
    // A host's request to be left alone must outlast a run in which no feed was read.
    await collection.saveState();
    const feeds = readableFeeds(outcomes.flat(), reporter);
    // Every page is asked for at once: the client paces each host, and different hosts need not wait.
    const pending = feeds.map(({ articles, zone }) =>
      articles
        .filter(([article]) => collection.addIfNew(keysOf(article)))
        .map(
          async ([article, url]): Promise<Fetched> =>
            follow && url ? fetchPage(article, { url, from: zone }, client) : { article },
        ),
    );
    const total = pending.flat().length;
    let done = 0;
    for (const [index, { name }] of feeds.entries()) {
      const reasons = new Map<string, number>();
      const entries = pending[index];
      for (const [place, entry] of entries.entries()) {
        const neighbours = await Promise.all([entries[place - 1], entries[place + 1]]);
        const [fetched, reason] = withPage(await entry, neighbours);
        // Pages fail once the run is stopped, and their articles must not be kept without them.
        signal?.throwIfAborted();
        if (reason) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
        const article = finished(fetched, label);
        if (!article) {
          reporter.warn(
            `${name}: left out ${shown(fetched.title ?? fetched.id)}, which is past the limit of 1 MB.`,
          );
          continue;
        }
        collection.append(article);
        reporter.progress("Fetching articles", ++done, total);
        yield article;
      }
      for (const [reason, count] of reasons) {
        reporter.warn(`${name}: kept the feed's own text for ${counted(count, "link")} (${reason}).`);
      }
    }
    await collection.save();
    // One who asks again and again needs no word of each round that brought nothing.
    if (done > 0 || !opened)
      reporter.note(`${counted(done, "new article")} from ${counted(feeds.length, "feed")}.`);
  } finally {
    signal?.removeEventListener("abort", stop);
    client.close();
  }
}
