import fc from "fast-check";
import { expect, test } from "vitest";
import { mean, range } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { TransportIndex } from "../../src/transport/transport-index.js";
import { corpora, tableOf, vectorsOf, zipfCorpus } from "./reference.js";

test("a twentieth of the stories holds nearly all the true neighbours", () => {
  const { vectors, texts } = zipfCorpus(new Random(3), { texts: 4030, words: 2000, length: 12 });
  const index = new TransportIndex(tableOf(texts.slice(30)), vectors, { candidates: 200 });
  const hits = texts.slice(0, 30).flatMap((tokens) => {
    const found = index.nearest({ tokens }, 10).map(({ story }) => story);
    return index.nearest({ tokens }, 10, { candidates: 0 }).map(({ story }) => Number(found.includes(story)));
  });
  expect(mean(hits)).toBeGreaterThanOrEqual(0.95);
  expect(index.nearest({ tokens: texts[0] }, Infinity)).toHaveLength(200);
});

test("candidates lie in the scope, fill the count, and are ranked by their exact distances", () => {
  const among = fc.uint8Array({ max: 1, minLength: 25, maxLength: 25 });
  const scopes = fc.record({ below: fc.nat(30), skip: fc.nat(10), among }, { requiredKeys: [] });
  fc.assert(
    fc.property(corpora, fc.integer({ min: 1, max: 8 }), scopes, (corpus, candidates, scope) => {
      const index = new TransportIndex(tableOf(corpus.stories), corpus.vectors, corpus.options);
      const all = index.nearest({ tokens: corpus.query }, Infinity, scope);
      const found = index.nearest({ tokens: corpus.query }, 3, { ...scope, candidates });
      expect(found).toHaveLength(Math.min(3, all.length));
      expect(found).toEqual(all.filter(({ story }) => found.some((other) => other.story === story)));
    }),
  );
});

test("a text that shares no word with the stories is searched exactly", () => {
  const vectors = vectorsOf({ cat: [1, 0], gale: [0, 1], storm: [0.1, 1] });
  const index = new TransportIndex(tableOf([...range(50).map(() => "cat"), "gale"]), vectors, {
    candidates: 2,
  });
  expect(index.nearest({ tokens: ["storm"] }, 1)[0].story).toBe(50);
});

test("a few candidates in a large vocabulary get their exact distances, between exact searches too", () => {
  const { vectors, texts } = zipfCorpus(new Random(4), { texts: 2020, words: 6000, length: 20 });
  const index = new TransportIndex(tableOf(texts.slice(20)), vectors);
  for (const [row, tokens] of texts.slice(0, 20).entries()) {
    const scope = { below: 100 * (row + 1) };
    const found = index.nearest({ tokens }, 20, { ...scope, candidates: 20 });
    const among = new Uint8Array(2000);
    for (const { story } of found) among[story] = 1;
    expect(found).toEqual(index.nearest({ tokens }, Infinity, { ...scope, among }));
    expect(index.nearest({ tokens }, 3, { ...scope, candidates: 20 })).toEqual(found.slice(0, 3));
  }
});
