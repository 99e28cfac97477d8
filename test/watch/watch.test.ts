import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { fetchFeeds, type Model, readCorpus, train } from "moodcast";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type WatchOptions, watch } from "../../src/api/watch.js";
import type { Alert } from "../../src/watch/alert.js";
import { rss, startSite } from "../corpus/site.js";
import { refusal } from "../corpus/support.js";
import { COMMAND, moodcast } from "../support/command.js";
import { scratchPath } from "../support/files.js";

const [FRAUD, PUPPY] = ["The minister stole the pension money", "The puppy is home with her family"];
const modelFile = scratchPath("readers.moodcast");
let model: Model;

beforeAll(async () => {
  const rows = Array.from({ length: 20 }, (_, day) => [
    { text: `${FRAUD} on day ${day}`, votes: { angry: 18, sad: 2, love: 0 } },
    { text: `${PUPPY} on day ${day}`, votes: { angry: 0, sad: 1, love: 19 } },
  ]);
  model = await train(rows.flat(), { method: "linear", fast: true, threads: 1 });
  await model.save(modelFile);
});

/** A feed whose titles a test may change, a webhook whose next statuses it may set, and an archive. */
async function newsroom(...titles: string[]) {
  const room = {
    titles,
    isDown: false,
    statuses: [] as number[],
    posts: [] as { text: string }[],
    warnings: [] as string[],
  };
  const entry = (title: string, index: number) =>
    `<item><title><![CDATA[${title}]]></title><link>/story?n=${index}&amp;x</link></item>`;
  const site = await startSite({
    "/feed": (response) => response.writeHead(room.isDown ? 404 : 200).end(rss(...room.titles.map(entry))),
    "/hook/sesame": async (response, request) => {
      const [body, status] = [await json(request), room.statuses.shift() ?? 200];
      const isValid = request.method === "POST" && request.headers["content-type"] === "application/json";
      if (status === 200 && isValid) room.posts.push(body as { text: string });
      response.writeHead(status).end("ok");
    },
  });
  const [feed, webhook, out] = [
    `${site.origin}/feed`,
    `${site.origin}/hook/sesame`,
    scratchPath("news.jsonl"),
  ];
  const reporter = { note() {}, progress() {}, warn: (message: string) => void room.warnings.push(message) };
  const run = async (options: Partial<WatchOptions> = {}, sources = [feed]) => {
    const alerts: Alert[] = [];
    const onAlert = (alert: Alert) => void alerts.push(alert);
    const usual = { alert: "angry>0.5", once: true, follow: false, delay: 0, threads: 1 };
    await watch(sources, { ...usual, model, out, reporter, onAlert, ...options });
    return alerts;
  };
  const titlesOf = async (options: Partial<WatchOptions> = {}) =>
    (await run(options)).map(({ title }) => title);
  return Object.assign(room, { site, feed, webhook, out, reporter, run, titlesOf });
}

describe("an alert", () => {
  test("is raised once for each new story that meets a rule, and every story is archived", async () => {
    const room = await newsroom(FRAUD, PUPPY);
    expect(await room.run({ alert: ["angry>0.5", "love<0.3", "sad>0.9"] })).toMatchObject([
      {
        title: FRAUD,
        top: "angry",
        rules: ["angry>0.5", "love<0.3"],
        feed: "Valley News",
        link: `${room.site.origin}/story?n=0&x`,
      },
    ]);
    expect(await room.titlesOf()).toEqual([]);
    room.titles.push(`${FRAUD} again`);
    expect(await room.titlesOf()).toEqual([`${FRAUD} again`]);
    expect(await readCorpus(room.out)).toHaveLength(3);
    rmSync(room.out);
    expect(await room.titlesOf()).toEqual([]);
  });

  test.each([
    ["Love >= 60%", [PUPPY]],
    ["angry+love>.8", [FRAUD, PUPPY]],
    ["sad<0.5 and angry<0.5", [PUPPY]],
  ])("follows the rule %s", async (alert, titles) => {
    expect(await (await newsroom(FRAUD, PUPPY)).titlesOf({ alert })).toEqual(titles);
  });

  test("is not raised on the prior of a story that the model cannot read", async () => {
    const room = await newsroom("部长挪用了养老金");
    expect(await room.titlesOf({ alert: "angry>0" })).toEqual([]);
    expect(room.warnings.join()).toMatch(/No forecast, and so no alert, for 1 story/);
  });

  test("is not raised for what the archive held before the first watch", async () => {
    const room = await newsroom(FRAUD);
    await fetchFeeds(room.feed, { out: room.out, follow: false });
    room.titles.push(`${FRAUD} again`);
    expect(await room.titlesOf()).toEqual([`${FRAUD} again`]);
  });
});

