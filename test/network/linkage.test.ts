import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { changeModelFile, events, load, storyMap, train } from "moodcast";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { moodcast } from "../support/command.js";
import { scratchPath } from "../support/files.js";
import { background, coverage, FERRY, OTTERS, onDay, TOLLS, votesFor } from "../support/newsroom.js";

const [ferry, tolls, otters] = [
  coverage("ferry", 3, "sad", FERRY),
  coverage("tolls", 4, "angry", TOLLS),
  coverage("otters", 9, "joy", OTTERS),
];
const corpus = [...background(80, 14), ...ferry, ...tolls, ...otters];
const idsOf = (stories: { id: string }[]) => stories.map(({ id }) => id);
const fast = { fast: true };

test("an event has its stories, its span, the title of its most central story and its telling words", async () => {
  const report = await events(corpus, fast);
  expect(report).toMatchObject({ method: "linkage", unattached: 80, threshold: null });
  expect(report.events.map(({ ids }) => ids)).toEqual([ferry, tolls, otters].map(idsOf));
  expect(report.events[0]).toMatchObject({
    title: FERRY[1],
    central: "ferry-1",
    link: "https://example.org/ferry/1",
    from: onDay(3, 6),
    to: onDay(3, 10),
    top: "sad",
    emotions: { sad: expect.closeTo(0.8, 9) },
    forecasts: 0,
    mn: 100,
  });
  expect(report.events[1].words.slice(0, 3).sort()).toEqual(["bridge", "council", "tolls"]);
});

test("the same words months later are another event, unless the stories have no times", async () => {
  const again = [...corpus, ...coverage("again", 100, "angry", TOLLS)];
  expect((await events(again, fast)).events.map(({ size }) => size)).toEqual([5, 4, 4, 3]);
  expect((await events(again, { ...fast, days: 1000 })).events[0].size).toBe(8);
  expect(
    (
      await events(
        again.map(({ time, ...story }) => story),
        fast,
      )
    ).events[0],
  ).toMatchObject({ size: 8, from: undefined });
});

test("an outlet's sign-off joins no stories, and is no telling word", async () => {
  const signed = corpus.map((story, row) =>
    row % 8 === 0 || story.id.startsWith("otters")
      ? { ...story, text: "BREAKING: sign up to the Harbour Herald morning briefing, delivered free daily" }
      : story,
  );
  const found = (await events(signed, fast)).events;
  expect(found.map(({ ids }) => ids)).toEqual([ferry, tolls, otters].map(idsOf));
  expect(found[2].words.sort()).toEqual(["fernby", "otter", "pups", "zoo"]);
});

test("a headline that many outlets ran is not taken for a sign-off", async () => {
  const wire = coverage("wire", 6, "sad", new Array(9).fill("Glassworks closes after two centuries"));
  expect((await events([...corpus, ...wire], fast)).events[0].ids).toEqual(idsOf(wire));
});

test("an event keeps its id as stories come and go, and as its rank changes", async () => {
  const model = await train(corpus, { method: "network", settings: { k: 3, sigma: 0.2 } });
  const named = async () =>
    Object.fromEntries((await model.events()).events.map(({ id, top, size }) => [top, [id, size]]));
  const before = await named();
  await model.add(
    coverage("more", 8, "joy", ["Fernby zoo expects otter pups", ...OTTERS.map((title) => `${title} today`)]),
  );
  await model.remove(["ferry-3", "other-0"]);
  expect(await named()).toEqual({ joy: [before.joy[0], 7], sad: [before.sad[0], 4], angry: before.angry });
});

test("an event keeps its id when its first story is removed, and then the heir to it", async () => {
  const path = scratchPath("heirs.moodcast");
  await (await train(corpus, { method: "linear", settings: { stories: true } })).save(path);
  const idsNow = async () => idsOf((await (await load(path)).events()).events).sort();
  const before = await idsNow();
  await changeModelFile(path, { remove: ["ferry-0", "tolls-0"] });
  expect(await idsNow()).toEqual(before);
  await changeModelFile(path, {
    remove: [(await (await load(path)).events()).events[0].central],
    refit: true,
  });
  expect(await idsNow()).toEqual(before);

  const [first, second] = coverage("strike", 12, "angry", [
    "Dockers strike at Portwell",
    "Portwell dockers end strike",
  ]);
  await changeModelFile(path, { add: [{ ...first, id: "ferry-0" }, second] });
  expect(new Set(await idsNow()).size).toBe(4);
});

