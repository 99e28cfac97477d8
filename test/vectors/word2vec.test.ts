import { readFileSync } from "node:fs";
import { readVectors, trainVectors } from "moodcast";
import { describe, expect, test } from "vitest";
import { silentReporter } from "../../src/base/reporter.js";
import { range } from "../../src/compute/arrays.js";
import { Heap } from "../../src/compute/heap.js";
import { Random } from "../../src/compute/random.js";
import { inlineRunner } from "../../src/compute/threads.js";
import { cosine } from "../../src/metrics/divergence.js";
import { TokenTableBuilder } from "../../src/text/token-table.js";
import { Buckets } from "../../src/vectors/word2vec/buckets.js";
import { learnVectors } from "../../src/vectors/word2vec/learn.js";
import { END_OF_TEXT, NumberedCorpus } from "../../src/vectors/word2vec/numbered-corpus.js";
import { WORD2VEC_DEFAULTS } from "../../src/vectors/word2vec/settings.js";
import { keepChance } from "../../src/vectors/word2vec/stretches.js";
import type { Word2VecKernel } from "../../src/vectors/word2vec/sweep.js";
import { Weights } from "../../src/vectors/word2vec/weights.js";
import { moodcast } from "../support/command.js";
import { scratchFile, scratchPath } from "../support/files.js";

const tableOf = (...texts: string[]) =>
  texts.reduce((builder, text) => builder.add(text.split(" ")), new TokenTableBuilder()).build();

/** Each line draws its words from one topic. Word `t3w7` is the eighth of the fourth topic. */
function topicText(topics: number, wordsEach: number, lines: number) {
  const random = new Random(5);
  const line = (at: number) => range(12).map(() => `t${at % topics}w${random.below(wordsEach)}`);
  return range(lines)
    .map((at) => `${line(at).join(" ")}\n`)
    .join("");
}

describe("the kernel", () => {
  /** Trains `pairs` of rows, with the last row as the only noise word. */
  function step(rows: number[][], pairs: number[][], negatives: number, rate: number) {
    const heap = new Heap();
    const held = rows.map((row) => heap.copy(Float32Array, row));
    const side = (at: number) =>
      heap.copy(
        Uint32Array,
        range(4).map((pair) => held[(pairs[pair] ?? pairs[0])[at]].byteOffset),
      );
    const noise = heap.copy(Uint32Array, [0, 0, held[rows.length - 1].byteOffset]);
    const scratch = heap.allocate(Uint8Array, 32 * (negatives + 1));
    const { trainPairs } = heap.kernel<Word2VecKernel>("word2vec");
    trainPairs(
      side(0).byteOffset,
      side(1).byteOffset,
      pairs.length,
      4 * rows[0].length,
      noise.byteOffset,
      1,
      negatives,
      scratch.byteOffset,
      1,
      rate,
      rate,
    );
    return held.map((row) => [...row]);
  }

  test("the first pair scores one half on all six targets, a loss of 6 ln 2", () => {
    const [, output, noise] = step(
      [
        [1, 2, 3, 4],
        [0, 0, 0, 0],
        [0, 0, 0, 0],
      ],
      [[0, 1]],
      5,
      0.5,
    );
    expect(output).toEqual([0.25, 0.5, 0.75, 1]);
    expect(noise).toEqual([-1.25, -2.5, -3.75, -5]);
  });

  test.each([1, 3, 4])("%i pairs follow the gradient, and the true word is never a negative", (count) => {
    const random = new Random(count);
    const rows = range(6).map(() => range(12).map(() => Math.fround(0.7 * random.normal())));
    const pairs = [
      [0, 3],
      [1, 5],
      [0, 4],
      [2, 3],
    ].slice(0, count);
    const expected = rows.map((row) => [...row]);
    for (const [input, output] of pairs) {
      for (const [target, label] of output === 5
        ? [[5, 1]]
        : [
            [output, 1],
            [5, 0],
          ]) {
        const score = rows[input].reduce((total, value, at) => total + value * rows[target][at], 0);
        const gradient = 0.001 * (label - 1 / (1 + Math.exp(-score)));
        for (const at of range(12)) {
          expected[input][at] += gradient * rows[target][at];
          expected[target][at] += gradient * rows[input][at];
        }
      }
    }
    expect(step(rows, pairs, 1, 0.001).flat()).toEqual(
      expected.flat().map((value) => expect.closeTo(value, 4.6)),
    );
  });
});

test("a word that is a tenth of the text is kept with probability 0.11", () => {
  expect(keepChance(0.1, 0.001)).toBeCloseTo(0.11, 12);
  expect([keepChance(0.0001, 0.001), keepChance(0.5, 0)]).toEqual([1, 1]);
});

