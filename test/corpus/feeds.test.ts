import { readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { readCorpus } from "moodcast";
import { describe, expect, test } from "vitest";
import { moodcast } from "../support/command.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { collect, item, PAGE, PARAGRAPH, redirect, rss, startSite } from "./site.js";
import { refusal } from "./support.js";

describe("reading", () => {
  test("an entry becomes a labelled document with its page's story", async () => {
    const entry = item("/flood", "Flood &amp;amp; mud").replace(
      "</item>",
      "<pubDate>Sun, 31 Mar 2024 18:05:00 +0800</pubDate>$&",
    );
    const { origin } = await startSite({ "/feed": rss(entry), "/flood": PAGE });
    expect((await collect(`${origin}/feed`, { label: "weather" })).articles).toEqual([
      {
        id: `${origin}/flood`,
        time: "2024-03-31T18:05:00+08:00",
        title: "Flood & mud",
        text: `${PARAGRAPH}\n${PARAGRAPH}`,
        label: "weather",
        url: `${origin}/flood`,
        feed: "Valley News",
        link: `${origin}/flood`,
        audience: "Valley News",
        textFrom: "page",
      },
    ]);
  });

  test("relative links follow xml:base and the address after a redirect", async () => {
    const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title><entry xml:base="2024/"><id>urn:a</id>
      <title>1 &lt; 2</title><link rel="edit" href="x"/><link href="flood"/></entry></feed>`;
    const { origin } = await startSite({ "/old": redirect("/news/feed.xml"), "/news/feed.xml": atom });
    const { articles } = await collect(`${origin}/old`, { follow: false });
    expect(articles).toMatchObject([{ id: "urn:a", title: "1 < 2", url: `${origin}/news/2024/flood` }]);
  });

  test("a feed is decoded as it declares", async () => {
    const feed = `<?xml version="1.0" encoding="gb2312"?>${rss("<item><title>\xd0\xc2\xce\xc5</title></item>")}`;
    const { origin } = await startSite({
      "/feed": (response) =>
        response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.from(feed, "latin1"))),
    });
    expect((await collect(`${origin}/feed`)).articles[0].title).toBe("新闻");
  });

  test("files and OPML lists are read, and one bad feed does not stop the rest", async () => {
    const { origin } = await startSite({
      "/a": rss(item("/1")),
      "/page": PAGE,
      "/cut": rss(item("/2")).slice(0, -40),
    });
    const outlines = ["/gone", "/page", "/cut", "/a"].map(
      (path) => `<outline text="x" xmlUrl="${origin}${path}"/>`,
    );
    const list = scratchFile(
      "list.opml",
      `<opml><body><outline text="News">${outlines.join("")}</outline></body></opml>`,
    );
    const file = scratchFile("feed.xml", rss(item(`${origin}/3`, "From a file")));
    const { articles, warned } = await collect([list, scratchPath("missing.xml"), file], { follow: false });
    expect(articles.map(({ title, text }) => `${title}: ${text}`)).toEqual([
      "/1: In brief.",
      "From a file: In brief.",
    ]);
    expect(warned).toMatch(
      /gone: .*HTTP 404.*\n.*page: .*web page.*\n.*cut: .*not a whole.*\n.*missing\.xml: no such/,
    );
  });

  test("feeds that both count from 1 keep their stories, and a shared story comes once", async () => {
    const story = (link: string, guid: number) =>
      item(link).replace("</item>", `<guid isPermaLink="false">${guid}</guid>$&`);
    const { origin } = await startSite({
      "/a": rss(story("/x", 1)),
      "/b": rss(story("/y", 1), story("/x", 2)),
    });
    const { articles } = await collect([`${origin}/a`, `${origin}/b`], { follow: false });
    expect(articles.map(({ title }) => title)).toEqual(["/x", "/y"]);
  });

  test("a feed's password and token reach neither the corpus nor a message", async () => {
    const { origin } = await startSite({ "/feed?key=sesame": rss(item("/gone")) });
    const outcome = await collect(`${origin.replace("//", "//ann:sesame@")}/feed?key=sesame`);
    expect(outcome.warned).toContain("HTTP 404");
    expect(JSON.stringify(outcome)).not.toContain("sesame");
  });
});

describe("a rerun", () => {
  test("asks conditionally, and adds only what is new", async () => {
    const items = [item("/1")];
    const statuses: number[] = [];
    const site = await startSite({
      "/feed": (response, { headers }) => {
        const etag = `"${items.length}"`;
        statuses.push(headers["if-none-match"] === etag ? 304 : 200);
        response.writeHead(statuses.at(-1) ?? 0, { etag }).end(rss(...items));
      },
    });
    const out = scratchPath("news.jsonl");
    const run = async () => (await collect(`${site.origin}/feed`, { out })).articles.length;
    expect([await run(), await run()]).toEqual([1, 0]);
    items.unshift(item("/2"));
    expect(await run()).toBe(1);
    expect((await readCorpus(out)).map(({ title }) => title)).toEqual(["/1", "/2"]);
    expect(site.paths().filter((path) => path === "/1")).toHaveLength(1);
    rmSync(out);
    expect(await run()).toBe(2);
    expect(statuses).toEqual([200, 304, 200, 200]);
  });

  test("keeps the rows already there, and leaves any other kind of file alone", async () => {
    const feed = scratchFile("feed.xml", rss("<item><title>New</title></item>"));
    const out = scratchFile("news.jsonl", '{"text":"Old"}');
    await collect(feed, { out });
    expect(await readCorpus(out)).toMatchObject([{ text: "Old" }, { title: "New" }]);
    const notes = scratchFile("notes.txt", "Dear diary");
    await expect(collect(feed, { out: notes })).rejects.toMatchObject(
      refusal(/notes\.txt: this is not a JSON Lines/),
    );
    expect(readFileSync(notes, "utf8")).toBe("Dear diary");
  });
});

describe("manners", () => {
  test("robots.txt is obeyed, after a redirect too, and its delay is kept", async () => {
    const site = await startSite({
      "/feed": rss(item("/private/a"), item("/moved"), item("/open")),
      "/robots.txt": "User-agent: moodcast\nDisallow: /private\nCrawl-delay: 0.2",
      "/moved": redirect("/private/b"),
      "/open": PAGE,
    });
    const { articles, warned } = await collect(`${site.origin}/feed`, { delay: 0.1 });
    expect(articles.map(({ textFrom }) => textFrom)).toEqual(["feed", "feed", "page"]);
    expect(warned).toContain("2 links (robots.txt forbids it)");
    expect(site.paths()).toEqual(["/feed", "/robots.txt", "/moved", "/open"]);
    const gaps = site.visits.slice(1).map(({ at }, index) => at - site.visits[index].at);
    expect(gaps[0]).toBeGreaterThan(90);
    expect(Math.min(gaps[1], gaps[2])).toBeGreaterThan(190);
  });

  test("a passing failure is tried three times, and a failing host is given up", async () => {
    let refusals = 2;
    const links = ["/1", "/2", "/3", "/4", "/5"];
    const site = await startSite({
      ...Object.fromEntries(links.map((link) => [link, (response) => response.writeHead(503).end()])),
      "/feed": (response) =>
        response.writeHead(refusals-- > 0 ? 503 : 200).end(rss(...links.map((link) => item(link)))),
    });
    expect((await collect(`${site.origin}/feed`)).articles).toHaveLength(5);
    expect(site.paths().join("")).toBe("/feed/feed/feed/robots.txt/1/1/1/2/2/2/3/3/3");
  });

  test("a silent, endless, huge or circular answer is given up", async () => {
    const { origin } = await startSite({
      "/silent": () => {},
      "/endless": (response) => response.write("<rss>"),
      "/huge": (response) => response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.alloc(11e6))),
      "/circle": redirect("/circle"),
    });
    await expect(collect(`${origin}/silent`, { timeout: 0.1 })).rejects.toThrow(/within 0.1 s/);
    await expect(collect(`${origin}/endless`, { timeout: 0.1 })).rejects.toThrow(/within 0.1 s/);
    await expect(collect(`${origin}/huge`)).rejects.toThrow(/limit of 10 MB/);
    await expect(collect(`${origin}/circle`)).rejects.toThrow(/redirects more than 5/);
  });
});

test("no link, redirect or list leads to a local file", async () => {
  const local = pathToFileURL(scratchFile("local.xml", rss(item("/x", "Secret")))).href;
  const { origin } = await startSite({
    "/feed": rss(item(local, "Direct"), item("/moved", "Moved")),
    "/moved": redirect(local),
    "/list": `<opml><body><outline text="x" xmlUrl="${local}"/></body></opml>`,
  });
  const { articles, warned } = await collect([`${origin}/list`, `${origin}/feed`]);
  expect(articles.map(({ title, text }) => `${title}: ${text}`)).toEqual([
    "Direct: In brief.",
    "Moved: In brief.",
  ]);
  expect(warned.match(/leads to a local file/g)).toHaveLength(2);
});

test("entities that expand without end, and pages nested without end, do no harm", async () => {
  const entities = Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join(
    "",
  );
  const { origin } = await startSite({
    "/bomb": `<!DOCTYPE rss [<!ENTITY e0 "ha">${entities}]>${rss("<item><title>&e12;</title></item>")}`,
    "/feed": rss(item("/deep")),
    "/deep": `${"<div>".repeat(5000)}${PARAGRAPH}`,
  });
  const { articles } = await collect([`${origin}/feed`, `${origin}/bomb`]);
  expect(articles[0].text).toBe("In brief.");
  expect(JSON.stringify(articles).length).toBeLessThan(1000);
});

test("the command's output pipes into predict", async () => {
  const { origin } = await startSite({ "/feed": rss(item("/flood")), "/flood": PAGE });
  const model = scratchPath("prior.moodcast");
  await moodcast(["train", "examples/stories.jsonl", "--method", "prior", "--out", model]);
  const feed = await moodcast(["feed", `${origin}/feed`, "--delay", "0"]);
  expect(feed).toMatchObject({ code: 0, stderr: expect.stringContaining("1 new article from 1 feed.") });
  const predict = await moodcast(["predict", "--model", model, "--input", "-", "--format", "jsonl"], {
    input: feed.stdout,
  });
  expect(predict.rows()).toMatchObject([{ id: `${origin}/flood` }]);
});
