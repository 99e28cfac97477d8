import { train } from "moodcast";
import { expect, test } from "vitest";
import { Model } from "../../src/api/model.js";
import { sum } from "../../src/compute/arrays.js";
import type { Stack } from "../../src/models/auto/stack.js";
import { moodcast } from "../support/command.js";
import { scratchPath } from "../support/files.js";
import { background, coverage, FERRY, OTTERS, TOLLS } from "../support/newsroom.js";

const unvoted = { id: "draft", title: "Skerrow ferry inquiry opens", text: "" };
const corpus = [
  ...background(40, 14),
  ...coverage("ferry", 3, "sad", FERRY),
  ...coverage("tolls", 4, "angry", TOLLS),
  ...coverage("otters", 9, "joy", OTTERS),
  unvoted,
];
const [ALIKE, UNLIKE] = ["Drivers angry at new bridge tolls", "School dinners get dearer"];
const auto = await train(corpus, { fast: true });
const network = await train(corpus, { method: "network", settings: { k: 5, sigma: 0.2 } });

test("similar says which stories are really alike, and when none is", async () => {
  const [alike, unlike, keyword] = await auto.similar([ALIKE, UNLIKE, "otter"], { k: 6 });
  expect(alike.alike).toBe(true);
  expect(
    alike.neighbours
      .filter(({ alike }) => alike)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([0, 1, 2, 3].map((row) => `tolls-${row}`));
  expect([unlike.alike, unlike.neighbours.length, keyword.alike]).toEqual([false, 6, true]);
});

test("a neighbour without votes comes with its forecast", async () => {
  const [[{ neighbours }], [{ emotions }]] = [
    await auto.similar([unvoted], { k: 2 }),
    await auto.predict([unvoted]),
  ];
  expect(neighbours[0]).toMatchObject({ id: "draft", forecast: { sad: expect.closeTo(emotions.sad, 6) } });
  expect(neighbours.map((neighbour) => ["forecast", "unvoted"].filter((key) => key in neighbour))).toEqual([
    ["forecast"],
    [],
  ]);
});

test("a story that had no vote in a forecast has no weight", async () => {
  const weightsOf = async (model: typeof auto) =>
    (await model.predict([ALIKE], { explain: true }))[0].evidence?.neighbours?.map(({ weight }) => weight) ??
    [];
  expect(await weightsOf(auto)).toEqual(new Array(10).fill(0));
  expect(sum(await weightsOf(network))).toBeCloseTo(1, 9);
});

test.each(["wmd-neighbours", "tfidf-neighbours"])(
  "where %s have half the stack's weight, their voters share it",
  async (name) => {
    const stack = auto.data.state as Stack;
    const voting = {
      name,
      weight: 1,
      state: { k: 2, sigma: 0.2, baseline: auto.data.info.prior.map(Math.log) },
    };
    const learners = [{ ...stack.learners[0], weight: 1, slope: 0 }, voting];
    const model = new Model({ ...auto.data, state: { ...stack, learners } });
    const [{ evidence }] = await model.predict(["Drivers protest as council doubles tolls"], {
      explain: true,
    });
    const neighbours = evidence?.neighbours ?? [];
    const total = sum(neighbours.map(({ weight }) => weight));
    expect(neighbours[0]).toMatchObject({ id: "tolls-1", alike: true });
    // The prior has the rest of the vote.
    expect(total).toBeGreaterThan(0.3);
    expect(total).toBeLessThan(0.5);
    expect(neighbours.at(-1)?.weight).toBe(0);
  },
);

test("the command says so, and explains no forecast by an unrelated story", async () => {
  const path = scratchPath("desk.moodcast");
  await auto.save(path);
  const [similar, explained] = await Promise.all([
    moodcast(["similar", ALIKE, UNLIKE, "--model", path]),
    moodcast(["predict", "Storm of applause for school choir", "--model", path, "--explain"]),
  ]);
  expect(
    similar.stdout.split("\n\n").map((card) => card.includes("No stored story is really alike")),
  ).toEqual([false, true]);
  expect(explained.stdout).toContain("No stored story is really alike");
  expect(explained.stdout).not.toContain("Skerrow");
});
