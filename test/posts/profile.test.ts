import { readFileSync } from "node:fs";
import { profile, profileReport } from "moodcast";
import { expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { startOf } from "../../src/posts/periods.js";
import { moodcast } from "../support/command.js";
import { listener } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { inertPage, MARKUP } from "../support/pages.js";
import { modelFlags, modelOf, models, postOf, WORDS } from "./support.js";

const by = (author: string, topic: string, ...emotions: string[]) =>
  emotions.map((emotion) => ({ author, text: postOf(topic, emotion) }));

/** A post a month through 2024, in a shuffled order. */
const year = (author: string, emotionIn: (month: number) => string) =>
  range(12)
    .map((row) => (5 * row) % 12)
    .map((month) => ({
      ...by(author, "sport", emotionIn(month))[0],
      time: new Date(Date.UTC(2024, month, 15)).toISOString(),
    }));

test("gives each author's count, shares and intervals on each topic, busiest first", async () => {
  const posts = [
    ...by("bo", "sport", "joy"),
    ...by("al", "sport", "anger"),
    ...by("al", "travel", "fear", "fear", "joy"),
  ];
  const profiles = await profile(posts, models);
  expect(profiles.map(({ author, topic }) => `${author} ${topic}`)).toEqual([
    "al travel",
    "al sport",
    "bo sport",
  ]);
  expect(profiles[0]).toMatchObject({
    posts: 3,
    top: "fear",
    counts: { anger: 0, fear: 2, joy: 1 },
    emotions: { fear: 2 / 3 },
    intervals: { fear: [expect.closeTo(0.208, 3), expect.closeTo(0.939, 3)] },
    timeline: [],
    change: null,
  });
});

test("finds a change of heart, and none in a steady mix", async () => {
  const posts = [
    ...year("turned", (month) => (month < 6 ? "joy" : "anger")),
    ...year("steady", (month) => (month % 2 ? "joy" : "anger")),
  ];
  const [turned, steady] = await profile(posts, models);
  expect(turned.change).toMatchObject({
    emotion: "anger",
    before: 0,
    after: 1,
    since: "2024-07-15T00:00:00.000Z",
  });
  expect(turned.period).toBe("month");
  expect(turned.timeline.slice(5, 7)).toMatchObject([
    { start: "2024-06-01", posts: 1, counts: { joy: 1 } },
    { start: "2024-07-01", posts: 1, counts: { anger: 1 } },
  ]);
  expect(steady.change).toBeNull();
  expect((await profile(posts, { ...models, period: "year" }))[0].timeline).toMatchObject([
    { start: "2024-01-01", posts: 12 },
  ]);
});

test("weeks start on Monday, in UTC", () => {
  const starts = ["2024-03-03T23:59Z", "2024-03-04T00:00Z"].map((time) => startOf("week", Date.parse(time)));
  expect(starts).toEqual(["2024-02-26", "2024-03-04"]);
});

test("keeps posts without a topic, and counts those that it must skip", async () => {
  const reporter = listener();
  const posts = [{ author: "al", text: "panic" }, { author: "al", text: "hotel" }, { text: "hotel panic" }];
  expect(await profile(posts, { ...models, reporter })).toMatchObject([
    { author: "al", topic: null, top: "fear" },
  ]);
  expect(reporter.warnings).toEqual([
    expect.stringContaining("1 post with no author"),
    expect.stringContaining("no emotion"),
  ]);
  await expect(profile(["hotel panic"], models)).rejects.toThrow(/--author/);
});

test("takes an author's spellings for one person, under the first", async () => {
  const posts = ["Zoë", "zoe\u0308", "@ZOË", "Zoe"].flatMap((author) => by(author, "sport", "joy"));
  expect(await profile(posts, models)).toMatchObject([
    { author: "Zoë", posts: 3 },
    { author: "Zoe", posts: 1 },
  ]);
});

test("markup in an author, topic or emotion stays text in the page", async () => {
  const topicModel = await modelOf({ [`t${MARKUP}`]: WORDS.topic.sport, travel: WORDS.topic.travel });
  const emotionModel = await modelOf({ [`e${MARKUP}`]: WORDS.emotion.anger, joy: WORDS.emotion.joy });
  const posts = year(`a${MARKUP}`, (month) => (month < 6 ? "joy" : "anger"));
  const page = inertPage(await profileReport(await profile(posts, { topicModel, emotionModel })));
  expect(page.querySelector("summary b")?.textContent).toBe(`a${MARKUP}`);
  expect(page.querySelector("svg")?.textContent).toContain(`t${MARKUP}`);
  expect(page.querySelector("svg")?.textContent).toContain(`e${MARKUP}`);
});

test("the command prints rows and writes the page, but never over its input", async () => {
  const posts = year("=al", () => "joy");
  const [file, report, flags] = [jsonlFile(posts), scratchPath("report.html"), await modelFlags(scratchPath)];
  const [jsonl, csv, clash] = await Promise.all([
    moodcast(["profile", file, "--format", "jsonl", "--report", report, ...flags]),
    moodcast(["profile", file, "--format", "csv", ...flags]),
    moodcast(["profile", file, "--report", file, ...flags]),
  ]);
  expect(jsonl.rows()).toEqual(await profile(posts, models));
  expect(inertPage(readFileSync(report, "utf8")).querySelector(".heat")?.textContent).toBe("joy100% of 12");
  expect(csv.stdout).toContain(`"'=al",sport,12,joy,12,1,0.75`);
  expect(clash).toMatchObject({ code: 2, stderr: expect.stringContaining("is also an input") });
});
