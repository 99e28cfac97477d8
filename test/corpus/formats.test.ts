import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readCorpus, readLexicon, streamDocuments } from "moodcast";
import { describe, expect, test } from "vitest";
import { jsonlFile, scratchFile, scratchPath } from "../support/files.js";
import { read, readAloud, refusal, workbook } from "./support.js";

const STORIES = [
  { id: "a", text: 'Dam bursts, "nobody warned us"', votes: { sad: 3, angry: 9 } },
  { id: "b", text: "小狗回家了", votes: { sad: 1, angry: 0 } },
];
const JSONL = STORIES.map((story) => JSON.stringify(story)).join("\n");
const CSV = 'id,text,sad,angry\na,"Dam bursts, ""nobody warned us""",3,9\nb,小狗回家了,1,0\n';
const CELLS = [
  ["id", "text", "sad", "angry"],
  ...STORIES.map(({ id, text, votes }) => [id, text, votes.sad, votes.angry]),
];

describe.each([
  ["rows.jsonl", JSONL],
  ["list.json", JSON.stringify(STORIES)],
  ["indented.json", JSON.stringify(STORIES, null, 2)],
  ["lines.json", JSONL],
  ["objects.json", STORIES.map((story) => JSON.stringify(story, null, 2)).join("\n")],
  ["wrapped.json", JSON.stringify({ title: "An export", description: "May", data: STORIES })],
  ["rows.csv", CSV],
  ["rows.tsv", CELLS.map((row) => row.join("\t")).join("\n")],
  ["book.xlsx", workbook({ Posts: CELLS })],
])("%s", (name, content) => {
  test("is read from a file, gzipped, and with no extension", async () => {
    expect(await readCorpus(scratchFile(name, content))).toEqual(STORIES);
    expect(await readCorpus(scratchFile(`${name}.gz`.toUpperCase(), gzipSync(content)))).toEqual(STORIES);
    expect(await read("upload", content)).toEqual(STORIES);
  });

  test("is refused when its gzip is cut short", async () => {
    const cut = gzipSync(content).subarray(0, -12);
    await expect(read(`${name}.gz`, cut)).rejects.toMatchObject(refusal(/damaged or cut short/));
  });
});

describe("plain text", () => {
  test.each([
    "[Video] Storm hits coast\n{sic} he said",
    "Sad, story\nAnd, another",
    "One\nTwo\nLove, time, money\nRed, green, blue",
    "Title\nNext line",
    '<doc id="1">\n"Quoted" words',
  ])("keeps every line of %j as a text", async (content) => {
    expect((await read("upload", content)).map(({ text }) => text)).toEqual(content.split("\n"));
  });

  test("skips blank lines, whatever the line ends", async () => {
    expect(await read("a.txt", "\ufeffone\r\n\r\n  \ntwo\rthree")).toEqual([
      { id: "1", text: "one" },
      { id: "2", text: "two" },
      { id: "3", text: "three" },
    ]);
  });

  test("is not what columns without a header are read as", async () => {
    await expect(read("a.txt", "1\tRain\n2\tSun\n3\tSnow")).rejects.toMatchObject(refusal(/no header/));
    await expect(read("upload", "id,blurb,date\n1,Rain,2024-01-01")).rejects.toMatchObject(refusal(/--text/));
  });
});

test.each([
  ["a.jsonl", '{"text":""}\n\n{"text":null}\n{"text":"x"}'],
  ["a.json", '["", "", "x"]'],
  ["a.csv", 'text\n""\n\n""\nx'],
  ["a.csv", "id,text\n1,\n,\n2,\n3,x"],
])("an empty text is still a row in %s", async (name, content) => {
  expect((await read(name, content)).map(({ id, text }) => id + text)).toEqual(["1", "2", "3x"]);
});

test.each([
  ["a.jsonl", '{"id":1750000000000000001,"text":"a"}\n{"id": 1750000000000000002,"text":"b"}'],
  ["a.json", '[{"id":1750000000000000001,"text":"a"},{"id":\n1750000000000000002,"text":"b"}]'],
  ["a.csv", "id,text\n1750000000000000001,a\n1750000000000000002,b"],
  [
    "a.xlsx",
    workbook({
      S: [
        ["id", "text"],
        [1750000000000000001n, "a"],
        [1750000000000000002n, "b"],
      ],
    }),
  ],
])("64-bit ids come back digit for digit from %s", async (name, content) => {
  expect((await read(name, content)).map(({ id }) => id)).toEqual([
    "1750000000000000001",
    "1750000000000000002",
  ]);
});

test("rows without ids are numbered on through several files", async () => {
  const files = [jsonlFile([{ text: "a" }, { text: "b" }]), scratchFile("more.txt", "c")];
  expect((await readCorpus(files)).map(({ id }) => id)).toEqual(["1", "2", "3"]);
});

