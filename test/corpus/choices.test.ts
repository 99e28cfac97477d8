import { readCorpus } from "moodcast";
import { describe, expect, test } from "vitest";
import { previewSource } from "../../src/corpus/preview.js";
import { read, refusal, workbook } from "./support.js";

const TABLE =
  "Post ID,Message,News Desk,Page,sad,wow\n7,Bridge shut,Metro,Herald,4,1\n8,Otter born,,Post,0,9\n";

describe("keep", () => {
  test("carries columns under the names given, and changes no other choice", async () => {
    const kept = await read("a.csv", TABLE, { keep: ["news_desk", "sad", "audience"] });
    expect(kept.map(({ columns }) => columns)).toEqual([
      { news_desk: "Metro", sad: "4", audience: "Herald" },
      { news_desk: "", sad: "0", audience: "Post" },
    ]);
    expect(kept.map(({ columns: _, ...rest }) => rest)).toEqual(await read("a.csv", TABLE));
  });

  test("takes paths, and all of a row, a repeated name included", async () => {
    const rows = '{"text":"a","desk":{"floor":2}}\n{"text":"b"}';
    expect(await read("a.jsonl", rows, { keep: ["desk.floor"] })).toMatchObject([
      { columns: { "desk.floor": 2 } },
      { columns: { "desk.floor": null } },
    ]);
    expect((await read("a.jsonl", rows, { keep: "all" }))[0].columns).toEqual({
      text: "a",
      desk: { floor: 2 },
    });
    const [{ columns }] = await read("a.csv", "text,note,note\na,x,y", { keep: "all" });
    expect(columns).toEqual({ text: "a", note: "x", "note.1": "y" });
  });

  test("refuses an unknown column with the known ones", async () => {
    await expect(read("a.csv", TABLE, { keep: ["region"] })).rejects.toMatchObject(
      refusal(/no column "region".*\nChoose among Post ID, Message, News Desk/),
    );
  });
});

test.each([
  ["a.csv", '1,"Rain, again",sad\n2,Sun,joy\n'],
  ["a.txt", "1\tRain, again\tsad\n2\tSun\tjoy\n"],
  [
    "a.xlsx",
    workbook({
      One: [
        [1, "Rain, again", "sad"],
        [2, "Sun", "joy"],
      ],
    }),
  ],
])("%s may have no header", async (name, content) => {
  expect(await read(name, content, { header: false, text: "column 2", label: "column3" })).toEqual([
    { id: "1", text: "Rain, again", label: "sad" },
    { id: "2", text: "Sun", label: "joy" },
  ]);
});

test("strictDates asks which comes first, where a read for texts would leave the date out", async () => {
  const table = "text,date\na,01/03/2024";
  expect(await read("a.csv", table, { supervised: false })).toEqual([{ id: "1", text: "a" }]);
  await expect(read("a.csv", table, { supervised: false, strictDates: true })).rejects.toThrow(
    /--date-order/,
  );
});

test("a table of ids and votes alone is read when its text is none", async () => {
  expect(await read("a.csv", "id,love,sad\n7,1,4", { text: "none" })).toEqual([
    { id: "7", text: "", votes: { love: 1, sad: 4 } },
  ]);
});

describe("a preview", () => {
  const preview = (name: string, content: string | Uint8Array, options = {}) =>
    previewSource({ name, bytes: Buffer.from(content) }, options);

  test("gives the cells, and a choice that reads the same when passed back", async () => {
    const { columns, chosen, documents, problem } = await preview("a.csv", TABLE);
    expect(problem).toBeUndefined();
    expect(columns[2]).toEqual({ name: "News Desk", samples: ["Metro", ""], counts: false });
    expect(chosen).toEqual({ text: ["Message"], id: "Post ID", audience: "Page", votes: ["sad", "wow"] });
    expect(await readCorpus({ name: "a.csv", bytes: Buffer.from(TABLE) }, chosen)).toEqual(documents);
  });

  test("stops at 200 documents, though a later row settles the dates", async () => {
    const table = `text,date\n${"Rain,01/03/2024\n".repeat(9000)}Sun,13/03/2024`;
    const { documents } = await preview("a.csv", table);
    expect([documents.length, documents[0].time]).toEqual([200, "2024-03-01"]);
  });

  test("keeps the columns and sheets of a file that is in doubt", async () => {
    expect(await preview("a.csv", "x,y\nRain,2")).toMatchObject({
      columns: [{ name: "x" }, { name: "y", counts: true }],
      problem: expect.stringContaining("--text"),
    });
    const book = workbook({ May: [["text"], ["a"]], June: [["text"], ["b"]] });
    expect(await preview("a.xlsx", book)).toMatchObject({
      sheets: ["May", "June"],
      problem: expect.stringContaining("--sheet"),
    });
    expect(await preview("a.xlsx", book, { sheet: "june" })).toMatchObject({
      sheets: ["May", "June"],
      chosen: { sheet: "June" },
      documents: [{ text: "b" }],
    });
  });
});
