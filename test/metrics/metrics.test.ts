import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { byName, range, toShares } from "../../src/compute/arrays.js";
import { assess, outcomesOf } from "../../src/evaluate/assessment.js";
import { hitsTop, pearson } from "../../src/metrics/agreement.js";
import { intervalOf, pairedDifference, resample } from "../../src/metrics/bootstrap.js";
import { cosine, jsDivergence, klDivergence } from "../../src/metrics/divergence.js";
import { averagePrecision, coverage, rankingLoss } from "../../src/metrics/ranking.js";
import { METRIC_NAMES } from "../../src/metrics/scorecard.js";
import { compareRates, rateInterval } from "../../src/metrics/significance.js";
import { leadingLabels, sharesOf } from "../../src/models/targets.js";
import reference from "../fixtures/metrics.json";

function prepare(supervision, rows: number[][], weights: number[][]) {
  const labels = range(rows[0].length).map(String);
  const votes = Float64Array.from(rows.flat());
  const targets = { labels, supervision, votes, shares: sharesOf(votes, labels.length) };
  const forecasts = weights
    .map(toShares)
    .map((shares) => ({ emotions: byName(labels, shares), labels: leadingLabels(shares).map(String) }));
  return { targets, outcomes: outcomesOf(forecasts, targets) };
}

function scored(supervision, rows: number[][], weights: number[][]) {
  const { targets, outcomes } = prepare(supervision, rows, weights);
  return assess(outcomes, targets);
}

const near = (expected: Record<string, number>, digits = 9) =>
  Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, expect.closeTo(value, digits)]));

describe("agrees with scikit-learn and SciPy", () => {
  test.each(reference.cases)(
    "on $supervision full of ties",
    ({ supervision, votes, weights, scores, perLabel }) => {
      const assessment = scored(supervision, votes, weights);
      expect(assessment).toMatchObject(near(scores));
      for (const [name, values] of Object.entries(perLabel)) {
        const ours = Object.values(assessment.perLabel).map((label) => label[name]);
        expect(ours).toEqual(values.map((value) => expect.closeTo(value, 9)));
      }
    },
  );

  test.each(reference.rates)("on the χ² of $table", ({ table: [a, n, c, m], chiSquared, p }) => {
    const result = compareRates(a, n, c, m);
    expect(result.chiSquared).toBeCloseTo(chiSquared, 9);
    expect(result.p / p).toBeCloseTo(1, 9);
  });

  test.each(reference.intervals)("on Wilson's interval for %i of %i", (hits, count, low, high) => {
    expect(rateInterval(hits, count)).toEqual([expect.closeTo(low, 9), expect.closeTo(high, 9)]);
  });
});

describe("worked examples", () => {
  test("either label tied for most votes is a hit", () => {
    const votes = [5, 5, 1];
    expect(
      range(3).map((top) =>
        hitsTop(
          range(3).map((label) => Number(label === top)),
          votes,
        ),
      ),
    ).toEqual([1, 1, 0]);
  });

  test("AP is Pearson's correlation, and 0 for a constant", () => {
    expect(pearson([1, 2, 3], [1, 3, 2])).toBeCloseTo(0.5, 12);
    expect(pearson([0.1, 0.1, 0.1], [1, 3, 2])).toBe(0);
  });

  test("tied scores take the worst rank", () => {
    expect(scored("labels", [[1, 0, 1, 0]], [[4, 3, 3, 0]])).toMatchObject(
      near({ hammingLoss: 0.25, oneError: 0, coverage: 2, rankingLoss: 0.25, averagePrecision: 5 / 6 }),
    );
  });

  test("an empty or full set of true labels cannot be misranked", () => {
    for (const truth of [[], [0, 1]]) {
      expect([rankingLoss([0.2, 0.8], truth), averagePrecision([0.2, 0.8], truth)]).toEqual([0, 1]);
    }
    expect(coverage([0.2, 0.8], [])).toBe(0);
  });

  test("divergences of an even guess from a certainty", () => {
    const values = [klDivergence, jsDivergence, cosine].map((measure) => measure([0.5, 0.5], [1, 0]));
    expect(values).toEqual([Math.LN2, 0.3113, Math.SQRT1_2].map((value) => expect.closeTo(value, 4)));
    expect(cosine([0, 0], [1, 0])).toBe(0);
  });

  test("the two macro-F1s differ", () => {
    const oneHot = (letters: string) => Array.from(letters, (letter) => (letter === "a" ? [1, 0] : [0, 1]));
    expect(scored("label", oneHot("aaab"), oneHot("aabb"))).toMatchObject({
      ...near({ microF1: 0.75, macroF1: 0.7333, harmonicF1: 0.7895, accuracy: 0.75 }, 4),
      confusion: [
        [2, 1],
        [0, 1],
      ],
    });
  });

  test("an empty margin is no evidence", () => {
    expect(compareRates(10, 10, 10, 10)).toEqual({ chiSquared: 0, p: 1 });
  });
});

test("every score is finite and in its range, and the confusion matrix's diagonal is Acc@1", () => {
  const row = fc.array(fc.nat(3), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.tuple(row, row), { minLength: 1 }), (pairs) => {
      const scores = scored(
        "votes",
        pairs.map(([votes]) => votes),
        pairs.map(([, weights]) => weights),
      );
      for (const name of METRIC_NAMES) {
        expect(scores[name]).toBeGreaterThan((name === "ap" ? -1 : 0) - 1e-9);
        expect(scores[name]).toBeLessThan(({ kl: 28, coverage: 3 }[name] ?? 1) + 1e-9);
      }
      const diagonal = scores.confusion.reduce((total, counts, label) => total + counts[label], 0);
      expect(diagonal / pairs.length).toBeCloseTo(scores.acc1, 12);
    }),
  );
});

describe("the paired bootstrap", () => {
  /** A system that is right on the first `right` of 100 rows. */
  function system(right: number, seed = 1) {
    const weights = range(100).map((row) => (row < right ? [1, 0] : [0, 1]));
    return resample(
      prepare(
        "label",
        weights.map(() => [1, 0]),
        weights,
      ).outcomes,
      true,
      seed,
    );
  }

  test("finds no difference between a system and itself", () => {
    expect(pairedDifference(system(60).macroF1, system(60).macroF1)).toEqual({ interval: [0, 0], p: 1 });
  });

  test("gives an accuracy its binomial interval, the same for a seed", () => {
    expect(intervalOf(system(50).acc1)).toEqual([expect.closeTo(0.4, 1.5), expect.closeTo(0.6, 1.5)]);
    expect(system(50).acc1).toEqual(system(50).acc1);
    expect(system(50, 2).acc1).not.toEqual(system(50).acc1);
  });

  test("uses the pairing: five more right and none more wrong is significant", () => {
    const { interval, p } = pairedDifference(system(55).acc1, system(50).acc1);
    expect(interval[0]).toBeGreaterThan(0);
    // A resample misses all five rows with probability 0.95^100.
    expect(p).toBeCloseTo(2 * 0.95 ** 100, 2);
  });
});
