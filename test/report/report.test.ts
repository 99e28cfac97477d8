import { readFileSync, writeFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { report, reportPage, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { csvLines } from "../../src/base/csv.js";
import { mean, sum } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { storiesOf } from "../../src/network/stories.js";
import { changesOf } from "../../src/report/mood.js";
import { TokenTableBuilder } from "../../src/text/token-table.js";
import { moodcast } from "../support/command.js";
import { scratchPath } from "../support/files.js";
import { coverage, FERRY, LABELS, onDay, votesFor } from "../support/newsroom.js";
import { threeWeeks, WEEK } from "../support/weeks.js";

const fast = { fast: true };
const made = await report(threeWeeks, { ...fast, by: "audience" });

describe("a week's report", () => {
  test("covers the last seven days, against the seven before", () => {
    const shareOf = ({ votes }: (typeof WEEK)[number]) => votes.angry / sum(Object.values(votes));
    expect(made).toMatchObject({
      since: "2025-03-15",
      until: "2025-03-21",
      stories: WEEK.length,
      previous: { since: "2025-03-08", until: "2025-03-14", stories: 70 },
    });
    expect(made.emotions.angry).toBeCloseTo(mean(WEEK.map(shareOf)), 12);
    expect(made.weighted?.angry).toBeCloseTo(sum(WEEK.map(({ votes }) => votes.angry)) / made.reactions, 12);
    expect(made.days.map(({ stories }) => stories).slice(0, 7)).toEqual(new Array(7).fill(10));
  });

  test("finds the rise in anger, and the event behind it", () => {
    expect(made.changes.emotions?.angry).toMatchObject({
      significant: true,
      change: expect.closeTo(made.emotions.angry - (made.previous.emotions?.angry as number), 12),
    });
    const [tolls] = made.events;
    expect(tolls.ids.toSorted()).toEqual(WEEK.flatMap(({ id }) => (id.startsWith("tolls") ? id : [])).sort());
    expect(made.drivers.angry.events[0].id).toBe(tolls.id);
    expect(made.drivers.angry.change.events[0]).toMatchObject({ id: tolls.id, stories: tolls.size });
    expect(sum(made.sections.map(({ stories }) => stories))).toBe(WEEK.length);
  });

  test("is surprised by the funeral that readers laughed at, and hardly by one with a single vote", () => {
    expect(made.forecaster).toContain("140 stories before 2025-03-15");
    expect(made.surprises.filter(({ id }) => id.startsWith("tolls")).length).toBe(2);
    const gaps = new Map(made.surprises.map(({ id, gap }) => [id, Math.abs(gap)]));
    expect([...gaps.values()]).toEqual([...gaps.values()].sort((a, b) => b - a));
    expect(gaps.get("odd")).toBeGreaterThan(0.4);
    expect(gaps.get("lone") ?? 0).toBeLessThan(0.2);
    expect(made.surprises.find(({ id }) => id === "odd")).toMatchObject({
      group: "Herald",
      votes: { joy: 900 },
    });
  });

  test("gives each group, and the event that they took differently", () => {
    expect(made.groups.map(({ name }) => name).sort()).toEqual(["Courier", "Herald"]);
    expect(sum(made.groups.map(({ stories }) => stories))).toBe(WEEK.length);
    const ferry = made.events.find(({ ids }) => ids.includes("ferry-0"));
    expect(made.disagreements).toMatchObject([{ event: ferry?.id, gap: expect.closeTo(0.7, 9) }]);
  });

  test("is a page in which text stays text, and only web addresses are links", async () => {
    const { document } = parseHTML(await reportPage(made));
    expect(document.querySelector("h1")?.textContent).toBe("Readers' mood, 15 to 21 March 2025");
    expect(document.querySelectorAll("script, img").length).toBe(0);
    expect(document.body.textContent).toContain("<script>funeral</script>");
    const links = Array.from(document.querySelectorAll("a"), (link) => link.getAttribute("href"));
    expect(links.length).toBeGreaterThan(0);
    expect(links.filter((link) => !link?.startsWith("https://example.org/"))).toEqual([]);
    expect(document.querySelectorAll("svg").length).toBeGreaterThan(0);
  });
});

test("both days count whole, whatever comes later", async () => {
  const edges = ["2025-03-09T23:59:59Z", "2025-03-10", "2025-03-11T23:59:59Z", "2025-03-12T00:00:00Z"];
  const stories = edges.map((time) => ({ time, text: "A quiet day", votes: votesFor("joy") }));
  const short = await report(stories, { ...fast, since: "2025-03-10", until: "2025-03-11" });
  expect(short).toMatchObject({ stories: 2, previous: { since: "2025-03-08", stories: 1 }, surprises: [] });
  expect(short.changes.emotions?.joy.significant).toBe(false);
});

test("a model that has seen the period does not forecast it, and one that has not does", async () => {
  const [stale, knowing] = [await train(threeWeeks.slice(0, 100), fast), await train(threeWeeks, fast)];
  expect((await report(WEEK, { ...fast, model: stale })).forecaster).toContain("the given model");
  const again = await report(WEEK, { ...fast, model: knowing });
  expect(again.notes).toContainEqual(expect.stringContaining("had learned from the period"));
  const [odd, oddBefore] = [again, made].map(({ surprises }) => surprises.find(({ id }) => id === "odd"));
  expect(odd?.forecast).toEqual(oddBefore?.forecast ?? {});
  expect(again).toMatchObject({ previous: { stories: 0, emotions: null }, changes: { emotions: null } });

  const stored = await report(knowing, { ...fast, by: "audience" });
  expect(stored).toMatchObject({ stories: made.stories, forecaster: made.forecaster });
  expect((await knowing.events()).events.map(({ id }) => id)).toContain(stored.events[0].id);
});

test("forecasts make the mood only where most stories have no votes", async () => {
  const bare = coverage("ferry", 3, "sad", FERRY).map(({ votes, ...story }) => story);
  const forecast = await report(bare, fast);
  expect(forecast).toMatchObject({
    stories: 5,
    voted: 0,
    forecasts: 5,
    weighted: null,
    events: [{ top: "sad" }],
  });
  expect(await reportPage(forecast)).toContain("Forecasts stand in for the votes of 5 stories");

  const extra = { time: onDay(20), text: "A funeral and grief" };
  const mixed = await report([...threeWeeks, extra, { text: "No time" }], fast);
  expect(mixed).toMatchObject({ stories: made.stories + 1, forecasts: 0, emotions: made.emotions });
  expect(mixed.notes.join(" ")).toMatch(/1 story with no time.*1 story with no votes/);
});

test("chance passes for a change in about one report in twenty, even with viral stories", () => {
  const random = new Random(1);
  const [current, previous] = [
    [...new Array(60).keys()],
    [...new Array(40).keys()].map((story) => story + 60),
  ];
  const empty = storiesOf([], new Float64Array(0), new TokenTableBuilder().build());
  const trials = Array.from({ length: 400 }, () => {
    const votes = Float64Array.from(
      current.concat(previous).flatMap(() => {
        const reach = Math.exp(1.5 * random.normal());
        return LABELS.map(() => reach * Math.exp(random.normal()));
      }),
    );
    return changesOf({ stories: { ...empty, votes }, labels: LABELS }, current, previous);
  });
  for (const kind of ["emotions", "weighted"] as const) {
    const alarms = mean(
      trials.map((changes) =>
        Number(Object.values(changes[kind] ?? {}).some(({ significant }) => significant)),
      ),
    );
    expect(alarms).toBeGreaterThan(0.015);
    expect(alarms).toBeLessThan(0.08);
  }
});

test.each([
  [{ since: "2026-01-01" }, /no stories from 2026-01-01.*from 2025-03-01 to 2025-03-21/],
  [{ since: "2025-02-30" }, /--since must be a day/],
  [{ until: "last week" }, /--until must be a day/],
  [{ since: "2025-03-09", until: "2025-03-02" }, /is after --until/],
  [{ by: "desk" }, /no "desk" to group by. Choose audience/],
])("%o is refused", async (options, message) => {
  await expect(report(threeWeeks, options)).rejects.toThrow(message);
});

test("the command groups an export by any column, writes the page and prints a summary", async () => {
  const [path, out] = [scratchPath("export.csv"), scratchPath("week.html")];
  const rows = threeWeeks.map(({ id, time, title, audience, votes }) => [
    id,
    time,
    title,
    `${audience} desk`,
    ...LABELS.map((label) => votes[label]),
  ]);
  writeFileSync(path, csvLines([["id", "published", "headline", "Team", ...LABELS], ...rows]));
  const [run, timeless] = await Promise.all([
    moodcast(["report", path, "--fast", "--by", "Team", "--out", out]),
    moodcast(["report", path, "--time", "none"]),
  ]);
  expect(run.stdout).toMatch(/angry\srose \d+\.\d points[\s\S]*By Team\n {2}(Herald|Courier) desk/);
  expect(readFileSync(out, "utf8")).toContain("Courier desk");
  expect(timeless).toMatchObject({ code: 2, stderr: expect.stringContaining("No story has a time") });
});