describe("encodings", () => {
  const texts = Array.from(
    { length: 5000 },
    (_, row) => `第${row}条新闻${String.fromCodePoint(0x4e00 + row)}😡`,
  );

  test.each([
    ["a.csv", `\ufefftext,n\r\n${texts.map((text) => `"${text}",1`).join("\r\n")}`],
    ["a.json", JSON.stringify(texts)],
    ["a.xlsx", workbook({ S: [["text"], ...texts.map((text) => [text])] })],
  ])("no character of %s breaks between chunks", async (name, content) => {
    expect((await read(name, content)).map(({ text }) => text)).toEqual(texts);
  });

  test.each([
    ["gbk", Buffer.from("text\n\xd0\xc2\xce\xc5", "latin1"), "新闻"],
    ["windows-1252", Buffer.from("text\n\x93caf\xe9\x94", "latin1"), "“café”"],
    ["utf-16le", Buffer.from("\ufefftext\n新闻", "utf16le"), "新闻"],
    ["utf-16le", Buffer.from("text\nnews", "utf16le"), "news"],
  ])("%s needs --encoding", async (encoding, bytes, text) => {
    await expect(read("a.csv", bytes)).rejects.toMatchObject(refusal(/^a\.csv: .*--encoding/));
    expect(await read("a.csv", bytes, { encoding })).toEqual([{ id: "1", text }]);
  });
});

describe("workbooks", () => {
  test("the table is found among notes, with its dates and numeric headlines", async () => {
    const posts = [
      ["Report"],
      [],
      [null, "Headline", "Date"],
      [null, 1984, new Date("2024-03-31T18:05:07Z")],
    ];
    const { documents, said } = await readAloud(
      "a.xlsx",
      workbook({ Notes: [["Exported in May"]], Posts: posts }),
    );
    expect(documents).toEqual([{ id: "1", text: "1984", time: "2024-03-31T18:05:07" }]);
    expect(said).toContain('the sheet "Posts"');
  });

  test("several sheets of texts need --sheet", async () => {
    const book = workbook({ May: [["text"], ["a"]], June: [["text"], ["b"]] });
    await expect(read("a.xlsx", book)).rejects.toMatchObject(refusal(/--sheet among May, June/));
    expect(await read("a.xlsx", book, { sheet: "june" })).toEqual([{ id: "1", text: "b" }]);
  });

  test("a cell in the far corner is refused before it fills memory", async () => {
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    const book = workbook({ S: [["text"]] }, (xml) => xml.replace("</sheetData>", corner));
    await expect(read("a.xlsx", book)).rejects.toMatchObject(refusal(/limit/));
  });
});

test("the Sina line format gives English labels and the time in the id", async () => {
  expect(await read("a.txt", "201203040506_7\tTotal:3 感动:1 愤怒:2\t雨 停 了\r\n")).toEqual([
    {
      id: "201203040506_7",
      time: "2012-03-04T05:06:00+08:00",
      text: "雨 停 了",
      votes: { touching: 1, anger: 2 },
    },
  ]);
});

test("a title and a header above Sina's lines change nothing, nor does an empty last column", async () => {
  const line = "201203040506_7\tTotal:3 感动:1 愤怒:2\t雨 停 了";
  expect(await read("a.txt", `Sina news, saved 12:30 today\n\nid\tvotes\ttext\n${line}\t\n`)).toEqual(
    await read("a.txt", line),
  );
});

describe("SemEval", () => {
  const XML = '<corpus task="x">\n<instance id="7">Salt &amp; pepper & co</instance>\n</corpus>';
  const withGold = (gold: string) => {
    const path = scratchFile("trial.xml", XML);
    writeFileSync(path.replace(".xml", ".emotions.gold"), gold);
    return path;
  };

  test("takes its scores from the gold file beside it", async () => {
    const votes = { anger: 1, disgust: 2, fear: 3, joy: 4, sadness: 5, surprise: 6 };
    expect(await readCorpus(withGold("7 1 2 3 4 5 6\n"))).toEqual([
      { id: "7", text: "Salt & pepper & co", votes },
    ]);
    await expect(readCorpus(withGold("8 1 2 3 4 5 6"))).rejects.toMatchObject(
      refusal(/line 2: .*no scores for id "7"/),
    );
    await expect(readCorpus(withGold("7 1 2"))).rejects.toMatchObject(refusal(/gold, line 1: .*six scores/));
  });

  test("an upload opens no gold file, whatever its name", async () => {
    expect(await read(withGold("7 1 2 3 4 5 6"), XML)).toEqual([{ id: "7", text: "Salt & pepper & co" }]);
  });
});

