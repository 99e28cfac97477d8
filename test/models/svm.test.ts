import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { threadRunner } from "../../src/compute/threads.js";
import { stackRows } from "../../src/models/sparse.js";
import { FeatureReader, ngramsOf } from "../../src/models/svm/features.js";
import { marginsOf, trainMachines } from "../../src/models/svm/machines.js";
import { TokenTableBuilder } from "../../src/text/token-table.js";
import { labelledCorpus, listener, plantedVectors, THEMES } from "../support/corpora.js";
import { trainPlainly } from "../support/fitting.js";

const close = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

/** One machine on points whose first `sparseWidth` values are given as a sparse row and the rest as a dense one. */
function solve(
  points: number[][],
  isMember: (row: number) => boolean,
  cost: number,
  { sparseWidth = points[0].length, threads = 1, reporter = listener(), count = 1 } = {},
) {
  const examples = {
    sparse: stackRows(points.length, sparseWidth, points.length * sparseWidth, (row) => ({
      columns: range(sparseWidth),
      values: points[row].slice(0, sparseWidth),
    })),
    dense: Float32Array.from(points.flatMap((point) => point.slice(sparseWidth))),
    denseWidth: points[0].length - sparseWidth,
  };
  return trainMachines(examples, count, isMember, cost, {
    seed: 1,
    runner: threadRunner({ threads }),
    reporter,
  } as never);
}

describe("the solver", () => {
  test.each([
    [2, 1],
    [0.25, 0.5],
  ])("on x = ±1 with C = %d finds w = %d and no bias", async (cost, weight) => {
    expect([...(await solve([[1], [-1]], (row) => row === 0, cost)).weights]).toEqual(close([weight, 0]));
  });

  test("comes within 2% of the least objective that a long subgradient descent finds", async () => {
    const random = new Random(3);
    const signs = range(80).map((row) => (row % 3 ? -1 : 1));
    const points = signs.map((sign) => range(7).map(() => random.normal() + 0.4 * sign));
    const slack = (weights: number[], row: number) =>
      1 - signs[row] * sum([...points[row], 1].map((value, at) => value * weights[at]));
    const objective = (weights: number[]) =>
      sum(weights.map((weight) => weight ** 2)) / 2 +
      sum(signs.map((_, row) => Math.max(0, slack(weights, row))));
    let descended = range(8).map(() => 0);
    for (let step = 1; step <= 3000; step++) {
      const violated = range(80).filter((row) => slack(descended, row) > 0);
      descended = descended.map(
        (weight, at) =>
          weight - (weight - sum(violated.map((row) => signs[row] * (points[row][at] ?? 1)))) / (step + 50),
      );
    }
    const { weights } = await solve(points, (row) => signs[row] > 0, 1, { sparseWidth: 3 });
    expect(objective([...weights])).toBeLessThan(1.02 * objective(descended));
  });

  test("gives a constant to a class that has every example or none", async () => {
    const margins = async (isMember: boolean) =>
      marginsOf(await solve([[1], [-1]], () => isMember, 1), { columns: [0], values: [5] });
    expect([await margins(true), await margins(false)]).toEqual([[10], [-10]]);
  });

  test("warns when it stops before converging", async () => {
    const random = new Random(1);
    const reporter = listener();
    await solve(
      range(60).map(() => [100 * random.normal()]),
      (row) => row % 2 === 0,
      1000,
      { reporter },
    );
    expect(reporter.warnings.join()).toContain("had not converged");
  });

  test("finds the same weights on one thread and on several", async () => {
    const random = new Random(2);
    const points = range(1000).map((row) => range(504).map(() => random.fraction() + (row % 2)));
    const [alone, together] = await Promise.all(
      [1, 2].map((threads) =>
        solve(points, (row) => row % 2 === 0, 1, { sparseWidth: 4, threads, count: 3 }),
      ),
    );
    expect(together).toEqual(alone);
  });
});

describe("the features", () => {
  const tokens = new TokenTableBuilder().add(["x", "y", "x"]).add(["x", "y", "the", "x"]).build();
  const table = { words: ["x", "y"], dimensions: 2, values: Float32Array.of(1.5, 0, 0, 4) };
  const reader = new FeatureReader(ngramsOf(tokens, 2), [table, { ...table, words: ["y", "z"] }]);

  test("are word and pair counts and each table's mean vector, each of unit length", () => {
    const { counts, means } = reader.read(["x", "y", "x"]);
    expect(counts).toEqual({
      columns: [0, 1, 2, 3],
      values: close([2, 1, 1, 1].map((count) => count / Math.sqrt(7))),
    });
    expect([...means]).toEqual(close([0.6, 0.8, 1, 0]));
  });

  test("are zero for unknown words", () => {
    expect(reader.read(["q"])).toEqual({ counts: { columns: [], values: [] }, means: new Float32Array(4) });
  });
});

describe("svm", () => {
  const vectors = plantedVectors();

  test("chooses C on held-out rows, unless it is set", async () => {
    const reporter = listener();
    const { info } = await trainPlainly(labelledCorpus(), "svm", {}, { vectors, reporter });
    expect(reporter.notes.join()).toMatch(/C = 1, .* C = 2, .* C = 4, .* C = 8/);
    expect(info).toMatchObject({ settings: { cost: 2 }, validation: { n: 18, acc1: 1 } });
    const fixed = await trainPlainly(labelledCorpus(), "svm", { cost: 0.5 }, { vectors });
    expect([fixed.info.settings.cost, fixed.info.validation]).toEqual([0.5, undefined]);
  });

  test("uses the feature blocks that it is set to", async () => {
    // Each table alone knows one word that no training row has.
    const renamed = (name: string) => ({
      ...vectors,
      words: vectors.words.with(vectors.words.indexOf("grief"), name),
    });
    const tables = [renamed("sorrow"), renamed("woe")];
    const tops = async (settings: object) => {
      const model = await trainPlainly(labelledCorpus(), "svm", settings, { vectors: tables });
      return (await model.predict(["grief", "sorrow", "woe"])).map(({ top }) => top !== null);
    };
    expect(await tops({})).toEqual([true, true, true]);
    expect(await tops({ vectors: "none" })).toEqual([true, false, false]);
    expect(await tops({ vectors: 2, ngrams: 0 })).toEqual([false, false, true]);
    await expect(tops({ vectors: 3 })).rejects.toThrow(/only 2 tables/);
    await expect(tops({ vectors: "none", ngrams: 0 })).rejects.toThrow(/no features/);
  });

  test("reads word order only with pairs", async () => {
    const rows = range(20).map((row) =>
      row % 2 ? { text: "dog bites man", label: "dull" } : { text: "man bites dog", label: "news" },
    );
    const accuracy = async (ngrams: number) =>
      (
        await (
          await trainPlainly(rows, "svm", { ngrams, vectors: "none" })
        ).evaluate(rows, { includeSeen: true, reporter: listener() })
      ).acc1;
    expect([await accuracy(2), await accuracy(1)]).toEqual([1, 0.5]);
  });

  test("predicts several labels where the rows have several", async () => {
    const rows = labelledCorpus().map(({ text, label }) => ({
      text,
      labels: label === "sad" ? [label, "quiet"] : [label],
    }));
    const [{ labels }] = await (await trainPlainly(rows, "svm", {}, { vectors })).predict([
      THEMES.sad.join(" "),
    ]);
    expect(labels.toSorted()).toEqual(["quiet", "sad"]);
  });
});
