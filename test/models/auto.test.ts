import fc from "fast-check";
import { load, type Model, train } from "moodcast";
import { beforeAll, describe, expect, test } from "vitest";
import { mean, range, rowOf, softmax, sum } from "../../src/compute/arrays.js";
import { Heap } from "../../src/compute/heap.js";
import { Random } from "../../src/compute/random.js";
import type { Stack } from "../../src/models/auto/stack.js";
import type { NgramWeights } from "../../src/models/learners/ngrams/scorer.js";
import { allocateEntries, Solver } from "../../src/models/learners/regression/solver.js";
import {
  FILLER,
  labelledCorpus,
  listener,
  plantedCorpus,
  plantedVectors,
  THEMES,
} from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const options = { vectors: plantedVectors(), fast: true, threads: 1, reporter: listener() };
const noVectors = { words: ["city"], dimensions: 1, values: Float32Array.of(1) };
const texts = plantedCorpus(12, 2).map(({ text }) => text);
const stateOf = (model: Model) => model.data.state as Stack;
const sharesOf = async (model: Model, text: string) => (await model.predict([text]))[0].emotions;

test("the solver ends where the penalised loss is nearly flat", () => {
  const [rows, labels, columns, variance] = [200, 3, 4, 0.05];
  const random = new Random(1);
  const heap = new Heap();
  const values = heap.copy(
    Float32Array,
    range(rows * columns).map(() => random.normal()),
  );
  const shares = Float64Array.from(
    range(rows).flatMap((row) => softmax(rowOf(values, row, columns).slice(1))),
  );
  const { dense } = new Solver(heap, {
    ...{ labels, shares, features: 0, layout: [], sampleWeights: new Float64Array(rows).fill(1) },
    ...{ rows: allocateEntries(heap, rows, 0), spellings: allocateEntries(heap, 0, 0) },
    dense: { values, columns, blocks: [columns] },
    offsetsOf: () => [0, 0, 0],
  })
    .fit(range(rows), { cost: 1, sparsity: 0, variances: [variance] }, 1)
    .solution();
  const slopeAt = (weights: Float32Array) => {
    const slopes = Array.from(weights, (weight) => weight / variance);
    for (const row of range(rows)) {
      const input = rowOf(values, row, columns);
      const scores = range(labels).map((label) =>
        sum(input.map((value, at) => value * weights[label * columns + at])),
      );
      for (const [label, share] of softmax(scores).entries())
        for (const [at, value] of input.entries())
          slopes[label * columns + at] += (share - shares[row * labels + label]) * value;
    }
    return Math.hypot(...slopes);
  };
  expect(slopeAt(dense)).toBeLessThan(0.03 * slopeAt(dense.map(() => 0)));
});

describe.each(["auto", "linear"])("%s", (method) => {
  let model: Model;
  beforeAll(async () => {
    model = await train(plantedCorpus(), { ...options, method, settings: { stories: true } });
  });

  test("gives the same forecasts whatever the order of its rows, timed or not", async () => {
    for (const rows of [plantedCorpus(), plantedCorpus().map(({ time, ...row }) => row)]) {
      const inOrder = await train(rows, { ...options, method });
      const shuffled = await train(new Random(3).shuffle([...rows]), { ...options, method });
      expect(await shuffled.predict(texts)).toEqual(await inOrder.predict(texts));
    }
  });

  test("reads a word that it never saw by its spelling, beside one that it knows", async () => {
    const model = await train(plantedCorpus(), { ...options, method, vectors: noVectors });
    expect((await sharesOf(model, "city funerals")).sad).toBeGreaterThan(
      (await sharesOf(model, "city zxqv")).sad,
    );
  });

  test("is no surer of a very long text than of a typical one", async () => {
    const long = range(2000).map((at) => THEMES.sad[at % 10]);
    expect((await sharesOf(model, long.join(" "))).sad).toBeLessThan(0.97);
  });

  test("gives shares that sum to 1 for any text", () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: "binary" }), async (noise) => {
        expect(sum(Object.values(await sharesOf(model, `grief ${noise}`)))).toBeCloseTo(1, 12);
      }),
      { seed: 1, numRuns: 50 },
    ));

  test("learns the new words of added stories, and keeps what it knew", async () => {
    const growing = await train(plantedCorpus(), { ...options, method, settings: { stories: true } });
    const added = range(300).map((at) => ({
      id: `new${at}`,
      text: `embezzled coinage${at} city`,
      votes: { angry: 50 },
    }));
    await growing.add(added);
    expect((await growing.predict(["he embezzled", "funeral grief tears"])).map(({ top }) => top)).toEqual([
      "angry",
      "sad",
    ]);
  });
});

