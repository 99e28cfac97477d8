import { collect } from "../../compute/arrays.js";
import type { Article } from "./article.js";
import type { FeedOptions } from "./options.js";

export type { Article, FeedOptions };

/** Like `fetchFeeds`, but gives each article as soon as it and those before it are ready. */
export async function* streamFeeds(
  sources: string | string[],
  options: FeedOptions = {},
): AsyncGenerator<Article> {
  const { collectArticles } = await import("./collect.js");
  yield* collectArticles([sources].flat(), options);
}

/**
 * The articles of RSS and Atom feeds, named by URL, by file or by an OPML list.
 * A feed that cannot be read is a warning, unless none can.
 */
export function fetchFeeds(sources: string | string[], options: FeedOptions = {}): Promise<Article[]> {
  return collect(streamFeeds(sources, options));
}
