import { utimesSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { scratchFile } from "../support/files.js";
import type { Server } from "../support/server.js";
import {
  choose,
  download,
  expectText,
  open,
  page,
  pick,
  press,
  SOON,
  serve,
  textOf,
  textsOf,
} from "./support.js";

const ANGRY = "Third cancelled flight this week and I am furious";
const GLAD = "I love this team and what a great goal";

let server: Server;

beforeAll(async () => {
  server = await serve();
});

async function send(name: string, content?: string | Uint8Array) {
  await open(`${server.url}/#posts`);
  await pick(name, content);
}

const csv = (...rows: unknown[][]) => rows.map((row) => `${row.join(",")}\n`).join("");

test("takes a dropped file, and downloads the results", async () => {
  await open(`${server.url}/#posts`);
  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], "posts.csv"));
      return transfer;
    },
    csv(["author", "text"], ["ana", ANGRY]),
  );
  await page.locator(".drop-target").dispatchEvent("drop", { dataTransfer });
  const { name, text } = await download("Download CSV");
  expect(name).toBe("posts-analysed.csv");
  expect(text).toMatch(new RegExp(`ana,${ANGRY},\\w+,anger`));
});

test("every count equals its list, and the page and the report agree on the unread posts", async () => {
  const rows = [
    ["Ana", ANGRY],
    ["@ana", GLAD],
    ["ana", "https://example.org/a"],
    ["ana", "今天的比赛太开心了"],
    ["bo", "https://example.org/b"],
    ["bo", "https://example.org/c"],
    ["bo", GLAD],
    ["", ANGRY],
  ];
  await send("mixed.csv", csv(["author", "text"], ...rows));
  await expectText(".card .footnote").toContain("8 posts in mixed.csv, with no emotion read in 3");
  expect(await textsOf(".authors h3")).toEqual(["Ana", "bo"]);
  const counts = await page.locator(".heat button, .topic-line").all();
  expect(counts.length).toBeGreaterThan(8);
  for (const count of counts) {
    const [number] = /\d+/.exec(await count.innerText());
    await count.dispatchEvent("click");
    await expect.poll(() => page.locator(".post").count(), SOON).toBe(Number(number));
  }
  expect(await textsOf(".post")).toEqual([
    expect.stringMatching(/bo[\s\S]*unread/),
    expect.stringContaining("unread"),
  ]);
  expect((await download("Download the authors’ report")).text).toContain(
    "8 posts in all. The profiles count 4 posts by 2 authors, and leave out 3 posts in which no emotion was read and 1 post with no author.",
  );
});

test("asks whether the day or the month comes first, and then reads every date", async () => {
  await send("dates.csv", csv(["time", "text"], ["01/03/2024", ANGRY], ["04/04/2024", GLAD]));
  await expectText("[role=alert]").toMatch(/^Which comes first/);
  expect(await textOf("main")).not.toContain("--");
  await press("Day first");
  expect((await download("Download CSV")).text).toMatch(/2024-03-01[\s\S]*2024-04-04/);
});

test.each([
  ["photo.png", Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489", "hex")],
  [
    "talk.pptx",
    zipSync({ "[Content_Types].xml": strToU8("<Types/>"), "ppt/presentation.xml": strToU8("<p/>") }),
  ],
])("%s is called what it is not", async (name, bytes) => {
  await send(name, bytes);
  await expectText("[role=alert]").toContain("this is not a table or text");
  expect(await page.locator("select:visible").count()).toBe(0);
});

test("asks for the file again once it has changed on the disk", async () => {
  const path = scratchFile("week.csv", 'author,text\nana,"never closed\nbo,b\n');
  const rewrite = (text: string, year: number) => {
    writeFileSync(path, csv(["author", "text"], ["ana", text]));
    utimesSync(path, new Date(year, 1), new Date(year, 1));
  };
  await send(path);
  await expectText("[role=alert]").toContain("not closed");
  for (const [text, year, action] of [
    [ANGRY, 2020, "Try again"],
    [GLAD, 2021, "Download CSV"],
  ] as const) {
    rewrite(text, year);
    await press(action);
    await expectText("[role=alert]").toContain("week.csv has changed");
    await pick(path, undefined, "Choose the file again");
    await expectText(".post").toContain(text);
  }
});

test("unclear columns, a title and a missing header are picked from a preview", async () => {
  await send("unclear.csv", csv([GLAD, "Cup final", "ana"], [ANGRY, "Airport", "bo"]));
  await expectText(".first-rows").toContain(ANGRY);
  expect(await textOf("main")).not.toContain("--");
  await page.getByLabel("The first row is data").check();
  await expectText(".first-rows tbody").toContain(GLAD);
  await choose("Text", "column 1");
  await choose("Title", "column 2");
  await choose("Author", "column 3");
  await expect
    .poll(() => textsOf(".post p"), SOON)
    .toEqual([`ana\nCup final\n${GLAD}`, `bo\nAirport\n${ANGRY}`]);
});

test.each(["1900", "1904"])(
  "a LibreOffice workbook with %s dates has its sheet picked, and its times read",
  async (system) => {
    await send(`test/fixtures/workbooks/libreoffice-${system}.xlsx`);
    await expectText("[role=alert]").toContain("several sheets");
    await choose("Sheet", "May");
    await expectText(".post").toContain("ferry");
    expect((await download("Download CSV")).text).toMatch(
      /2024-05-01T10:30:00,ana,[\s\S]*2024-05-02T23:59:00,bo,/,
    );
  },
);

test("a file in another encoding is read once that is picked", async () => {
  await send("old.csv", Buffer.from("text\nThe café was lovely and I am so happy\n", "latin1"));
  await expectText("[role=alert]").toContain("not UTF-8");
  await choose("Encoding", "windows-1252");
  await expectText(".post").toContain("café");
});

test("a long post can be read whole, and any of many authors and posts can be found", async () => {
  const long = `${`${GLAD} `.repeat(20)}until the very end`;
  const rows = range(500).map((row) => [`fan${row >> 1}`, GLAD]);
  await send("many.csv", csv(["author", "text"], ...rows, ["Zoë", long]));
  await expectText(".authors h2").toBe("251 authors");
  await page.getByLabel("Search the authors").fill("zoe");
  await expect.poll(() => textsOf(".authors h3"), SOON).toEqual(["Zoë"]);
  await page.getByLabel("Search the posts").fill("VERY END");
  await expectText(".post-list h2").toBe("1 post");
  await press("Read it all");
  await expectText(".post-text").toBe(long);
});