describe("after a restart", () => {
  test("a story that was archived but not yet checked gets its alert, though the feed has dropped it", async () => {
    const room = await newsroom(PUPPY);
    await room.run();
    room.titles.push(FRAUD);
    await fetchFeeds(room.feed, { out: room.out, follow: false });
    room.titles.pop();
    expect(await room.run()).toMatchObject([{ title: FRAUD, feed: "Valley News" }]);
  });

  test("only the alerts that were not delivered come again", async () => {
    const room = await newsroom(`${FRAUD} today`, `${FRAUD} again`);
    const onAlert = ({ title }: Alert) =>
      title.endsWith("again") ? Promise.reject(new Error("Pager down")) : 0;
    await expect(room.run({ onAlert })).rejects.toThrow("Pager down");
    expect(await room.titlesOf()).toEqual([`${FRAUD} again`]);
  });
});

test("a failing feed is a warning beside a good one, and alone fails only a single round", async () => {
  const room = await newsroom(FRAUD);
  expect(await room.run({}, [`${room.site.origin}/gone`, room.feed])).toHaveLength(1);
  room.isDown = true;
  await expect(room.run()).rejects.toMatchObject({
    name: "MoodcastError",
    message: expect.stringContaining("404"),
  });

  room.titles.push(`${FRAUD} again`);
  room.warnings.length = 0;
  const stop = new AbortController();
  const heard: string[] = [];
  const onAlert = ({ title }: Alert) => heard.push(title) && stop.abort();
  const running = room.run({ once: false, every: 0.02, signal: stop.signal, onAlert });
  await expect.poll(() => room.warnings.length, { timeout: 60_000 }).toBeGreaterThan(1);
  await expect(room.run()).rejects.toThrow(/another watch is using it/);
  room.isDown = false;
  await running;
  expect([heard, await room.titlesOf()]).toEqual([[`${FRAUD} again`], []]);
});

test("a stop while a page is on its way leaves that story to the next run", async () => {
  const room = await newsroom();
  const stop = new AbortController();
  const { origin } = await startSite({
    "/feed": rss(`<item><title>${FRAUD}</title><link>/slow</link></item>`),
    "/slow": () => stop.abort(),
  });
  expect(await room.run({ follow: true, signal: stop.signal }, [`${origin}/feed`])).toEqual([]);
  expect(existsSync(room.out)).toBe(false);
  expect(await room.run({}, [`${origin}/feed`])).toHaveLength(1);
});

describe("a webhook", () => {
  test("gets text in which a headline can notify nobody and hide no link", async () => {
    const room = await newsroom(`${FRAUD} <!channel> @everyone <https://example.org|& more>`);
    await room.run({ webhook: room.webhook });
    expect(room.posts).toEqual([{ text: expect.any(String), mrkdwn: false }]);
    expect(room.posts[0].text.split("\n")).toEqual([
      `Valley News: ${FRAUD} &lt;!channel&gt; @\u2060everyone &lt;https://example.org|&amp; more&gt;`,
      expect.stringMatching(/^angry \d+%, .* \(angry&gt;0\.5\)$/),
      `${room.site.origin}/story?n=0&amp;x`,
    ]);
  });

  test("that is down gets its alerts later, in order, and nothing is printed twice", async () => {
    const room = await newsroom(`${FRAUD} today`, `${FRAUD} again`);
    room.statuses.push(503);
    const failure = await room.run({ webhook: room.webhook }).catch((error) => error);
    expect(failure.message).toMatch(/did not take 2 alerts, as it answered HTTP 503/);
    expect(failure.message + readFileSync(`${room.out}.alerts`, "latin1")).not.toContain("sesame");
    room.statuses.push(429);
    expect(await room.run({ webhook: room.webhook })).toEqual([]);
    await room.run({ webhook: room.webhook });
    expect(room.posts.map(({ text }) => /today|again/.exec(text)?.[0])).toEqual(["today", "again"]);
  });

  test("that refuses one message still gets the next", async () => {
    const room = await newsroom(`${FRAUD} today`, `${FRAUD} again`);
    room.statuses.push(400);
    await expect(room.run({ webhook: room.webhook })).rejects.toThrow(/did not take 1 alert/);
    expect(room.posts).toMatchObject([{ text: expect.stringContaining("again") }]);
  });
});

