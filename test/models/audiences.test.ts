import { writeFileSync } from "node:fs";
import { differ, load, readCorpus, tooClose, train } from "moodcast";
import { beforeAll, describe, expect, test } from "vitest";
import { mean } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { moodcast } from "../support/command.js";
import { FILLER, listener } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

/** Both papers mourn funerals. Stories of the mayor please the Echo's readers and anger the Post's. */
function stories(size: number, seed: number) {
  const random = new Random(seed);
  return Array.from({ length: size }, (_, row) => {
    const [audience, subject] = [["Echo", "Post"][random.below(2)], ["mayor", "funeral"][random.below(2)]];
    const leader = subject === "funeral" ? "sad" : audience === "Echo" ? "happy" : "angry";
    const filler = Array.from({ length: 5 }, () => FILLER[random.below(FILLER.length)]);
    const votes = ["happy", "sad", "angry"].map((label) => [
      label,
      1 + random.below(30) + (label === leader ? random.below(120) : 0),
    ]);
    return {
      id: `${seed}-${row}`,
      audience,
      text: `The ${subject} ${filler.join(" ")}`,
      votes: Object.fromEntries(votes),
    };
  });
}

const MAYOR = "The Mayor town news";
const path = scratchPath("audiences.moodcast");
let model: Awaited<ReturnType<typeof train>>;

beforeAll(async () => {
  await (await train(stories(1500, 1), { fast: true, reporter: listener() })).save(path);
  model = await load(path);
});

describe("audiences", () => {
  test("each gets its own forecast, in any letter case, and a new one gets the average", async () => {
    const rows = ["Echo", "POST", "Herald", undefined].map((audience) => ({ text: MAYOR, audience }));
    const [echo, post, herald, nobody] = await model.predict(rows);
    expect([echo, post]).toMatchObject([
      { top: "happy", audience: "Echo" },
      { top: "angry", audience: "Post" },
    ]);
    expect(echo.emotions.happy).toBeCloseTo(0.67, 1);
    expect(nobody.emotions.happy).toBeCloseTo(0.42, 1);
    expect({ ...herald, id: nobody.id }).toEqual(nobody);
    expect(differ(echo, post).sort()).toEqual(["angry", "happy"]);
    expect(differ(herald, nobody)).toEqual([]);
    expect([tooClose(echo), nobody.confidence]).toEqual([false, expect.closeTo(0.47, 1)]);
  });

  test("one that is asked for by name must be known", async () => {
    await expect(model.predict([MAYOR], { audience: "Herald" })).rejects.toThrow(
      /"Herald". It knows (Echo, Post|Post, Echo)/,
    );
  });

  test("the command sets them side by side, with the word on which they part", async () => {
    const { stdout } = await moodcast([
      "predict",
      MAYOR,
      "--model",
      path,
      "--audience",
      "echo",
      "--audience",
      "Post",
    ]);
    expect(stdout).toMatch(/Echo +Post\n/);
    expect(stdout).toMatch(/Post differs from Echo: (more angry, less happy|less happy, more angry)/);
    expect(stdout).toMatch(/Echo +Mayor \(happy \+\d\d%\)/);
  });
});

test("on new rows, intervals hold 80% of real shares, and confidence is the chance of being right", async () => {
  const unseen = stories(1500, 2);
  for (const rows of [unseen, unseen.map(({ audience, ...row }) => row)]) {
    const forecasts = await model.predict(rows);
    const inside = forecasts.flatMap(({ intervals }, row) => {
      const { votes } = rows[row];
      const total = votes.happy + votes.sad + votes.angry;
      return Object.entries(intervals).map(([label, [low, high]]) =>
        Number(low <= votes[label] / total && votes[label] / total <= high),
      );
    });
    const right = forecasts.map(({ top }, row) =>
      Number(rows[row].votes[top] === Math.max(...Object.values(rows[row].votes))),
    );
    expect(Math.abs(mean(inside) - 0.8)).toBeLessThan(0.03);
    expect(Math.abs(mean(right) - mean(forecasts.map(({ confidence }) => confidence)))).toBeLessThan(0.03);
  }
});

describe("output that joins up", () => {
  const input = scratchPath("drafts.csv");
  writeFileSync(input, `id,Page,desk,headline\na,Post,=city,${MAYOR}\nb,Echo,news,\n`);
  const job = ["predict", "--input", input, "--model", path, "--keep", "desk"];

  test("a CSV has the kept columns, ends with the title, and leaves a row with no forecast empty", async () => {
    const [header, first, second] = (await moodcast([...job, "--format", "csv"])).stdout.split("\n");
    expect(header).toMatch(/^id,top,labels,happy,sad,angry,.*,desk,title$/);
    expect(first).toMatch(new RegExp(`^a,angry,.*,Post,.*,"'=city",${MAYOR}$`));
    expect(second).toMatch(/^b,,,,,,the text is empty,/);
  });

  test("JSON Lines and Parquet carry them too", async () => {
    expect((await moodcast([...job, "--format", "jsonl"])).rows()[0].columns).toEqual({ desk: "=city" });
    const out = scratchPath("forecasts.parquet");
    await moodcast([...job, "--out", out]);
    const [row] = await readCorpus(out, { supervised: false, keep: "all", reporter: listener() });
    expect(row.columns).toMatchObject({ top: "angry", angry: expect.closeTo(0.67, 1), desk: "=city" });
  });

  test("several models each answer under their own name", async () => {
    const { rows } = await moodcast([
      "predict",
      MAYOR,
      "--model",
      path,
      "--model",
      "reactions-en",
      "--format",
      "jsonl",
    ]);
    expect(rows().map(({ model: name }) => name)).toEqual([path, "reactions-en"]);
  });

  test("a CSV has a built-in's columns only if some row reaches it", async () => {
    const headerFor = async (...texts) =>
      (await moodcast(["predict", ...texts, "--fast", "--format", "csv"])).stdout.split("\n")[0];
    expect(await headerFor("The bridge reopens")).not.toContain("boredom");
    expect(await headerFor("The bridge reopens", "大桥重新开放")).toMatch(/love.*boredom/);
  });
});
