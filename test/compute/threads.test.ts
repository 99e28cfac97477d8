import { setTimeout as pause } from "node:timers/promises";
import { analyze, predict, threadRunner } from "moodcast";
import { expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { Lanes } from "../../src/compute/lanes.js";
import { plantedCorpus } from "../support/corpora.js";

const texts = [
  ...plantedCorpus(20).map(({ text }) => text),
  "",
  "消防员冒雨救出被困老人",
  "zxqv",
  "Пожар в городе",
];

test.each([predict, analyze])("answers cross from a thread unchanged: %o", async (answer) => {
  const runner = threadRunner({ threads: 2, offload: true });
  expect(await answer(texts, { runner, explain: true })).toEqual(
    await answer(texts, { threads: 1, explain: true }),
  );
});

test("a job long enough to call in helpers gives what one thread gives", async () => {
  const many = range(40_000).map((row) => texts[row % texts.length].repeat(8));
  const [alone, helped] = [
    await analyze(many, { fast: true, threads: 1 }),
    await analyze(many, { fast: true, threads: 3 }),
  ];
  expect(JSON.stringify(helped) === JSON.stringify(alone)).toBe(true);
});

test("the first lane takes a part only when the others are busy, and a failure frees its lane", async () => {
  const lanes = new Lanes<number, string>((delay) => pause(delay, "first"));
  lanes.add((delay) => (delay < 0 ? Promise.reject(new Error("bad part")) : pause(delay, "second")));
  await expect(lanes.run(-1)).rejects.toThrow("bad part");
  expect(await lanes.run(0)).toBe("second");
  expect(await Promise.all([lanes.run(50), lanes.run(0), lanes.run(0)])).toEqual([
    "second",
    "first",
    "first",
  ]);
});
