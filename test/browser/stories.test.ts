/** Network and Trends. */
import { beforeAll, describe, expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { THEMES } from "../support/corpora.js";
import type { Server } from "../support/server.js";
import {
  choose,
  download,
  expectAddress,
  expectFocus,
  expectText,
  open,
  PHONE,
  page,
  press,
  SOON,
  saveModel,
  serve,
  textOf,
  textsOf,
  visit,
} from "./support.js";

const random = new Random(3);
const titleOf = (words: string[]) =>
  random
    .shuffle([...words])
    .slice(0, 7)
    .join(" ");
const may = (day: number) => `2024-05-${String(day).padStart(2, "0")}`;

/** One event of 120 stories, 24 a day from 10 May, with dates alone. Readers turn from sad to angry on the 13th. */
const FUNERAL = range(120).map((row) => ({
  id: `f${row}`,
  time: may(10 + (row % 5)),
  text: `harbour ${titleOf(THEMES.sad)} no${row}`,
  votes: row % 5 < 3 ? { happy: 0, sad: 10, angry: 0 } : { happy: 0, sad: 0, angry: 90 },
}));
const lateOn = (day: number) => `${may(day)}T23:30:00Z`;
const storiesOf = (name: string, words: string[], count: number, time: (row: number) => string | undefined) =>
  range(count).map((row) => ({
    id: `${name}${row}`,
    time: time(row),
    text: `${name} ${titleOf(words)}`,
    votes: { happy: 8, sad: 1, angry: 1 },
  }));
const ODD_TITLES = [
  "Mayor's long speech",
  "Mayor’s new car",
  "Zoë sings tonight",
  "ZOE on tour",
  "新浪 微 博 热议",
  "微博用户增长",
];
const STORIES = [
  ...FUNERAL,
  ...storiesOf("wedding", THEMES.happy, 12, (row) => lateOn(8 + (row % 3))),
  ...storiesOf("trial", THEMES.angry, 11, (row) => lateOn(14 + (row % 5))),
  ...ODD_TITLES.map((text, row) => ({ id: `odd${row}`, text, votes: { happy: 1, sad: 1, angry: 2 } })),
];

let server: Server;

beforeAll(async () => {
  const thrice = ["a", "b", "c"].flatMap((copy) =>
    STORIES.slice(120, 143).map((story) => ({ ...story, id: story.id + copy })),
  );
  const models = { town: STORIES, growing: STORIES, thrice };
  const flags = [];
  for (const [name, stories] of Object.entries(models))
    flags.push("--model", await saveModel(name, stories, { method: "network" }));
  server = await serve(...flags);
});

const slider = (name: string | RegExp) => page.getByRole("slider", { name });
const entry = (words: string) => page.locator(".sidebar .entry", { hasText: words }).first();
const markerAt = () => page.locator(".marker").boundingBox();
const picture = () =>
  page
    .locator(".stage canvas")
    .last()
    .evaluate((canvas) => canvas.toDataURL());

describe("Network", () => {
  test("the Time slider takes whole days, and an open event follows it", async () => {
    await open(`${server.url}/#network`);
    await expectText(".sidebar h2").toContain("149 stories");
    for (const _ of range(2)) await slider("From").press("ArrowRight");
    for (const _ of range(4)) await slider("Until").press("ArrowLeft");
    await expectText(".slider legend").toMatch(/10\s*–\s*14 May 2024/);
    // All of the harbour's, four of the wedding's on the 10th, and three of the trial's late on the 14th.
    await expectText(".sidebar h2").toContain("127 stories");
    await entry("harbour").click();
    await expectText(".sidebar .entry-facts").toMatch(/^120 stories/);
    for (const _ of range(3)) await slider("From").press("ArrowRight");
    await expectText(".sidebar .entry-facts").toMatch(/^48 of 120 stories · 13\s*–\s*14 May/);
    expect(await textOf(".sidebar .bars tr")).toMatch(/angry\s+100%/);
    expect(await textOf(".more")).toContain("18 left");
  });

  test("a click on the Time rail moves the nearer handle", async () => {
    await open(`${server.url}/#network`);
    const rail = page.locator("fieldset .rail");
    const { width } = await rail.boundingBox();
    await rail.click({ position: { x: 0.3 * width, y: 16 } });
    await rail.click({ position: { x: 0.8 * width, y: 16 } });
    await expectAddress().toContain(`since=${may(11)}&until=${may(16)}`);
  });

  test("a bookmark opens the same event after stories are added, and under other settings", async () => {
    await open(`${server.url}/#network?model=growing`);
    await entry("trial").click();
    await expectText(".sidebar .entry-facts").toMatch(/^11 stories/);
    const documents = storiesOf(
      "storm",
      "wind gale rain flood roof tree power cut thunder hail".split(" "),
      15,
      () => lateOn(12),
    );
    expect((await server.post("/documents", { model: "growing", documents })).status).toBe(200);
    await page.reload();
    await expectText(".sidebar .entry-facts").toMatch(/^11 stories/);
    expect(await textOf(".sidebar h2")).toContain("trial");
    await page.getByRole("radio", { name: "Distance" }).check();
    await slider(/threshold/).press("End");
    await expectAddress().toContain("threshold=");
    await page.reload();
    await expectText(".sidebar h2").toContain("trial");
    expect(await textOf(".scores")).toContain("Agreement");
  });

  test("the address holds the model, settings, period and search, and the page says what is missing", async () => {
    await open(`${server.url}/#network`);
    await choose("Model", "growing");
    await page.getByRole("radio", { name: "Event", exact: true }).check();
    await slider(/Cohesion/).press("ArrowRight");
    await slider("From").press("ArrowRight");
    await page.getByRole("searchbox").fill("wedding");
    await expectAddress().toMatch(/(?=.*cohesion=)(?=.*search=wedding)/);
    const view = () =>
      Promise.all([textOf(".toolbar"), textOf(".sidebar h2"), page.getByLabel("Model").inputValue()]);
    const before = await view();
    await page.reload();
    expect(await view()).toEqual(before);
    expect(await page.getByRole("radio", { name: "Event", exact: true }).isChecked()).toBe(true);

    for (const [address, message] of [
      ["story=nowhere", "no story “nowhere”"],
      ["event=7", "event that this address names is not there"],
      ["model=lost", "no model “lost”"],
    ]) {
      await page.goto(`${server.url}/#network?${address}`);
      await expectText("main").toContain(message);
    }
  });

  test("search looks past quotes, accents and spaces, and brings what it finds into view", async () => {
    await open(`${server.url}/#network?story=f0`);
    await expectText(".marker").toContain("no0");
    for (const [query, found] of [
      ["mayor’s", ODD_TITLES.slice(0, 2)],
      ["zoe", ODD_TITLES.slice(2, 4)],
      ["微博", ODD_TITLES.slice(4)],
    ] as const) {
      await page.getByRole("searchbox").fill(query);
      await expect
        .poll(async () => (await textsOf(".sidebar .entry-title")).sort(), SOON)
        .toEqual([...found].sort());
    }
    // A single story is framed in the middle, where a click then opens it.
    await page.getByRole("searchbox").fill("sings");
    const { width, height } = await page.locator(".stage").boundingBox();
    await expect
      .poll(async () => {
        await page.locator(".stage").hover({ position: { x: width / 2, y: height / 2 + Math.random() } });
        return textsOf(".marker");
      }, SOON)
      .toEqual(["Zoë sings tonight"]);
    await page.locator(".stage").click();
    await expectText(".sidebar h2").toBe("Zoë sings tonight");
  });

  test.each([
    ["the page's link", {}, () => visit("← Back to the event")],
    ["the Back button, on a phone", PHONE, () => page.goBack()],
  ])("from story 101 of an event, %s leads to the same place", async (_, options, goBack) => {
    await open(`${server.url}/#network`, options);
    await entry("harbour").click();
    for (const _ of range(3)) await press(/^Show more/);
    const link = page.locator(".sidebar .entry").nth(100);
    await link.focus();
    const [title, { y }] = [await link.locator(".entry-title").innerText(), await link.boundingBox()];
    await page.keyboard.press("Enter");
    await expectFocus().toBe(title);
    await goBack();
    await expectFocus().toContain(`${title}\n`);
    expect(Math.abs((await link.boundingBox()).y - y)).toBeLessThan(2);
  });

  test("a held arrow key pans further than one press, and the keys zoom and recolour", async () => {
    await open(`${server.url}/#network?story=odd0`, { reducedMotion: "no-preference" });
    const stage = page.getByRole("application");
    const { x: left, width } = await stage.boundingBox();
    const offset = async () => Math.round((await markerAt()).x + 12 - left - width / 2);
    await expect.poll(async () => Math.abs(await offset()) <= 1, SOON).toBe(true);
    // All within one frame, in which a glide would not have begun.
    await stage.evaluate((map) => {
      for (let press = 0; press < 8; press++) {
        map.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", repeat: true }));
      }
    });
    await expect.poll(async () => Math.abs((await offset()) - 240) <= 1, SOON).toBe(true);
    for (const [control, key] of [
      [stage, "0"],
      [page.getByRole("radio", { name: "Emotion" }), "ArrowRight"],
    ] as const) {
      const before = await picture();
      await control.press(key);
      await expect.poll(async () => (await picture()) === before, SOON).toBe(false);
    }
  });

  test("stories stored three times still get a threshold that joins different ones", async () => {
    await open(`${server.url}/#network?model=thrice&method=network`);
    expect(Number(await textOf("label.slider b"))).toBeGreaterThan(0.01);
    expect(Number.parseInt(await textOf(".sidebar .entry-facts"), 10)).toBeGreaterThan(3);
  });
});

describe("Trends", () => {
  test("counts the stories without a time of what it shows, and not of the whole model", async () => {
    await open(`${server.url}/#trends`);
    await expectText(".card .footnote").toContain("leave out 6 stories");
    await page.locator("button.event-row", { hasText: "harbour" }).click();
    await expectText(".readout").toContain("120 stories");
    expect(await textOf(".card .footnote")).not.toContain("leave out");
  });

  test("picks a period, weighs by reactions, writes CSV, and keeps its choices in the address", async () => {
    await open(`${server.url}/#trends`);
    await page.getByLabel("From").fill(may(11));
    await page.getByLabel("Until").fill(may(13));
    await expectText(".readout").toMatch(/72 stories[\s\S]*sad 67%/);
    await page.getByRole("radio", { name: "Reactions" }).check();
    await choose("A column", "week");
    await choose("Order", "angry");
    await expectAddress().toContain("order=angry");
    await page.reload();
    // 480 sad reactions against 2,160 angry ones.
    await expectText(".readout").toMatch(/2,640 reactions[\s\S]*sad 18%/);
    expect(await textOf(".event-row .leader")).toBe("angry 82%");
    await page.getByRole("slider").press("End");
    await expectText(".readout").toMatch(/^13 May 2024 24 stories/);
    const { name, text } = await download("Download CSV");
    expect(name).toBe("town-by-week.csv");
    expect(text.trim().split("\n")).toEqual([
      "since,until,stories,reactions,sad,happy,angry",
      "2024-05-11,2024-05-12,48,480,1,0,0",
      "2024-05-13,2024-05-13,24,2160,0,0,1",
    ]);
  });
});
