import { appendFileSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { readCorpus } from "moodcast";
import { afterEach, describe, expect, test, vi } from "vitest";
import { writeParquet } from "../../src/corpus/write-parquet.js";
import { moodcast } from "../support/command.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { collect, item, PAGE, PARAGRAPH, redirect, rss, startSite } from "./site.js";
import { refusal } from "./support.js";

const page = (body: string) =>
  `<!doctype html><html><head><title>News</title></head><body>${body}</body></html>`;
const entries = async (content: string) =>
  (await collect(scratchFile("feed", content), { follow: false })).articles;
const MEDIA = 'xmlns:media="http://search.yahoo.com/mrss/"';

describe("a linked page", () => {
  test.each([
    ["We and our partners use cookies to store personal data. Accept, or see your privacy choices. ", 1],
    ["Prosimy o zgodę na przetwarzanie danych, zanim przejdziesz dalej do naszego serwisu. ", 2],
  ])("that is a notice leaves the feed's text, with a warning: %s", async (notice, count) => {
    const items = [item("/1", "Barn fire"), item("/2", "Otter born")].slice(0, count);
    const { origin } = await startSite({
      "/feed": rss(...items),
      "/1": redirect("/gate"),
      "/2": redirect("/gate"),
      "/gate": page(`<main><p>${notice.repeat(8)}</p></main>`),
    });
    const { articles, warned } = await collect(`${origin}/feed`);
    expect(articles).toMatchObject(items.map(() => ({ text: "In brief.", textFrom: "feed" })));
    expect(warned).toMatch(/kept the feed's own text for \d links? \(the page is not the story/);
  });

  test("that is a story about cookies is kept", async () => {
    const story =
      "Regulators fined the shop over cookies, saying that consent and privacy rules were broken. ";
    const { origin } = await startSite({
      "/feed": rss(item("/1", "Regulators fine shop over cookie consent")),
      "/1": page(`<article><p>${story.repeat(6)}</p></article>`),
    });
    expect((await collect(`${origin}/feed`)).articles[0].textFrom).toBe("page");
  });

  test("keeps a lead paragraph that has a container of its own", async () => {
    const lead = "Two people are missing after the flood.";
    const body = `<div class="body">${`<p>${PARAGRAPH}</p>`.repeat(6)}</div>`;
    const { origin } = await startSite({
      "/feed": rss(item("/1")),
      "/1": page(
        `<header><h1>Flood</h1><div class="top"><p>${lead}</p></div></header><section>${body}</section>`,
      ),
    });
    const [{ text }] = (await collect(`${origin}/feed`)).articles;
    expect(text.split("\n")).toEqual([lead, ...Array(6).fill(PARAGRAPH)]);
  });
});

describe("an entry", () => {
  test("has its real text and page in Atom", async () => {
    const atom = `<feed xmlns="http://www.w3.org/2005/Atom" ${MEDIA}><title>T</title>
      <entry><id>urn:1</id><media:group><media:description>On film</media:description></media:group></entry>
      <entry><id>urn:2</id><summary>In words</summary><content type="image/gif">R0lGODlh</content>
        <link type="application/pdf" href="https://example.org/a.pdf"/><link type="text/html" href="https://example.org/a"/>
      </entry></feed>`;
    expect(await entries(atom)).toMatchObject([
      { text: "On film" },
      { text: "In words", url: "https://example.org/a" },
    ]);
  });

  test("has its description when its body is only a picture", async () => {
    const body =
      '<content:encoded>&lt;img src="a.jpg"&gt;</content:encoded><description>In words</description>';
    const feed = rss(`<item>${body}</item>`).replace(
      "<rss",
      '<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"',
    );
    expect(await entries(feed)).toMatchObject([{ text: "In words" }]);
  });

  test("inherits a JSON feed's authors", async () => {
    const items = [
      { id: "1", content_text: "a" },
      { id: "2", content_text: "b", authors: [{ name: "Raj" }] },
    ];
    const feed = {
      version: "https://jsonfeed.org/version/1.1",
      title: "T",
      authors: [{ name: "Ines" }],
      items,
    };
    expect(await entries(JSON.stringify(feed))).toMatchObject([{ author: "Ines" }, { author: "Raj" }]);
  });

  test.each([
    ["MEST", "2025-07-01T08:00:00+02:00"],
    ["Z", "2025-07-01T08:00:00Z"],
    ["XYZT", undefined],
  ])("in the zone %s has the time %s", async (zone, time) => {
    const [entry] = await entries(
      rss(`<item><title>a</title><pubDate>Tue, 01 Jul 2025 08:00:00 ${zone}</pubDate></item>`),
    );
    expect(entry.time).toBe(time);
  });
});

test("a host that asks for an hour's pause is left alone, by the next run too", async () => {
  const site = await startSite({
    "/a": (response) => response.writeHead(429, { "retry-after": "3600" }).end(),
    "/b": rss(item("/1")),
  });
  const out = scratchPath("news.jsonl");
  await expect(collect([`${site.origin}/a`, `${site.origin}/b`], { out })).rejects.toThrow(/None of the 2/);
  await expect(collect(`${site.origin}/b`, { out })).rejects.toThrow(/asked to be left alone/);
  expect(site.paths()).toEqual(["/a"]);
});

describe("a proxy", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("carries feeds and pages, unless NO_PROXY names the host", async () => {
    const site = await startSite({ "/feed": rss(item("/1")), "/1": PAGE });
    const { port } = new URL(site.origin);
    const proxy = await startSite({ [`${site.origin}/feed`]: rss(item("/1", "By proxy")) });
    const tunnels: unknown[] = [];
    proxy.server.on("connect", (request, socket) => {
      tunnels.push(request.url);
      const onward = connect(Number(port), "127.0.0.1").on("error", () => {});
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    vi.stubEnv("http_proxy", proxy.origin);
    vi.stubEnv("no_proxy", "example.invalid");
    expect((await collect(`${site.origin}/feed`)).articles).toMatchObject([
      { title: "By proxy", textFrom: "page" },
    ]);
    expect(tunnels).toEqual([`127.0.0.1:${port}`, `127.0.0.1:${port}`]);
    vi.stubEnv("no_proxy", "127.0.0.1");
    expect((await collect(`${site.origin}/feed`)).articles).toMatchObject([{ title: "/1" }]);
  });
});

describe("the corpus", () => {
  const feedOf = (...titles: string[]) =>
    scratchFile("feed.xml", rss(...titles.map((title) => item(`https://example.org/${title}`, title))));

  test("may be Parquet, which later runs add to", async () => {
    const out = scratchPath("news.parquet");
    await collect(feedOf("a"), { out, follow: false });
    expect(await moodcast(["feed", feedOf("b", "a"), "--no-follow", "--out", out])).toMatchObject({
      code: 0,
    });
    expect(await readCorpus(out)).toEqual(
      ["a", "b"].map((title) => {
        const link = `https://example.org/${title}`;
        return { id: link, link, title, text: "In brief.", audience: "Valley News" };
      }),
    );
  });

  test("is not somebody's other Parquet file", async () => {
    const out = scratchPath("mine.parquet");
    await writeParquet(out, [{ name: "score", type: "DOUBLE" }], [[[1]]]);
    const before = readFileSync(out);
    await expect(collect(feedOf("a"), { out, follow: false })).rejects.toMatchObject(
      refusal(/would be lost/),
    );
    expect(readFileSync(out)).toEqual(before);
  });

  test("gets again a row that a crash left half written", async () => {
    const out = scratchPath("news.jsonl");
    await collect(feedOf("a"), { out, follow: false });
    appendFileSync(out, '{"id":"https://example.org/b","text":"In br');
    expect((await collect(feedOf("a", "b"), { out, follow: false })).warned).toContain("half written");
    expect(await readCorpus(out)).toMatchObject([{ title: "a" }, { title: "b" }]);
  });
});
