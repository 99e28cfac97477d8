import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { mixBits } from "../../src/compute/random.js";
import { NgramBag } from "../../src/models/learners/ngrams/bag.js";
import { emphasisAt, wordKey } from "../../src/models/learners/ngrams/features.js";
import { FeatureCounter, KeyTable } from "../../src/models/learners/ngrams/key-table.js";
import { NgramScorer } from "../../src/models/learners/ngrams/scorer.js";
import { markNegated } from "../../src/text/negation.js";

const keys = fc.integer().map((key) => key | 1);

function plainSlotOf(table: Int32Array, key: number) {
  let slot = Math.floor(((key >>> 0) * table.length) / 2 ** 32);
  while (table[slot] !== key && table[slot] !== 0) slot = (slot + 1) % table.length;
  return slot;
}

function plainBag(tokens: string[]) {
  const [words, phrases] = [new Map<number, number>(), new Map<number, number>()];
  const negated = markNegated(tokens, new Uint8Array(tokens.length));
  const addPair = (first: number, second: number, amount: number) => {
    const key = mixBits(Math.imul(first, 0x9e3779b1) + second) | 1;
    if (!phrases.has(key)) phrases.set(key, amount);
  };
  tokens.map(wordKey).forEach((key, at, all) => {
    words.set(key, Math.hypot(words.get(key) ?? 0, emphasisAt(at) * (negated[at] ? 0.4 : 1)));
    if (negated[at]) addPair(0x2545f491, key, 0.7 * emphasisAt(at));
    if (at > 0) addPair(all[at - 1], key, 0.65 * emphasisAt(at));
  });
  return { words, phrases };
}

test("a key's slot is the one that plain probing finds, in a table with one slot to spare", () => {
  fc.assert(
    fc.property(fc.uniqueArray(keys, { maxLength: 40, size: "max" }), keys, (stored, stranger) => {
      const table = new KeyTable(stored.length + 1);
      for (const key of stored) table.keys[plainSlotOf(table.keys, key)] = key;
      for (const key of [...stored, stranger]) expect(table.slotOf(key)).toBe(plainSlotOf(table.keys, key));
    }),
  );
});

test("a feature counter keeps its numbers as it grows", () => {
  const counter = new FeatureCounter();
  const distinct = [...new Set(range(20_000).map((at) => mixBits(at) | 1))];
  for (const key of [...distinct, ...distinct]) counter.count(key);
  expect(distinct.map((key) => counter.find(key))).toEqual(range(distinct.length));
  expect(new Set(counter.counts)).toEqual(new Set([2]));
});

test("a bag holds what the plain one does, whatever it held before", () => {
  const bag = new NgramBag();
  const token = fc.oneof(fc.constantFrom("not", "sad", ",", "but"), fc.stringMatching(/^[a-f]{1,3}$/));
  fc.assert(
    fc.property(fc.array(token, { maxLength: 700, size: "max" }), (tokens) => {
      bag.fill(tokens);
      for (const [kind, plain] of Object.entries(plainBag(tokens))) {
        const { keys, amounts, count } = bag[kind as "words" | "phrases"];
        expect([...keys.subarray(0, count)]).toEqual([...plain.keys()]);
        expect([...plain.values()].every((amount, at) => Math.abs(amount - amounts[at]) < 1e-12)).toBe(true);
      }
    }),
    { numRuns: 30 },
  );
});

test.each([2, 4, 5, 9])("a word's scores are its stored row, with %i labels", (labels) => {
  const words = ["storm", "rescue", "雨"];
  const [table, rows] = [new Int32Array(4), new Int16Array(4 * (labels + 1))];
  const rowOfWord = (word: number) => range(labels).map((label) => 1000 * word - 77 * label - 1);
  for (const [word, key] of words.map(wordKey).entries()) {
    rows.set([100, ...rowOfWord(word)], plainSlotOf(table, key) * (labels + 1));
    table[plainSlotOf(table, key)] = key;
  }
  const biases = range(labels).fill(0);
  const scorer = NgramScorer.of({ keys: table, rows, step: 1, biases, squaredNorms: [1, 1, 1], cost: 1 });
  expect(words.map((word) => [...scorer.scoresOfWord(word, 1)])).toEqual(range(3).map(rowOfWord));
  expect([...scorer.scoresOfWord("unseen", 1)]).toEqual(biases);
});