test.each([
  [{ alert: "angry" }, /"angry" is not a label, > or <, and a share.*quotes/],
  [{ alert: "angry=0.5" }, /not a label, > or </],
  [{ alert: "furious>0.5" }, /names "furious", but the labels are angry, sad, love/],
  [{ alert: "angry>50" }, /above 1\. Write half as 0\.5 or 50%/],
  [{ alert: "angry>1" }, /can never hold/],
  [{ alert: [] }, /no rule/],
  [
    { webhook: "hooks.example/sesame" },
    /^The webhook is not a URL that starts with https:\/\/ or http:\/\/\.$/,
  ],
  [{ every: 0 }, /--every must be above 0/],
  [{ out: "news.parquet" }, /JSON Lines/],
])("%j is refused before anything is fetched or written", async (options, message) => {
  const room = await newsroom(FRAUD);
  await expect(room.run(options)).rejects.toMatchObject(refusal(message));
  expect([room.site.paths(), existsSync(`${room.out}.alerts`)]).toEqual([[], false]);
});

test("another file in the place of the record of alerts is left alone", async () => {
  const room = await newsroom(FRAUD);
  writeFileSync(`${room.out}.alerts`, "Ring the harbour master");
  await expect(room.run()).rejects.toMatchObject(refusal(/not a record of alerts/));
  expect(readFileSync(`${room.out}.alerts`, "utf8")).toBe("Ring the harbour master");
});

test("the command prints and posts, survives a kill, ends on SIGTERM, and is silent with no news", async () => {
  const room = await newsroom(FRAUD, PUPPY);
  const args = [
    "watch",
    room.feed,
    "--alert",
    "angry>0.5",
    "--model",
    modelFile,
    "--out",
    room.out,
    "--no-follow",
  ];
  const env = { MOODCAST_WEBHOOK: room.webhook };
  const runUntil = async (posts: number, signal: NodeJS.Signals) => {
    const child = spawn(process.execPath, [COMMAND, ...args, "--every", "0.1s"], {
      env: { ...process.env, ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    let stdout = "";
    child.stdout.on("data", (chunk) => {
      stdout += chunk;
    });
    // A request for the feed after the post shows that the round has ended.
    const isIdle = () => room.posts.length === posts && room.site.paths().at(-1) === "/feed";
    await expect.poll(isIdle, { timeout: 90_000 }).toBe(true);
    child.kill(signal);
    const [code] = await once(child, "close");
    return { stdout, code };
  };
  expect((await runUntil(1, "SIGKILL")).stdout).toMatch(
    new RegExp(`^${FRAUD}\n  angry \\d+%.*\n  Valley News .*\n$`),
  );
  room.titles.push(`${FRAUD} again`);
  expect(await runUntil(2, "SIGTERM")).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^.* again\n.*\n.*\n$/),
  });
  expect(await moodcast([...args, "--once"], { env })).toMatchObject({ code: 0, stdout: "", stderr: "" });
  room.titles.push(`${FRAUD} twice`);
  expect((await moodcast([...args, "--once", "--format", "jsonl"], { env })).rows()).toMatchObject([
    { top: "angry" },
  ]);
  expect(room.posts).toHaveLength(3);
});