test("negatives are drawn in proportion to count^0.75", () => {
  const weights = new Weights(new Heap(), Float64Array.of(81, 16, 16, 1), WORD2VEC_DEFAULTS);
  const chances = [0, 0, 0, 0];
  const rankAt = (address: number) => weights.addresses.indexOf(address - weights.outputOffset);
  for (const entry of range(4)) {
    const [threshold, below, otherwise] = weights.noise[0].subarray(3 * entry);
    chances[rankAt(below)] += threshold / 2 ** 32 / 4;
    chances[rankAt(otherwise)] += (1 - threshold / 2 ** 32) / 4;
  }
  expect(chances).toEqual([27, 8, 8, 1].map((weight) => expect.closeTo(weight / 44, 6)));
});

test("pairs stay within their text, and each lands in its blocks' bucket", () => {
  const heap = new Heap();
  const weights = new Weights(heap, new Float64Array(2000).fill(1), { ...WORD2VEC_DEFAULTS, dimensions: 4 });
  const buckets = new Buckets(heap, weights, 1, 8);
  buckets.fill(Int32Array.of(0, 1, 3, END_OF_TEXT, 2, 4, END_OF_TEXT), new Random(1));
  const rankAt = (address: number) => weights.addresses.indexOf(address);
  const pairs = Array.from(buckets.starts, (start, bucket) =>
    range(buckets.sizes[bucket]).map(
      (at) =>
        `${rankAt(buckets.inputs[start + at])}${rankAt(buckets.outputs[start + at] - weights.outputOffset)}`,
    ),
  );
  expect(pairs).toEqual([["24", "42"], ["01"], ["10"], ["13", "31"]]);
});

test("a corpus past its memory bounds spills to disk and forgets only rare words", () => {
  const corpus = new NumberedCorpus({ tokensInMemory: 10, distinctWords: 8 });
  for (const at of range(20)) corpus.add(tableOf(`sun rain sun rare${at}`));
  const { words, counts, ranks } = corpus.vocabulary(2);
  const replayed = [...corpus.spool.replay()].map((run) => Array.from(run, (number) => words[ranks[number]]));
  corpus.spool.close();
  expect([words, [...counts]]).toEqual([
    ["sun", "rain"],
    [40, 20],
  ]);
  expect(replayed).toEqual(range(20).map(() => ["sun", "rain", "sun", undefined, undefined]));
  expect(corpus.vocabulary(1).words.length).toBeLessThanOrEqual(8);
});

test("a corpus of two rows gives every word a vector", async () => {
  const options = { seed: 1, runner: inlineRunner, reporter: silentReporter };
  const { words, values } = await learnVectors(tableOf("good news", "flood"), options);
  expect(words).toEqual(["good", "news", "flood"]);
  expect(values.every((value) => Number.isFinite(value) && value !== 0)).toBe(true);
});

describe("training", () => {
  // Over 4,000 words make four blocks, and the text is long enough to start threads.
  const large = scratchFile("topics.txt", topicText(420, 10, 8400));
  const small = scratchFile("small.txt", topicText(2, 5, 50));

  test("words that share contexts end up nearest each other", async () => {
    const { words, values } = await trainVectors(large, {
      dimensions: 18,
      epochs: 10,
      learningRate: 0.05,
      threads: 1,
    });
    const row = (at: number) => values.subarray(18 * at, 18 * at + 18);
    const topic = (at: number) => words[at].split("w")[0];
    for (let at = 0; at < words.length; at += 100) {
      const likeness = words.map((_, other) => (other === at ? -1 : cosine(row(at), row(other))));
      expect(topic(likeness.indexOf(Math.max(...likeness)))).toBe(topic(at));
    }
  });

  test("the seed fixes the file on any number of threads", async () => {
    const run = async (...flags: string[]) => {
      const out = scratchPath("out.bin");
      const { code } = await moodcast([
        "vectors",
        "train",
        large,
        "--out",
        out,
        "--dimensions=8",
        "--epochs=3",
        ...flags,
      ]);
      expect(code).toBe(0);
      return readFileSync(out);
    };
    const alone = await run("--threads=1");
    expect(alone.equals(await run("--threads=3"))).toBe(true);
    expect(alone.equals(await run("--threads=1", "--seed=2"))).toBe(false);
  });

  test("the command reads standard input, and lists the commonest words first", async () => {
    const out = scratchPath("out.vec");
    const input = "Rain, SUN and sun\nsun rain\n";
    const { stderr } = await moodcast(["vectors", "train", "-", "--out", out, "--min-count=2"], { input });
    expect(stderr).toContain("2 words in 100 dimensions");
    expect((await readVectors(out)).words).toEqual(["sun", "rain"]);
  });

  test.each([
    [["--min-count=1000"], /small\.txt: none of the 600 words occurs 1000 times/],
    [["--dimensions=0"], /dimensions must be a whole number from 1/],
    [["--learning-rate=1", "--sample=0", "--negatives=100", "--epochs=20"], /diverged/],
  ])("%j is refused, and the old file stays whole", async (flags, message) => {
    const out = scratchFile("old.vec", "1 1\nold 1\n");
    const { code, stderr } = await moodcast(["vectors", "train", small, "--out", out, ...flags]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readFileSync(out, "utf8")).toBe("1 1\nold 1\n");
  });
});