describe("bad input is named by file, place and cause", () => {
  test.each([
    ["a.jsonl", '{"text":"a"}\n\n{"text":"b"', /^a\.jsonl, line 3: not valid JSON/],
    ["a.jsonl", '{"text":"a"}\n[1]', /line 2: a row must be an object/],
    ["a.jsonl", '{"text":7}', /line 1: "text" must be a string/],
    ["a.jsonl", '{"text":"a","votes":{"sad":-1}}', /line 1: the votes for "sad" cannot be negative/],
    ["a.jsonl", '{"text":"a","votes":[1,2]}', /line 1: "votes" must map labels/],
    ["a.json", '[\n{"text":"a"},\n{"text":"b"}', /line 3: the JSON is never closed/],
    ["a.csv", 'text,sad,wow\n"a\nb",1,2\nc,-3,1', /line 4: the votes for "sad" cannot be negative/],
    ["a.csv", "text,sad,wow\na,lots,2", /line 2: the votes for "sad" must be a count, but are "lots"/],
    ["a.csv", "text,label\nRain, again,sad", /line 2: the row has 3 cells, but the header has 2/],
    ["a.csv", 'id,text\n1,a\n2,"cut sho', /line 3: a quoted cell is not closed/],
    ["a.csv", "id,text\n1.75E+18,a", /line 2: a spreadsheet has rounded the id/],
    ["a.txt", "1\tTotal:1 感动:1\t雨\nNotes", /line 2: not a line of the Sina format/],
    ["a.txt", "1\t雪\n2\tTotal:1 感动:1\t雨", /line 1: not a line of the Sina format/],
    ["a.txt", "1\tTotal:1 感动:1\t雨\tRemarks", /line 1: .* three columns/],
    ["a.txt", "大 雨 来 了\tTotal:1 感动:1\t20120101", /line 1: .* in that order/],
    ["a.xml", '<corpus><instance id="1">a</instance>', /ends before <\/corpus>/],
    ["a.xml", "<rss></rss>", /moodcast feed/],
    ["a.xlsx", "text\na", /not a whole xlsx/],
    ["a.xls", "", /Save it as CSV/],
  ])("%s: %j", async (name, content, message) => {
    await expect(read(name, content)).rejects.toMatchObject(refusal(message));
  });

  test("a missing file", async () => {
    await expect(readCorpus(scratchPath("gone.csv"))).rejects.toMatchObject(
      refusal(/gone\.csv: no such file/),
    );
  });
});

describe("limits", () => {
  test.each([
    ["a.txt", (text: string) => text],
    ["a.jsonl", (text: string) => JSON.stringify({ text })],
    ["a.json", (text: string) => JSON.stringify([{ text }])],
    ["a.csv", (text: string) => `id,text\n1,"${text}"`],
  ])("a text in %s may have 1 MB and no more", async (name, write) => {
    expect(await read(name, write("é".repeat(500_000)))).toHaveLength(1);
    for (const text of [`${"é".repeat(500_000)}x`, "x".repeat(9e6)]) {
      await expect(read(name, write(text))).rejects.toMatchObject(refusal(/limit of 1 MB/));
    }
  });

  test("a corpus may have a million documents and no more, but a stream has no limit", async () => {
    const lines = (count: number) => ({ name: "a.txt", bytes: Buffer.from("x\n".repeat(count)) });
    expect((await readCorpus(lines(1e6))).length).toBe(1e6);
    await expect(readCorpus(lines(1e6 + 1))).rejects.toMatchObject(refusal(/limit of 1,000,000 documents/));
    let streamed = 0;
    for await (const batch of streamDocuments(lines(1e6 + 1))) streamed += batch.length;
    expect(streamed).toBe(1e6 + 1);
  });
});

test("a lexicon gives each emotion its associated words", async () => {
  const path = scratchFile(
    "nrc.txt",
    "word\temotion\tflag\r\nGloom\tsadness\t1\r\ngloom\tjoy\t0\r\n\r\ntear,sadness,1",
  );
  expect(await readLexicon(path)).toEqual(new Map([["sadness", ["gloom", "tear"]]]));
  await expect(readLexicon(scratchFile("a.txt", "a\tjoy\t1\nb\tjoy"))).rejects.toMatchObject(
    refusal(/line 2/),
  );
});

const DATA = process.env.MOODCAST_DATA ?? "../shared/data";

describe.skipIf(!existsSync(DATA))("published corpora", () => {
  test("Sina's own format agrees with its JSON Lines copy", async () => {
    const original = await readCorpus(join(DATA, "sina-2012/original-format.txt"));
    const copy = await readCorpus(join(DATA, "sina-2012/february.jsonl"));
    expect(original).toEqual(copy.slice(0, original.length));
  });

  test("a Facebook page's export is read unedited", async () => {
    const posts = await readCorpus(join(DATA, "facebook-2016/npr-export.csv"));
    expect(posts).toHaveLength(2902);
    expect(Object.keys(posts[0]).sort()).toEqual(["id", "link", "text", "time", "title", "votes"]);
    expect(Object.keys(posts[0].votes ?? {})).toEqual(["love", "wow", "haha", "sad", "angry"]);
  });
});