test("forecasts stand in for stories without votes, and are marked", async () => {
  const model = await train(corpus, { method: "network", settings: { k: 3, sigma: 0.2 } });
  const mixed = corpus.map((story) => (story.id === "ferry-4" ? { ...story, votes: undefined } : story));
  const [{ emotions }] = await model.predict([FERRY[4]]);
  const map = await storyMap(mixed, { model });
  expect(map.events[0]).toMatchObject({ size: 5, forecasts: 1, mn: 100 });
  expect(map.events[0].emotions.sad).toBeCloseTo((4 * 0.8 + emotions.sad) / 5, 6);
  expect(idsOf(map.stories.filter(({ forecast }) => forecast))).toEqual(["ferry-4"]);

  const bare = await events([...FERRY, ...OTTERS], fast);
  expect(bare.labels).toContain("wow");
  expect(bare.events).toMatchObject([{ size: 5, forecasts: 5, top: "sad", cmp: null }, { size: 3 }]);
});

test("stories whose labels no model forecasts have no emotions, rather than equal ones", async () => {
  const warnings: string[] = [];
  const reporter = { note() {}, progress() {}, warn: (message: string) => warnings.push(message) };
  const found = await events([...tolls, ...otters.map(({ votes, ...story }) => story)], {
    ...fast,
    reporter,
  });
  expect(found.events[1]).toMatchObject({ size: 3, emotions: {}, top: null, forecasts: 0 });
  expect(warnings).toEqual([expect.stringContaining("3 stories have neither votes nor a forecast")]);
});

test("a story that two exports both hold counts once, by its later votes", async () => {
  const [event] = (await events([...tolls, { ...tolls[0], votes: votesFor("angry", 400) }], fast)).events;
  expect(event).toMatchObject({ size: 4, mn: 200 });
  await expect(events([...tolls, { ...ferry[0], id: tolls[0].id }])).rejects.toThrow(
    "Two different stories have the id",
  );
});

test("any stories are each in at most one event, and the map's edges stay inside groups", async () => {
  const text = fc.array(fc.constantFrom("fire", "flood", "vote", "cup", "the", ",", "港口", "😀"), {
    maxLength: 6,
  });
  const story = fc.record({ words: text, day: fc.option(fc.nat(40)) });
  await fc.assert(
    fc.asyncProperty(fc.array(story, { minLength: 1, maxLength: 30 }), async (rows) => {
      const stories = rows.map(({ words, day }) => ({
        text: words.join(" "),
        time: day === null ? undefined : onDay(day),
        votes: votesFor("joy"),
      }));
      const map = await storyMap(stories, { minSize: 1, threads: 1 });
      expect(map.events.flatMap(({ ids }) => ids).sort()).toEqual(idsOf(map.stories).sort());
      expect(new Set(idsOf(map.events)).size).toBe(map.events.length);
      for (const [one, other] of map.edges) expect(map.stories[one].event).toBe(map.stories[other].event);
      expect(map.stories.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
    }),
    { numRuns: 25, seed: 1 },
  );
});

test.each([
  [{ method: "linkage", threshold: 0.5 }, "are for --method network"],
  [{ quantile: 0.5, cohesion: 0.2 }, "are for --method linkage"],
  [{ cohesion: 1 }, "--cohesion must be between 0 and 1"],
  [{ days: 0 }, "--days must be above 0"],
  [{ method: "kmeans" }, "The methods are linkage, network"],
])("%o is refused", async (options, message) => {
  await expect(events(corpus, options as object)).rejects.toThrow(message);
});

test("the command needs no model, and writes CSV in which a title stays text", async () => {
  const path = scratchPath("stories.jsonl");
  const rows = [...ferry, ...tolls].map((story) => ({ ...story, title: `=${story.title}` }));
  writeFileSync(path, rows.map((story) => JSON.stringify(story)).join("\n"));
  const { stdout } = await moodcast(["events", path, "--format", "csv"]);
  expect(Papa.parse(stdout.trim(), { header: true }).data).toMatchObject([
    { size: "5", top: "sad", ids: idsOf(ferry).join(" "), title: `'=${FERRY[1]}` },
    { size: "4", top: "angry" },
  ]);
  expect((await moodcast(["events", path, "--threshold", "2"])).stdout).toContain("closer than 2.000");
  expect(await moodcast(["events"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Name files"),
  });
});
