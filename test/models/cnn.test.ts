import fc from "fast-check";
import { train } from "moodcast";
import { describe, expect, test } from "vitest";
import { mean, range, softmax, sum } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { initialWeights, layoutOf, rowsBehind } from "../../src/models/cnn/layout.js";
import { Network } from "../../src/models/cnn/network.js";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";

const vectors = plantedVectors(6);
const shape = { words: 14, dimensions: 6, labels: 3 };
const layout = layoutOf(shape);
const options = { method: "cnn", vectors, threads: 1, reporter: listener() };

/** Weights with biases, so that padding has features of its own. */
function randomWeights() {
  const random = new Random(3);
  const weights = initialWeights(shape, random).map((weight) => 2 * weight);
  for (const { biases, outputs } of [layout.first, layout.second, layout.dense, layout.output]) {
    for (let at = 0; at < outputs; at++) weights[biases + at] = 0.3 * random.normal();
  }
  return weights;
}

/** The network as the paper draws it, in doubles, with every row of padding computed. */
function plainShares(weights: ArrayLike<number>, ids: number[]) {
  const apply = (layer: typeof layout.first, input: number[]) =>
    range(layer.width).map((unit) =>
      input.reduce(
        (total, value, at) => total + value * weights[layer.weights + at * layer.width + unit],
        weights[layer.biases + unit],
      ),
    );
  const convolveAndPool = (layer: typeof layout.first, window: number, rows: number[][]) => {
    const outputs = range(rows.length - window + 1).map((at) =>
      apply(layer, rows.slice(at, at + window).flat()).map(Math.tanh),
    );
    return range(outputs.length / 2).map((at) =>
      outputs[2 * at].map((value, unit) => Math.max(value, outputs[2 * at + 1][unit])),
    );
  };
  const input = range(rowsBehind(layout.positions).input).map((row) => {
    const id = ids[row - 2];
    const vector = id === undefined ? [0, 0, 0, 0, 0, 0] : [...vectors.values.subarray(6 * id, 6 * id + 6)];
    return vector.map((value) => value / (Math.hypot(...vector) || 1));
  });
  const features = convolveAndPool(layout.second, 4, convolveAndPool(layout.first, 3, input));
  return softmax(apply(layout.output, apply(layout.dense, features.flat()).map(Math.tanh)).slice(0, 3));
}

describe("the network", () => {
  test("has the paper's shapes for 200 words of 100 dimensions", () => {
    const { first, second, dense, output, positions } = layoutOf({ words: 200, dimensions: 100, labels: 8 });
    expect(rowsBehind(positions)).toEqual({ input: 204, first: 202, pooled: 101, second: 98 });
    expect([first.inputs, first.outputs, second.outputs, positions]).toEqual([300, 18, 300, 49]);
    expect([dense.inputs, dense.outputs, output.outputs]).toEqual([49 * 300, 500, 8]);
  });

  test("skips padding without changing the result, for texts of any lengths", () => {
    const weights = randomWeights();
    const network = new Network(shape, weights, vectors);
    const texts = fc.array(fc.array(fc.nat(39), { maxLength: 14, size: "max" }), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(texts, (batch) => {
        network.read(batch, ({ shares }, text) => {
          expect(shares).toEqual(plainShares(weights, batch[text]).map((share) => expect.closeTo(share, 4)));
        });
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test("has gradients that match finite differences, in every layer and at every position", () => {
    const examples = [
      { ids: [3], shares: [1, 0, 0] },
      { ids: [12, 30, 5, 21, 8, 39, 17], shares: [0.2, 0.5, 0.3] },
      { ids: [25, 1, 14], shares: [0, 0.1, 0.9] },
    ];
    const weights = randomWeights();
    const random = new Random(4);
    const gradients = new Float32Array(weights.length);
    new Network(shape, weights, vectors).differentiate(examples, 0, random, (start, block) =>
      gradients.set(block, start),
    );
    const lossAt = (start: number, direction: number[], step: number) => {
      const moved = Float64Array.from(weights);
      for (const [at, value] of direction.entries()) moved[start + at] += step * value;
      return mean(
        examples.map(
          ({ ids, shares }) =>
            -sum(plainShares(moved, ids).map((share, label) => shares[label] * Math.log(share))),
        ),
      );
    };

    const starts = [
      ...[layout.first, layout.second, layout.output].flatMap((layer) => [layer.biases, layer.weights]),
      layout.dense.biases,
      ...range(layout.positions).map((position) => layout.dense.weights + position * 300 * 500),
    ];
    for (const [part, start] of starts.entries()) {
      const direction = range((starts[part + 1] ?? layout.size) - start).map(() => random.normal());
      const measured = (lossAt(start, direction, 1e-7) - lossAt(start, direction, -1e-7)) / 2e-7;
      expect(sum(direction.map((value, at) => value * gradients[start + at])) / measured).toBeCloseTo(1, 2);
    }
  });
});

describe("cnn", () => {
  test("memorises 20 documents whose labels have nothing to do with their words", async () => {
    const random = new Random(8);
    const rows = plantedCorpus(20).map(({ text }) => ({ text, label: "abc"[random.below(3)] }));
    const model = await train(rows, { ...options, settings: { epochs: 120, patience: 0 } });
    expect((await model.evaluate(rows, { includeSeen: true })).acc1).toBe(1);
  });

  test("reads no more words than its longest training text has, unless told to", async () => {
    const rows = plantedCorpus(6);
    expect((await train(rows, { ...options, settings: { epochs: 1 } })).info.settings.length).toBe(10);
    expect(
      (await train(rows, { ...options, settings: { epochs: 1, length: 24 } })).info.settings.length,
    ).toBe(24);
  });

  test("refuses vectors that have none of the rows' words", async () => {
    const foreign = { ...vectors, words: vectors.words.map((word) => `${word}qq`) };
    await expect(train(plantedCorpus(6), { ...options, vectors: foreign })).rejects.toThrow(/vector/);
  });
});
