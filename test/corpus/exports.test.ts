import { zipSync } from "fflate";
import { predict, streamDocuments } from "moodcast";
import { describe, expect, test } from "vitest";
import { KNOWN_EXPORTS } from "../../src/corpus/exports/known.js";
import { moodcast } from "../support/command.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { SAMPLES } from "./export-samples.js";
import { read, readAloud, refusal, workbook } from "./support.js";

const readJson = (value: unknown, options = {}) => read("a.json", JSON.stringify(value, null, 1), options);

describe("a platform's export", () => {
  test.each(SAMPLES)("%s in %s equals its clean JSON Lines", async (name, file, content, expected) => {
    const { documents, said } = await readAloud(file, content);
    expect(documents).toEqual(expected);
    expect(documents).toEqual(await read("a.jsonl", expected.map((row) => JSON.stringify(row)).join("\n")));
    expect(said).toContain(`recognised as ${name};`);
  });

  test("every known export has a sample", () => {
    expect(new Set(SAMPLES.map(([name]) => name))).toEqual(new Set(KNOWN_EXPORTS.map(({ name }) => name)));
  });

  test("with no count for each reaction, it is refused for training, with one that has them", async () => {
    const [, , table] = SAMPLES.find(([name]) => name === "Meta Business Suite") ?? [];
    const post = { id: "8_5", created_time: "2025-03-04T09:30:00+0000", message: "Rain" };
    const totals = JSON.stringify({
      data: [{ ...post, reactions: { data: [], summary: { total_count: 9 } } }],
    });
    for (const file of [scratchFile("a.csv", table ?? ""), scratchFile("a.json", totals)]) {
      expect(await moodcast(["train", file, "--fast", "--out", scratchPath("a.moodcast")])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/no count for each reaction\. Meta Content Library's export has them/),
      });
    }
  });

  test("a label that someone has added to it is learned", async () => {
    const rows = [{ id_str: "1", full_text: "Rain", retweet_count: 2, label: "sad" }];
    expect(await readJson(rows, { supervised: true })).toEqual([{ id: "1", text: "Rain", label: "sad" }]);
  });

  test("a post with no text gets a row with a reason", async () => {
    const documents = await read("a.jsonl", '{"text":"The mayor resigns after the flood"}\n{"id":"photo"}');
    expect((await predict(documents, { fast: true }))[1]).toMatchObject({
      id: "photo",
      top: null,
      reason: expect.any(String),
    });
  });
});

describe("other JSON", () => {
  const ROWS = [{ body: "Rain" }, { body: "Sun" }];
  const texts = async (value: unknown, options = {}) =>
    (await readJson(value, options)).map(({ text }) => text);

  test.each([
    { message: "ok", payload: { stories: ROWS } },
    { data: { edges: ROWS.map((node) => ({ node })) } },
    { hits: { hits: ROWS.map((_source) => ({ _source })) } },
    { a1: ROWS[0], a2: ROWS[1] },
  ])("the rows of %j are found", async (value) => {
    expect(await texts(value)).toEqual(["Rain", "Sun"]);
  });

  test("an object's keys are its rows' ids", async () => {
    const post = { content: "Rain", shares: 4, reactions: { likes: 80, sad: 3, wow: 1 } };
    expect(await readJson({ 2001: post })).toEqual([{ id: "2001", text: "Rain", votes: { sad: 3, wow: 1 } }]);
  });

  test("two lists of texts need --rows", async () => {
    const value = { drafts: [{ body: "Fog" }], live: ROWS };
    await expect(texts(value)).rejects.toMatchObject(refusal(/drafts, live\. Choose with --rows/));
    await expect(texts(value, { rows: "gone" })).rejects.toMatchObject(refusal(/Choose among drafts, live/));
    expect(await texts(value, { rows: "live" })).toEqual(["Rain", "Sun"]);
  });

  test("an option takes a path of any depth", async () => {
    const row = { a: { b: [{ words: "Rain", by: { n: "ines" } }] }, m: { sad: { n: 2 }, wow: { n: 1 } } };
    const options = { text: "a.b.0.words", author: "a.b.0.by.n", votes: ["m.sad.n", "m.wow.n"] };
    expect(await readJson([row], options)).toEqual([
      { id: "1", text: "Rain", author: "ines", votes: { sad: 2, wow: 1 } },
    ]);
  });

  test.each([
    {
      reactions: [
        { emoji: "😢", count: 3 },
        { emoji: "😮", count: 1 },
      ],
    },
    { reaction_emoji: ["😢", "😮"], reaction_counts: [3, 1] },
  ])("%j are votes", async (reactions) => {
    expect((await readJson([{ text: "Rain", ...reactions }]))[0].votes).toEqual({ "😢": 3, "😮": 1 });
  });

  test("markup and rich text are read as plain text, and a mention of a tag is left alone", async () => {
    const values = [
      "<p>Rain &amp; <b>hail</b></p>",
      ["Rain & ", { type: "bold", text: "hail" }],
      "Use <p> or a < b",
    ];
    expect(await texts(values.map((content) => ({ content })))).toEqual([
      "Rain & hail",
      "Rain & hail",
      values[2],
    ]);
  });

  test.each([
    { text: ["Rain", "Sun"], label: ["sad", "joy"] },
    { body: { 0: "Rain", 1: "Sun" }, label: { 0: "sad", 1: "joy" } },
  ])("the columns %j are not taken for one row", async (value) => {
    await expect(readJson(value)).rejects.toMatchObject(refusal(/a list for each column.*orient="records"/));
  });

  test("a fault inside an envelope is given its own line", async () => {
    await expect(read("a.json", '{"data":[\n{"text":"a"},\n{"text":"b",}\n]}')).rejects.toThrow(
      /line 3: not valid/,
    );
  });

  test("an envelope too long to hold gives its first rows before its end is read", async () => {
    const row = JSON.stringify({ body: "Rain ".repeat(2000) });
    const bytes = Buffer.from(`{"name":"x","posts":[${`${row},`.repeat(1000)}`);
    let count = 0;
    const readAll = async () => {
      for await (const batch of streamDocuments({ name: "a.json", bytes })) count += batch.length;
    };
    await expect(readAll()).rejects.toMatchObject(refusal(/never closed/));
    expect(count).toBe(1000);
  });
});

