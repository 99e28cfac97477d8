import { beforeAll, expect, test } from "vitest";
import { labelledCorpus } from "../support/corpora.js";
import type { Server } from "../support/server.js";
import {
  button,
  choose,
  expectAddress,
  expectFocus,
  expectText,
  headline,
  hold,
  open,
  page,
  press,
  SOON,
  saveModel,
  serve,
  textOf,
  textsOf,
  twoAudiences,
  visit,
} from "./support.js";

const SAD = "Two people die in the flood";
const ANGRY = "Regulator ignored warnings about toxic drinking water";
const LOVED = "Firefighters rescue a dog";

let server: Server;

beforeAll(async () => {
  const themes = await saveModel("themes", labelledCorpus(30), { method: "prior" });
  server = await serve("--model", await saveModel("papers", await twoAudiences()), "--topic-model", themes);
});

async function write(...headlines: string[]) {
  await open(`${server.url}/#draft`);
  for (const [place, text] of headlines.entries()) {
    if (place > 0) await page.keyboard.press("Enter");
    await headline("ABC"[place]).fill(text);
  }
  await expect
    .poll(async () => (await textsOf(".glance")).every((text) => text.includes("%")), SOON)
    .toBe(true);
}

const written = () =>
  page.locator(".headlines textarea").evaluateAll((fields) => fields.map(({ value }) => value));
const percent = (share: number) => Math.round(100 * share);

test("shows the server's forecast, interval and confidence, and marks the words in the headline", async () => {
  await write(SAD, ANGRY);
  const [forecast] = (await server.post("/predict", { texts: [{ title: ANGRY, text: "" }], explain: true }))
    .body.results;
  const [low, high] = forecast.intervals.angry.map(percent);
  expect(await textOf(".verdict")).toBe(`angry ${percent(forecast.emotions.angry)}%`);
  expect(await textOf(".bars tbody tr")).toContain(`${low}–${high}%`);
  expect(await textOf(".confidence")).toMatch(
    forecast.confidence < 0.5 ? /^Too close/ : /likely.*: angry leads/i,
  );
  expect(await textOf(".forecast .eyebrow")).toContain("English");
  expect(await textsOf(".shown mark")).toContain(forecast.evidence.words.angry[0].word);
  expect(await textOf(".shown .marks")).toBe(ANGRY);
  expect(await textOf(".difference")).toMatch(/^Really differs from A: .*more angry/);
  await headline("B").fill(`${SAD}.`);
  await expectText(".difference").toBe("No real difference from A.");
});

test("leads to the stories like it, and is still there on the way back", async () => {
  await write(ANGRY);
  await visit(/^Regulator ignored/);
  await expectText(".sidebar h2").toContain("Regulator ignored");
  await page.goBack();
  await expect.poll(written, SOON).toEqual([ANGRY]);
});

test("a slow forecast leaves no old number at full strength, nor under another headline", async () => {
  await write(SAD, ANGRY, LOVED);
  const [, angry] = await textsOf(".glance");
  const release = await hold("**/predict?*");
  await headline("C").fill("Funeral for the flood's victims");
  await expectText(".forecast").toContain("Out of date");
  await expect
    .poll(() => page.locator(".findings").evaluate((part) => getComputedStyle(part).opacity), SOON)
    .toBe("0.35");
  await press("Remove headline A");
  expect(await textsOf(".glance")).toEqual([angry, "Reading…"]);
  await headline("A").fill("");
  expect(await textsOf(".glance")).toEqual(["", "Reading…"]);
  release();
  await expectText(".shown .glance").toMatch(/^sad/);
  expect(await textOf(".forecast .eyebrow")).toMatch(/^Headline B/i);
});

test("the draft outlives a reload, and a double click removes one headline, which Undo brings back", async () => {
  await write(SAD, "Dam bursts", LOVED);
  await page.getByLabel(/^Story/).fill("The river rose overnight.");
  await page.reload();
  await expect.poll(written, SOON).toEqual([SAD, "Dam bursts", LOVED]);
  expect(await page.getByLabel(/^Story/).inputValue()).toBe("The river rose overnight.");
  await button("Remove headline A").dblclick();
  expect(await written()).toEqual(["Dam bursts", LOVED]);
  await press("Undo");
  expect(await written()).toEqual([SAD, "Dam bursts", LOVED]);
  await expectFocus().toBe("textarea");
});

test("offers only models of readers, and keeps the choice in the address", async () => {
  await write(SAD);
  const offered = await page.locator(".model-choice option").allTextContents();
  expect(offered.filter((name) => !name.startsWith("reactions-"))).toEqual(["papers"]);
  await choose("Model", "reactions-zh");
  await headline("A").fill("洪水造成四十人死亡");
  await page.reload();
  await expectText(".forecast .eyebrow").toContain("Chinese · reactions-zh");
});

test("sets audiences side by side, and keeps them in the address", async () => {
  await write(SAD);
  const texts = ["Courier", "Bugle"].map((audience) => ({ title: SAD, text: "", audience }));
  const [courier, bugle] = (await server.post("/predict", { texts })).body.results.map(
    ({ emotions }) => emotions.angry,
  );
  expect(bugle).toBeGreaterThan(courier);
  await expectText(".audiences tr:has-text('Bugle')").toContain(`${percent(bugle)}%`);
  await expectText(".audiences tr:has-text('Courier')").toContain(`${percent(courier)}%`);
  await press("Remove Courier");
  await expectAddress().toMatch(/\?audience=Bugle$/);
  await page.goto(`${page.url()}&audience=Gazette`);
  await expectText(".audiences .notice").toContain("no audience “Gazette”");
  expect(await textsOf(".audiences tbody th")).toEqual(["Bugle"]);
});

test("names Arabic, and lays it out from the right", async () => {
  await open(`${server.url}/#draft`);
  await headline("A").fill("الفيضانات تشرد مئات العائلات في المدينة");
  await expectText(".forecast .eyebrow").toContain("Arabic");
  const directions = await page
    .locator(".headlines .marked-field > *")
    .evaluateAll((parts) => parts.map((part) => getComputedStyle(part).direction));
  expect(directions).toEqual(["rtl", "rtl"]);
});

test("says why it has no forecast, and recovers when the server is back", async () => {
  await open(`${server.url}/#draft`);
  await page.route("**/predict?*", (route) => route.abort(), { times: 1 });
  await headline("A").fill("zxqv");
  await expectText("[role=alert]").toContain("does not answer");
  await press("Try again");
  await expectText(".verdict").toBe("No forecast");
});