describe("validation", () => {
  test("follows time where rows have it, and beats the prior", async () => {
    const { validation } = (await train(plantedCorpus(), options)).info;
    expect(validation?.scheme).toContain("before");
    expect(validation?.ap).toBeGreaterThan((validation?.prior.ap ?? 1) + 0.5);
  });

  test("is not flattered by repeated rows", async () => {
    const random = new Random(4);
    const noise = range(150).map((row) => ({
      text: `city item${row}`,
      label: random.below(2) ? "yes" : "no",
    }));
    const { validation } = (await train([...noise, ...noise, ...noise], options)).info;
    expect(validation?.acc1).toBeLessThan(0.65);
  });

  test("ignores times when the labels were collected one after another", async () => {
    const rows = labelledCorpus()
      .sort((a, b) => a.label.localeCompare(b.label))
      .map((row, hour) => ({ ...row, time: new Date(hour * 3.6e6).toISOString() }));
    const model = await train(rows, options);
    expect(model.info.validation?.scheme).toBe("five folds");
    expect((await model.evaluate(labelledCorpus(30, 2))).acc1).toBeGreaterThan(0.9);
  });
});

describe("auto", () => {
  test("forecasts the true rate of a noisy label", async () => {
    const random = new Random(6);
    const rows = range(3000).map((row) => ({
      text: `${row % 2 ? "grief" : "puppy"} ${range(5)
        .map(() => FILLER[random.below(10)])
        .join(" ")}`,
      label: random.fraction() < (row % 2 ? 0.8 : 0.3) ? "sad" : "happy",
    }));
    const model = await train(rows, { ...options, settings: { stories: false } });
    const forecasts = await model.predict(FILLER.map((word) => `grief ${word} town week city news`));
    expect(mean(forecasts.map(({ emotions }) => emotions.sad))).toBeCloseTo(0.8, 1);
  });

  test("trusts a row by how many voted on it", async () => {
    const rows = range(40).flatMap((row) => [
      { text: `city n${row}`, votes: { happy: 500, sad: 0 } },
      { text: `city m${row}`, votes: { happy: 0, sad: 1 } },
    ]);
    expect((await sharesOf(await train(rows, options), "city")).happy).toBeGreaterThan(0.55);
  });

  test("decides for several labels where several apply", async () => {
    const rows = labelledCorpus(240);
    const mixed = rows.map((row, at) => {
      const other = rows[(at + 1 + (at % 7)) % rows.length];
      return { text: `${row.text} ${other.text}`, labels: [row.label, other.label] };
    });
    const [{ labels }] = await (await train(mixed, options)).predict([
      "funeral grief widow tears fraud bribe theft greed",
    ]);
    expect(labels.toSorted()).toEqual(["angry", "sad"]);
  });

  test("learns what only a pair of words says, and what a negation says", async () => {
    const rows = range(120).map((row) => ({
      text: `${FILLER[row % 10]} ${["is good", "is not good", "is bad", "is not bad"][row % 4]} n${row}`,
      label: ["up", "down", "down", "up"][row % 4],
    }));
    const forecasts = await (await train(rows, options)).predict([
      "it is not bad",
      "it is bad",
      "it is not good",
    ]);
    expect(forecasts.map(({ top }) => top)).toEqual(["up", "down", "down"]);
  });

  test("reads layout only where that gains", async () => {
    const rows = range(5000).map((row) => ({
      text: row % 2 ? `city [n${row}]` : `city n${row}`,
      label: row % 2 ? "tagged" : "plain",
    }));
    const settings = { stories: false };
    const model = await train(rows, { ...options, settings });
    expect((await model.predict(["city [q7]", "city q7"])).map(({ top }) => top)).toEqual([
      "tagged",
      "plain",
    ]);
    expect((await train(labelledCorpus(5000), { ...options, settings })).info.settings.layout).toBe(false);
  });

  test("finds with an MLP what no sum of words can, and still forecasts once its stories are gone", async () => {
    const random = new Random(8);
    const themes = Object.values(THEMES);
    const rows = range(8000).map((row) => {
      const [first, second] = [random.below(3), random.below(3)];
      const text = `${themes[first][random.below(10)]} n${row} ${themes[second][random.below(10)]}`;
      return { text, label: first === second ? "alike" : "unlike" };
    });
    const model = await train(rows, options);
    expect(model.info.validation?.acc1).toBeGreaterThan(0.9);
    expect((await model.predict(["puppy zxqv smile", "puppy zxqv fraud"])).map(({ top }) => top)).toEqual([
      "alike",
      "unlike",
    ]);

    const path = scratchPath("bare.moodcast");
    await model.save(path, { stories: false });
    const [{ top, evidence }] = await (await load(path)).predict(["puppy smile"], { explain: true });
    expect(top).not.toBeNull();
    expect(evidence?.neighbours).toBeUndefined();
  });

  test("lets near copies vote, where no single word tells the label", async () => {
    const random = new Random(9);
    const stories = range(1200).map(() => ({
      words: range(10).map(() => `w${random.below(600)}`),
      label: ["up", "down", "flat"][random.below(3)],
    }));
    const retold = ({ words, label }: (typeof stories)[number]) => ({
      text: [...words.slice(random.below(3))].sort(() => random.fraction() - 0.5).join(" "),
      label,
    });
    const rows = range(3).flatMap(() => stories.map(retold));
    const model = await train(rows, { ...options, vectors: noVectors });
    expect(stateOf(model).learners.find(({ name }) => name === "tfidf-neighbours")?.weight).toBeGreaterThan(
      0,
    );
    const again = stories.map(retold);
    expect((await model.evaluate(again)).acc1).toBeGreaterThan(0.95);

    const path = scratchPath("neighbours.moodcast");
    await model.save(path);
    expect(await sharesOf(await load(path), again[0].text)).toEqual(await sharesOf(model, again[0].text));
  });

  test("shows neighbours, unless told to store no stories", async () => {
    const explained = async (stories: boolean) =>
      (
        await (
          await train(plantedCorpus(), { ...options, settings: { stories } })
        ).predict([texts[1]], { explain: true })
      )[0];
    expect((await explained(true)).evidence?.neighbours?.[0].votes.sad).toBeGreaterThanOrEqual(20);
    expect((await explained(false)).evidence?.neighbours).toBeUndefined();
  });

  test("learns from a story too long to search, with a warning", async () => {
    const words = range(5001).map((at) => `w${at}`);
    const vectors = { words, dimensions: 2, values: Float32Array.from(words.flatMap((_, at) => [1, at])) };
    const reporter = listener();
    const rows = [...plantedCorpus(), { id: "tome", text: words.join(" "), votes: { sad: 1 } }];
    const model = await train(rows, { ...options, vectors, reporter });
    expect(reporter.warnings.join()).toContain("tome");
    expect((await model.predict([texts[1]], { explain: true }))[0]).toMatchObject({
      top: "sad",
      evidence: { neighbours: [] },
    });
  });

  test("stores no more features than it is told to", async () => {
    const model = await train(plantedCorpus(), {
      ...options,
      vectors: noVectors,
      settings: { features: 100 },
    });
    expect((stateOf(model).learners[0].state as NgramWeights).keys.filter(Boolean)).toHaveLength(100);
    expect((await model.evaluate(plantedCorpus(30, 2))).acc1).toBeGreaterThan(0.9);
  });
});