describe("tables", () => {
  test("durations, money and reach are never votes, nor are the unknown numbers beside them", async () => {
    const table = "text,Watch time (sec),Cost (USD),Reach,Taps,Swipes\nRain,30,1.5,900,4,7";
    expect(await read("a.csv", table)).toEqual([{ id: "1", text: "Rain" }]);
  });

  test("a story's other text is read where the first is empty, and that is said", async () => {
    const { documents, said } = await readAloud("a.csv", "message,description\nRain,Wet\n,Sun");
    expect(documents.map(({ text }) => text)).toEqual(["Rain", "Sun"]);
    expect(said).toContain("text from message, else description");
  });

  test("a cell that is named like a text does not make its row the header", async () => {
    await expect(read("a.csv", "id,page,sad\n1,Herald,4\n2,Post,0\n3,Post,1")).rejects.toMatchObject(
      refusal(/no column is named like a text.*\nThe columns are id, page, sad/),
    );
  });

  test("the people mentioned are not the author", async () => {
    expect(await read("a.csv", "正文,@用户\n看海,小丁")).toEqual([{ id: "1", text: "看海" }]);
  });

  test("a workbook's error cell is refused among the votes, as in CSV, and is empty elsewhere", async () => {
    const withError = (address: string) =>
      workbook(
        {
          One: [
            ["text", "author", "sad", "wow"],
            ["Rain", 7, 1, 2],
            ["Sun", 7, 3, 4],
          ],
        },
        (xml) =>
          xml.replace(
            new RegExp(`<c r="${address}">.*?</c>`),
            `<c r="${address}" t="e"><f>1/0</f><v>#DIV/0!</v></c>`,
          ),
      );
    const fault = refusal(/3: the votes for "sad" must be a count, but are "#DIV\/0!"/);
    await expect(read("a.xlsx", withError("C3"))).rejects.toMatchObject(fault);
    await expect(read("a.csv", "text,sad,wow\nRain,1,2\nSun,#DIV/0!,4")).rejects.toMatchObject(fault);
    expect((await read("a.xlsx", withError("B3")))[1]).toEqual({
      id: "2",
      text: "Sun",
      votes: { sad: 3, wow: 4 },
    });
  });

  test("a workbook's ISO date joins a time of day on the 1904 calendar", async () => {
    const sheet = [
      ["text", "date", "time"],
      ["Rain", 0, new Date("1904-01-01T10:30:00Z")],
    ];
    const book = workbook({ One: sheet }, (xml) =>
      xml.replace('<c r="B2"><v>0', '<c r="B2" t="d"><v>2025-03-04T00:00:00'),
    );
    expect((await read("a.xlsx", book))[0].time).toBe("2025-03-04T10:30:00");
  });
});

test("fastText's lines are labelled rows", async () => {
  const text =
    "__label__joy Otter pups born\n__label__anger __label__fear Fares rise\nFog at nine __label__calm";
  expect(await read("train.txt", text)).toEqual([
    { id: "1", text: "Otter pups born", label: "joy" },
    { id: "2", text: "Fares rise", labels: ["anger", "fear"] },
    { id: "3", text: "Fog at nine", label: "calm" },
  ]);
});

test.each([
  ["a.png", Buffer.from("\x89PNG\r\n\x1a\n", "latin1")],
  ["a.csv", Buffer.from("\x89PNG\r\n\x1a\n", "latin1")],
  ["upload", Uint8Array.from({ length: 999 }, (_, index) => (index * 151 + 77) % 256)],
  ["a.pptx", zipSync({ "ppt/presentation.xml": Buffer.from("<p/>") })],
  ["upload", zipSync({ "ppt/presentation.xml": Buffer.from("<p/>") })],
])("%s is not a table or text, in any encoding", async (name, bytes) => {
  for (const encoding of [undefined, "windows-1252"]) {
    await expect(read(name, bytes, { encoding })).rejects.toMatchObject(
      refusal(/this is not a table or text/),
    );
  }
});
