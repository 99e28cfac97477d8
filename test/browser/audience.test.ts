/** My audience and Report. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "moodcast";
import { expect, test } from "vitest";
import { csvLines } from "../../src/base/csv.js";
import { scratchPath } from "../support/files.js";
import {
  button,
  choose,
  download,
  expectAccessible,
  expectAddress,
  expectText,
  headline,
  open,
  page,
  pick,
  press,
  SOON,
  serve,
  textOf,
  textsOf,
  twoAudiences,
  visit,
} from "./support.js";

const HEADER = [
  "Post ID",
  "Page Name",
  "Post Created",
  "Message",
  "Likes",
  "Shares",
  "Love",
  "Wow",
  "Haha",
  "Sad",
  "Angry",
];
const STORIES = await twoAudiences();
const [EARLIER, LATER] = [STORIES.slice(0, -20), STORIES.slice(-20)];

function exportOf(stories) {
  const rows = stories.map(({ id, audience, time, title, text, votes: { love, wow, haha, sad, angry } }) => [
    ...[id, audience, time, `${title}. ${text}`, 500, 20, love, wow, haha, sad, Math.round(angry)],
  ]);
  return csvLines([HEADER, ...rows]);
}

const percent = (share: number) => `${Math.round(100 * share)}%`;

test("an unedited export leads to a report in four clicks, survives a restart, grows, and is downloaded and deleted", async () => {
  const folder = scratchPath("models");
  const first = await serve("--folder", folder);
  await open(first.url);
  await visit("My audience");
  await pick("Our pages.csv", exportOf(EARLIER));
  await expectText(".first-rows").toMatch(/Reaction\s+Angry[\s\S]*Not read\s+Likes/i);
  await expectAccessible();
  await press("Train");
  await expectText(".model").toContain("128 stories");
  const [{ verdict }] = (await first.get("/train")).body.models;
  expect(await textOf(".lead")).toBe(verdict.summary);
  expect(await textOf(".figures")).toContain(`Your model\t${percent(verdict.model.acc1)}`);
  expect(await textOf(".figures")).toContain(`The built-in\t${percent(verdict.builtIn.acc1)}`);
  expect(await textOf(".figures")).toContain(`Guessing the average\t${percent(verdict.guessing.acc1)}`);
  expect(await textOf(".contrast")).toContain(verdict.misses[0].title);
  await visit("See the report");
  await expectText(".mood").toContain("The mood is led by");

  first.child.kill("SIGTERM");
  await first.exited;
  const second = await serve("--folder", folder, "--port", new URL(first.url).port);
  await page.reload();
  await expectText(".mood").toContain("The mood is led by");

  await choose("Group by", "audience");
  await page.getByLabel("From").fill("2026-03-01");
  await page.getByLabel("From").fill("2026-04-01");
  await page.getByLabel("Until").fill("2026-04-30");
  await expectAddress().toContain("since=2026-04-01&until=2026-04-30");
  const report = (await second.get("/report?model=Our-pages&since=2026-04-01&until=2026-04-30&by=audience"))
    .body;
  expect(report.stories).toBe(EARLIER.filter(({ time }) => time.startsWith("2026-04")).length);
  await expectText(".mood .lead").toContain(`${report.stories} stories drew`);
  expect(await textOf(".mood table")).toContain(
    `angry\t${percent(report.emotions.angry)}\t${percent(report.previous.emotions.angry)}`,
  );
  expect((await textsOf(".groups bdi.entry-title")).sort()).toEqual(["Bugle", "Courier"]);
  const saved = await download("Download the report");
  expect(saved.name).toBe("Our-pages-2026-04-01-to-2026-04-30.html");
  expect(saved.text).toMatch(/^<!doctype html>[\s\S]*Bugle/);
  await page.locator(".report a.entry").first().click();
  await expectText(".scores").toContain("Agreement");

  await visit("My audience");
  await expectText(".lead").toBe(verdict.summary);
  await pick("next week.csv", exportOf(LATER), "Add a newer export");
  await press("Add to “Our-pages”");
  await expectText(".notice").toContain("gained 20 stories");
  await expectText(".model").toContain("148 stories");
  expect((await load((await download("Download")).path)).info.stories).toBe(148);
  expect((await load((await download("Download without its stories")).path)).info.stories).toBe(0);
  await press("Delete");
  await press("Delete for good");
  await expectText(".drop-target h2").toBe("Drop an export here");
  expect((await second.get("/train")).body.models).toEqual([]);
});

test("the example is one click away, and a cancelled or failed training leaves it as it was", async () => {
  const folder = scratchPath("models");
  const server = await serve("--folder", folder);
  await open(server.url);
  for (const view of ["Report", "Network", "Trends"]) {
    await visit(view);
    await expectText("h1").toBe(`${view} needs your own stories`);
    expect(await page.getByRole("link", { name: "Train on my export" }).getAttribute("href")).toBe(
      "#audience",
    );
  }
  await press("Try the example stories");
  await expectText(".readout").toContain("74 stories");
  const before = readFileSync(join(folder, "example.moodcast"));

  await visit("My audience");
  // The fault lies below the rows that the preview reads.
  const many = Array.from({ length: 100 }, (_, copy) =>
    STORIES.map((story) => ({ ...story, id: `${story.id}-${copy}` })),
  );
  await pick(
    "broken.csv",
    `${exportOf(many.slice(0, 8).flat())}last,Bugle,2026-07-01,Dam bursts,1,1,plenty,1,1,1,1\n`,
  );
  await page.getByLabel("The model’s name").fill("example");
  await press("Train, and replace “example”");
  await expectText("[role=alert]").toContain("plenty");

  await pick("large.csv", exportOf(many.flat()));
  await expectText(".card").toContain("large.csv · ");
  await page.getByLabel("The model’s name").fill("example");
  await press("Train, and replace “example”");
  await expectText(".progress h2").toBe("Training “example”");
  await page.reload();
  await expectText(".progress h2").toBe("Training “example”");
  expect((await server.post("/predict", { text: "Dam bursts", model: "example" })).status).toBe(200);
  await press("Cancel");
  await expectText("[role=alert]").toMatch(/cancelled/i);
  expect(readFileSync(join(folder, "example.moodcast")).equals(before)).toBe(true);
});

test("reactions and dates that a file leaves unclear are picked before training can start", async () => {
  await open(`${(await serve()).url}/#audience`);
  const rows = STORIES.slice(0, 12).map(({ title }, row) => [
    title,
    `0${1 + (row % 9)}/10/2024`,
    row,
    12 - row,
    3,
  ]);
  await pick("odd.csv", csvLines([["blurb", "date", "love", "angry", "wow"], ...rows]));
  await expectText("[role=alert]").toContain("no column is named like a text");
  expect(await button("Train").isDisabled()).toBe(true);
  await choose("Text", "blurb");
  await press("Month first");
  await page.getByRole("checkbox", { name: "wow" }).uncheck();
  await press("Train");
  await expectText(".model").toMatch(/12 stories · 10 Jan\s*–\s*10 Sept? 2024/);
  await visit("Try a headline");
  await headline("A").fill("flood");
  await expect.poll(async () => (await textsOf(".bars tbody th")).sort(), SOON).toEqual(["angry", "love"]);
});

test("a read-only server offers no training", async () => {
  await open(`${(await serve("--read-only")).url}/#audience`);
  await expectText("main").toContain("read-only");
  expect(await page.getByRole("button").count()).toBe(0);
  await visit("Report");
  await expectText("main").toContain("only whoever runs it");
  expect(await page.getByRole("button").count()).toBe(0);
});
