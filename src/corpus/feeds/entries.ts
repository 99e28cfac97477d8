/** RSS, Atom, JSON Feed and OPML, reduced to what a corpus needs. */
import { decodeHTML } from "entities/decode";
import { type AnyFeed, type AtomFeed, type Opml, parseFeed, parseOpml } from "feedsmith";
import { textOfHtml } from "../values/markup.js";
import { parseTime } from "../values/times.js";
import { isWebUrl } from "./address.js";
import { FetchError } from "./errors.js";

export interface Entry {
  guid?: string;
  url?: URL;
  time?: string;
  title?: string;
  /** What the feed itself says of the story. */
  text: string;
  author?: string;
}

export type Parsed = { title?: string; entries: Entry[] } | { listed: string[] };

type Written = Omit<Entry, "url"> & {
  /** The `xml:base` values around the link, from the outside in, then the link. */
  link: (string | undefined)[];
};

function atomText(text: Partial<AtomFeed.Text> | undefined): string {
  const value = text?.value ?? "";
  const type = text?.type ?? "text";
  if (/html|xml/i.test(type)) return textOfHtml(value);
  // Atom writes content of any other media type in Base64.
  return /^(text|plain)\b/i.test(type) ? value : "";
}

interface Described {
  description?: { value?: string; type?: string };
  groups?: Described[];
  contents?: Described[];
}

/** Video and podcast feeds keep their text in Media RSS's elements. */
function mediaText(media: Described | undefined): string {
  if (!media) return "";
  const inner = [...(media.groups ?? []), ...(media.contents ?? [])];
  return [atomText(media.description), ...inner.map(mediaText)].find(Boolean) ?? "";
}

/** An entry may offer its story in several forms, such as a PDF beside the page. */
function atomLink(links: Partial<AtomFeed.Link<string>>[] = []): string | undefined {
  const forms = links.filter(({ rel = "alternate" }) => rel === "alternate");
  return (forms.find(({ type }) => type?.includes("html")) ?? forms.find(({ type }) => !type) ?? forms[0])
    ?.href;
}

/** An RSS title is plain text, in which publishers nonetheless leave entities and emphasis. */
function rssTitle(title: string | undefined): string | undefined {
  return title && decodeHTML(title.replace(/<\/?(?:b|i|em|strong|span)>/gi, ""));
}

function writtenEntries({ format, feed }: AnyFeed): Written[] {
  if (format === "json") {
    return (feed.items ?? []).map((item) => ({
      guid: item.id,
      link: [item.url],
      time: item.date_published ?? item.date_modified,
      title: item.title,
      text: item.content_text || textOfHtml(item.content_html ?? "") || (item.summary ?? ""),
      author: (item.authors ?? feed.authors)?.[0]?.name,
    }));
  }
  if (format === "atom") {
    return (feed.entries ?? []).map((entry) => ({
      guid: entry.id,
      link: [feed.xml?.base, entry.xml?.base, atomLink(entry.links)],
      time: entry.published ?? entry.updated,
      title: atomText(entry.title),
      text: atomText(entry.content) || atomText(entry.summary) || mediaText(entry.media),
      author: (entry.authors ?? feed.authors)?.[0]?.name,
    }));
  }
  return (feed.items ?? []).map((item) => {
    const guid = "guid" in item ? item.guid : undefined;
    const permalink = guid?.isPermaLink !== false && guid?.value?.startsWith("http") ? guid.value : undefined;
    return {
      guid: guid?.value,
      link: [feed.xml?.base, item.xml?.base, item.link ?? permalink],
      time: ("pubDate" in item ? item.pubDate : undefined) ?? item.dc?.dates?.[0],
      title: rssTitle(item.title),
      text:
        [item.content?.encoded, item.description, "itunes" in item ? item.itunes?.summary : ""]
          .map((html) => textOfHtml(html ?? ""))
          .find(Boolean) ?? mediaText(item.media),
      author: item.dc?.creators?.[0] ?? ("authors" in item ? item.authors?.[0]?.name : undefined),
    };
  });
}

function resolve(steps: (string | undefined)[], base: string | undefined): URL | undefined {
  if (!steps.at(-1)) return undefined;
  let url = URL.parse(base ?? "");
  for (const step of steps) if (step) url = URL.parse(step, url?.href);
  return url && isWebUrl(url) ? url : undefined;
}

function listedFeeds(outlines: Opml.Outline<string>[] = []): string[] {
  return outlines.flatMap(({ xmlUrl, outlines: inner }) => [
    ...(xmlUrl ? [xmlUrl] : []),
    ...listedFeeds(inner),
  ]);
}

/** `address` is where the text was finally found. A file has none, and its links lean on the site's own. */
export function parseEntries(text: string, address: URL | undefined): Parsed {
  let parsed: AnyFeed;
  try {
    if (/^[^<]*(<[?!][^>]*>\s*)*<opml[\s>]/i.test(text.slice(0, 4096))) {
      return { listed: listedFeeds(parseOpml(text).body?.outlines) };
    }
    parsed = parseFeed(text);
  } catch {
    const isPage = /<html[\s>]/i.test(text.slice(0, 4096));
    throw new FetchError(
      isPage ? "it is a web page; name the site's feed" : "it is not a whole RSS, Atom or OPML file",
    );
  }
  const base = address?.href ?? ("link" in parsed.feed ? parsed.feed.link : undefined);
  const entries = writtenEntries(parsed).map(({ link, time, ...rest }) => ({
    ...rest,
    url: resolve(link, base),
    time: parseTime(time),
  }));
  return { title: parsed.format === "atom" ? atomText(parsed.feed.title) : parsed.feed.title, entries };
}
