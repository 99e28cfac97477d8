import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { readCorpus, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { mean, range, sum } from "../../src/compute/arrays.js";
import { inlineRunner } from "../../src/compute/threads.js";
import { pearson } from "../../src/metrics/agreement.js";
import { kernelVote, kernelWeights } from "../../src/network/kernel-vote.js";
import { findStoredNeighbours } from "../../src/network/neighbours.js";
import { tuneKernel } from "../../src/network/tuning.js";
import { moodcast } from "../support/command.js";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";
import { tableOf, vectorsOf } from "../transport/reference.js";

const options = { method: "network", vectors: plantedVectors(), threads: 1, reporter: listener() };
const line = vectorsOf({ home: [0], near: [1], far: [2], the: [5] });
const onLine = [
  { id: "a", title: "near", text: "near", votes: { glad: 30, sad: 0 } },
  { id: "b", text: "far", votes: { glad: 0, sad: 1 } },
];
const trainOnLine = (settings, rows = onLine) =>
  train(rows, { ...options, vectors: line, settings: { normalize: false, k: 2, ...settings } });

describe("the vote", () => {
  test("weighs neighbours at 1 and 2 by 0.8176 and 0.1824, by shares and not counts", async () => {
    const model = await trainOnLine({ sigma: 1 });
    const [{ emotions, evidence }] = await model.predict(["home"], { explain: true });
    expect(emotions.glad).toBeCloseTo(0.8176, 4);
    expect(evidence.neighbours).toMatchObject([
      {
        id: "a",
        title: "near",
        distance: 1,
        votes: { glad: 30 },
        pairs: [{ from: "home", to: "near", mass: 1 }],
      },
      { id: "b", distance: 2, weight: expect.closeTo(0.1824, 4) },
    ]);
    expect(model.info).toMatchObject({
      settings: { k: 2, sigma: 1, normalize: false },
      validation: undefined,
    });
  });

  test("gives the nearest story's shares when the kernel is very narrow", async () => {
    expect((await (await trainOnLine({ sigma: 1e-6 })).predict(["home"]))[0].emotions).toEqual({
      glad: 1,
      sad: 0,
    });
    expect(kernelWeights([{ story: 0, distance: 900 }], 1e-9)).toEqual([1]);
  });
});

describe("tuning", () => {
  test("ends where neither k nor σ alone can raise AP", () => {
    const fraction = fc.integer({ min: 0, max: 20 }).map((step) => step / 20);
    const rows = fc.array(fc.tuple(fraction, fraction, fraction, fraction), { minLength: 3, maxLength: 12 });
    fc.assert(
      fc.property(rows, (stories) => {
        const stored = {
          shares: Float64Array.from(stories.flatMap(([, ...shares]) => shares)),
          labelCount: 3,
        };
        const trials = stories.map(([position, ...shares], row) => ({
          shares,
          neighbours: stories
            .map(([other], story) => ({ story, distance: Math.abs(position - other) }))
            .filter(({ story }) => story !== row)
            .sort((left, right) => left.distance - right.distance),
        }));
        const scoreOf = ({ k, sigma }) =>
          mean(
            trials.map(({ shares, neighbours }) =>
              pearson(kernelVote(neighbours.slice(0, k), sigma, stored), shares),
            ),
          );
        const best = tuneKernel(trials, stored);
        const others = [
          tuneKernel(trials, stored, { k: 20 }),
          tuneKernel(trials, stored, { k: best.k }),
          ...range(stories.length).map((k) => ({ k: k + 1, sigma: best.sigma })),
        ];
        expect(scoreOf(best)).toBeGreaterThanOrEqual(Math.max(...others.map(scoreOf)) - 1e-6);
      }),
      { numRuns: 25 },
    );
  });

  test("never lets a story be its own neighbour, though its copy may be", async () => {
    const stories = { ids: ["a", "b", "c"], tokens: tableOf(["near", "far", "near"]) };
    const archive = {
      info: { tokenizer: "whitespace", settings: { normalize: false } },
      stories,
      vectors: line,
    };
    const lists = await findStoredNeighbours(
      archive,
      [{ story: 0 }, { story: 2, below: 2, count: 1 }],
      inlineRunner,
      listener(),
    );
    expect(lists.map((list) => list.map(({ story }) => story))).toEqual([[2, 1], [0]]);
  });

  test("keeps the setting that is given and chooses the other", async () => {
    const { settings, validation } = (await train(plantedCorpus(), { ...options, settings: { k: 7 } })).info;
    expect(settings).toMatchObject({ k: 7, sigma: expect.any(Number) });
    expect(validation).toMatchObject({ scheme: "leave-one-out", n: 90, acc1: 1 });
  });
});

test("evidence names content words, and its weights sum to 1", async () => {
  const model = await trainOnLine(
    { sigma: 1 },
    onLine.map(({ id, text, votes }) => ({ id, text: `the ${text}`, votes })),
  );
  const [{ evidence }] = await model.predict(["the home"], { explain: true });
  expect(evidence.neighbours[0].pairs).toEqual([{ from: "home", to: "near", mass: 0.5 }]);
  expect(sum(evidence.neighbours.map(({ weight }) => weight))).toBeCloseTo(1, 12);
});

test("vectors that cover none of the corpus are refused", async () => {
  await expect(train(plantedCorpus(6), { ...options, vectors: vectorsOf({ zxqv: [1] }) })).rejects.toThrow(
    /None of the corpus's words/,
  );
});

test("a text past the limit of distinct words is refused by its row", async () => {
  const words = range(5001).map((word) => `w${word}`);
  const wide = {
    ...options,
    tokenizer: "whitespace",
    vectors: vectorsOf(Object.fromEntries(words.map((word) => [word, [1]]))),
  };
  const rows = [
    { text: "w1", label: "a" },
    { text: "w2", label: "b" },
  ];
  const long = {
    id: "essay",
    text: "this is the story of the day ".repeat(80) + words.join(" "),
    label: "a",
  };
  const refusal = /^Row essay has 5,001 distinct words/;
  await expect(train([...rows, long], { ...wide, settings: { k: 1, sigma: 1 } })).rejects.toThrow(refusal);
  const model = await train(rows, wide);
  await expect(model.predict([long])).rejects.toThrow(refusal);
  await expect(model.similar([long])).rejects.toThrow(refusal);
});

describe("similar", () => {
  test("answers every row in order, and says why one has no neighbours", async () => {
    const model = await trainOnLine({ sigma: 1 });
    expect(await model.similar(["", "zxqv, blorf!", { id: "x", text: "far" }], { k: 1 })).toEqual([
      { id: "1", neighbours: [], alike: false, reason: "the text is empty" },
      { id: "2", neighbours: [], alike: false, reason: "the model knows none of the text's words" },
      {
        id: "x",
        alike: true,
        neighbours: [{ id: "b", title: "far", distance: 0, alike: true, votes: { glad: 0, sad: 1 } }],
      },
    ]);
  });

  test("refuses a model without stories, a k of 0 and a setting that only training takes", async () => {
    const model = await trainOnLine({ sigma: 1 });
    await expect((await train(onLine, { ...options, method: "prior" })).similar(["far"])).rejects.toThrow(
      /stories/,
    );
    await expect(model.similar(["far"], { k: 0 })).rejects.toThrow(/at least 1/);
    await expect(model.similar(["far"], { settings: { weights: "idf" } })).rejects.toThrow(/candidates/);
  });

  test("prints what the library finds, at any thread count and in each format", async () => {
    const model = await train(plantedCorpus(), options);
    const path = scratchPath("model.moodcast");
    await model.save(path);
    const texts = plantedCorpus(9, 2).map(({ text }) => text);
    const run = (...flags) =>
      moodcast(["similar", ...texts, "--model", path, "-k", "3", "--explain", ...flags]);
    const [jsonl, csv, table] = await Promise.all([
      run("--format", "jsonl", "--threads", "2", "--set", "candidates=30"),
      run("--format", "csv", "--threads", "1"),
      run("--threads", "1"),
    ]);
    const [exact, quick] = await Promise.all(
      [0, 30].map((candidates) =>
        model.similar(texts, { k: 3, explain: true, threads: 1, settings: { candidates } }),
      ),
    );
    expect(jsonl.rows()).toEqual(quick);
    const [{ id, distance }] = exact[0].neighbours;
    expect(csv.stdout).toContain(`1,1,${id},${distance},`);
    expect(csv.stdout.trimEnd().split("\n")).toHaveLength(1 + 9 * 3);
    expect(table.stdout).toMatch(new RegExp(`${distance.toFixed(3)} +happy .*${id}`));
  });

  const data = process.env.MOODCAST_DATA ?? "../shared/data";
  test.skipIf(!existsSync(data))("finds the Sina articles that exhaustive search finds", async () => {
    const sina = (file) => join(data, "sina-2012", file);
    const vectors = join(data, "vectors", "sina-100d.bin");
    const settings = { k: 20, sigma: 0.2 };
    const model = await train(await readCorpus(sina("february.jsonl")), {
      ...options,
      tokenizer: "whitespace",
      vectors,
      settings,
    });
    const expected = readFileSync(sina("wmd-neighbours.jsonl"), "utf8")
      .trimEnd()
      .split("\n")
      .map((row) => JSON.parse(row));
    const march = await readCorpus(sina("march.jsonl"));
    const queries = expected.map(({ id }) => march.find((article) => article.id === id));
    expect(await model.similar(queries, { k: 20, threads: 1 })).toMatchObject(
      expected.map(({ id, neighbours }) => ({
        id,
        neighbours: neighbours.map((near) => ({ id: near.id, distance: expect.closeTo(near.distance, 5) })),
      })),
    );
  });
});

test("the paper's equation 6, which averages counts, is a setting", async () => {
  const rows = [
    { text: "left", votes: { a: 90, b: 0 } },
    { text: "right", votes: { a: 0, b: 10 } },
  ];
  const vectors = vectorsOf({ left: [1, 0], right: [0, 1], middle: [1, 1] });
  const shareWith = async (average?: string) => {
    const model = await train(rows, { ...options, vectors, settings: { k: 2, sigma: 1, average } });
    return (await model.predict(["middle"]))[0].emotions.a;
  };
  expect([await shareWith(), await shareWith("counts")]).toEqual([expect.closeTo(0.5), expect.closeTo(0.9)]);
});
