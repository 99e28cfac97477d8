import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { readCorpus } from "moodcast";
import { expect, test } from "vitest";
import { writeParquet } from "../../src/corpus/write-parquet.js";
import { scratchPath } from "../support/files.js";
import { read, refusal } from "./support.js";

// Both were written by PyArrow 27: one from pandas in two row groups, one with Zstandard and a data set's class names.
const [PANDAS, CLASSES] = ["pandas", "classes"].map((name) => `test/corpus/parquet/${name}.parquet`);

test("a data frame keeps its long ids, times, categories and missing values, however it arrives", async () => {
  const expected = [
    {
      id: "1896855000000000001",
      text: "Ferry fares rise",
      time: "2025-03-04T09:30:00Z",
      audience: "Herald",
      votes: { sad: 4, wow: 1 },
    },
    { id: "1896855000000000002", text: "水獭宝宝出生", audience: "Post", votes: { sad: 0, wow: 9 } },
    {
      id: "1896855000000000003",
      text: "",
      time: "2025-03-05T00:00:00Z",
      audience: "Herald",
      votes: { sad: 0, wow: 2 },
      blankVotes: ["sad"],
    },
  ];
  expect(await readCorpus(PANDAS)).toEqual(expected);
  expect(await read("upload", gzipSync(readFileSync(PANDAS)))).toEqual(expected);
});

test("a data set's class numbers get their names", async () => {
  expect((await readCorpus(CLASSES)).map(({ label }) => label)).toEqual(["joy", "anger", undefined]);
});

test("a file that is cut short is refused", async () => {
  await expect(read("a.parquet", readFileSync(PANDAS).subarray(0, -20))).rejects.toMatchObject(
    refusal(/^a\.parquet: not read as Parquet/),
  );
});

test("rows are written with their declared types, and a failure leaves the earlier file", async () => {
  const path = scratchPath("out.parquet");
  const columns = [
    { name: "text", type: "STRING" as const },
    { name: "share", type: "DOUBLE" as const },
  ];
  await writeParquet(path, columns, [[["=1+1", undefined]], [[1984, 0.25]]]);
  function* failing() {
    yield [["Lost", 1]];
    throw new Error("No more");
  }
  await expect(writeParquet(path, columns, failing())).rejects.toThrow("No more");
  expect((await readCorpus(path, { keep: "all" })).map((row) => row.columns)).toEqual([
    { text: "=1+1", share: null },
    { text: "1984", share: 0.25 },
  ]);
});
