import fc from "fast-check";
import { load, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const fixedKernel = { k: 3, sigma: 0.2 };
const network = (rows = plantedCorpus(30), settings: object = fixedKernel) =>
  train(rows, { method: "network", vectors: plantedVectors(), settings: { ...settings } });

/** One-word stories on a line, so that each distance is a difference of positions. */
function line(positions: number[]) {
  const stories = positions.map((_, place) => ({
    id: `p${place}`,
    text: `w${place}`,
    votes: { up: place + 1, down: 1 },
  }));
  const vectors = {
    words: stories.map(({ text }) => text),
    dimensions: 1,
    values: Float32Array.from(positions),
  };
  const options = {
    method: "network",
    tokenizer: "whitespace",
    vectors,
    settings: { ...fixedKernel, normalize: false },
  } as const;
  return { stories, start: (count: number) => train(stories.slice(0, count), options) };
}

describe.each(["network", "auto"])("a %s model", (method) => {
  const start = () => train(plantedCorpus(60), { method, fast: true, vectors: plantedVectors() });

  test("counts the new words of a story that it takes in", async () => {
    const model = await start();
    expect((await model.predict(["zorblax"]))[0].top).toBeNull();
    const report = await model.add([
      { id: "new", text: "zorblax quake", votes: { happy: 0, sad: 50, angry: 1 } },
    ]);
    expect(report).toMatchObject({ added: ["new"], dropped: [], stories: 61 });
    expect((await model.similar(["zorblax"]))[0].neighbours[0].id).toBe("new");
    expect((await model.predict(["zorblax quake"]))[0].top).toBe("sad");
  });

  test("replaces the votes of a known id, even from a row without text", async () => {
    const model = await start();
    const votes = { happy: 1, sad: 2, angry: 90 };
    expect(await model.add([{ id: "s1-0", text: "", votes }])).toMatchObject({
      added: [],
      updated: ["s1-0"],
      stories: 60,
    });
    expect((await model.similar([plantedCorpus(1)[0].text]))[0].neighbours[0]).toMatchObject({
      id: "s1-0",
      votes,
    });
  });

  test("forgets a removed story, and refuses an id that it does not have", async () => {
    const model = await start();
    await expect(model.remove(["s1-0", "nobody"])).rejects.toThrow(/id nobody\. Nothing was removed/);
    expect(await model.remove(["s1-0"])).toMatchObject({ removed: ["s1-0"], stories: 59 });
    const [{ neighbours }] = await model.similar([plantedCorpus(1)[0].text], { k: 100 });
    expect(neighbours.map(({ id }) => id)).not.toContain("s1-0");
  });
});

test("a grown network forecasts as one trained on all the stories does", async () => {
  const [rows, probes] = [plantedCorpus(60), plantedCorpus(12, 2)];
  const plain = (stories: typeof rows) =>
    stories.map((story) => ({ ...story, text: story.text.replace("!", "") }));
  const grown = await network(plain(rows.slice(0, 20)));
  await Promise.all([grown.add(plain(rows.slice(20, 40))), grown.add(plain(rows.slice(40)))]);
  const whole = await network(plain(rows));
  expect(await grown.predict(probes)).toEqual(await whole.predict(probes));
  expect(grown.info).toMatchObject({ documents: 60, period: whole.info.period, settings: fixedKernel });
  expect(grown.info.prior.sad).toBeCloseTo(whole.info.prior.sad, 12);
});

test("k and σ are tuned again once the network has grown", async () => {
  const model = await network(plantedCorpus(6), {});
  await model.add(plantedCorpus(90).slice(6));
  expect(model.info.settings).toEqual((await network(plantedCorpus(90), {})).info.settings);
  expect(model.info.validation?.n).toBe(90);
});

test("rows without ids never overwrite the stories that had their row numbers", async () => {
  const [first, second] = [1, 2].map((seed) =>
    plantedCorpus(5, seed).map(({ text, votes }) => ({ text, votes })),
  );
  const model = await network(first as never);
  expect(await model.add(second)).toMatchObject({ added: ["6", "7", "8", "9", "10"], updated: [] });
  expect(await model.add(second)).toMatchObject({
    added: [],
    updated: ["6", "7", "8", "9", "10"],
    stories: 10,
  });
});

test.each([
  [{ id: "s1-0", text: "fraud bribe scandal", votes: { sad: 1 } }, /s1-0 already names a different story/],
  [{ id: "x", text: "fraud", votes: { bored: 1 } }, /label "bored".*happy, sad, angry/],
  [{ id: "x", text: "", votes: { sad: 1 } }, /no words, and no stored story has its id/],
  [
    { id: "x", text: Array.from({ length: 5001 }, (_, word) => `w${word}x`).join(" "), votes: { sad: 1 } },
    /Row x has 5,001 distinct words/,
  ],
])("a bad row changes nothing: %#", async (row, message) => {
  const model = await network();
  await expect(model.add([plantedCorpus(1, 9)[0], row])).rejects.toThrow(message);
  expect(model.info.stories).toBe(30);
});

describe("replacement", () => {
  test("points 0, 0.1 and 5 within 0.5 leave 0.1 and 5", async () => {
    const { stories, start } = line([0, 0.1, 5]);
    const report = await (await start(1)).add(stories.slice(1), { replaceWithin: 0.5 });
    expect(report).toMatchObject({
      stories: 2,
      dropped: [{ id: "p0", replacedBy: "p1", distance: expect.closeTo(0.1) }],
    });
  });

  test("an old story that comes late does not replace a newer one", async () => {
    const [early, late] = ["2020-01-01", "2024-01-01"].map((time) => ({
      id: time,
      time,
      text: "grief",
      votes: { a: 1, b: 2 },
    }));
    const model = await network([late] as never);
    expect((await model.add([early], { replaceWithin: 0.5 })).dropped).toEqual([]);
  });

  const positions = fc.uniqueArray(fc.nat(400), { minLength: 3, maxLength: 40 });

  test("drops what taking the stories one at a time would", async () => {
    await fc.assert(
      fc.asyncProperty(positions, fc.nat(200), async (points, radius) => {
        const present = [0];
        for (let next = 1; next < points.length; next++) {
          const gaps = present.map((place) => Math.abs(points[place] - points[next]));
          if (Math.min(...gaps) < radius + 0.5) present.splice(gaps.indexOf(Math.min(...gaps)), 1);
          present.push(next);
        }
        const { stories, start } = line(points);
        const { dropped } = await (await start(1)).add(stories.slice(1), {
          replaceWithin: radius + 0.5,
          threads: 1,
        });
        const left = stories.map(({ id }) => id).filter((id) => !dropped.some((story) => story.id === id));
        expect(left).toEqual(present.map((place) => `p${place}`));
      }),
      { numRuns: 40 },
    );
  });

  test("a maximum size is met exactly, even below the size that the model had", async () => {
    await fc.assert(
      fc.asyncProperty(positions, fc.integer({ min: 1, max: 45 }), async (points, maxSize) => {
        const { stories, start } = line(points);
        const half = points.length >> 1;
        const report = await (await start(half)).add(stories.slice(half), { maxSize, threads: 1 });
        expect(report.stories).toBe(Math.min(maxSize, points.length));
        expect(report.dropped.length).toBe(points.length - report.stories);
        for (const { distance } of report.dropped)
          expect(distance).toBeLessThanOrEqual(report.threshold as number);
      }),
      { numRuns: 40 },
    );
  });
});

describe("rolling evaluation", () => {
  test("scores each story before learning it, in time order, and leaves the model alone", async () => {
    const later = plantedCorpus(15, 2);
    const manual = await network(plantedCorpus(2));
    let total = 0;
    for (const story of later) {
      total += (await manual.evaluate([story], { reporter: listener() })).ap;
      await manual.add([story]);
    }
    const model = await network(plantedCorpus(2));
    const rolling = await model.evaluateRolling(later.toReversed());
    expect(rolling.ap).toBeCloseTo(total / later.length, 9);
    expect(rolling.ap).toBeGreaterThan(rolling.frozen.ap);
    expect([rolling.stories, model.info.stories]).toEqual([17, 2]);
  });

  test("draws accuracy against the share kept, and the distances between stories", async () => {
    const { curve, distances } = await (await network()).evaluateRolling(plantedCorpus(20, 2), {
      keep: [0.02, 0.4],
      step: 20,
    });
    expect(curve?.map(({ keep, stories }) => [keep, stories])).toEqual([
      [1, 50],
      [0.4, 20],
      [0.02, 1],
    ]);
    expect(curve?.[2].acc1).toBeLessThan(curve?.[0].acc1 as number);
    expect(distances.reduce((total, { pairs }) => total + pairs, 0)).toBe((30 * 29) / 2);
  });
});

test("a model saved without its stories holds none of them, and still forecasts", async () => {
  const path = scratchPath("weights.moodcast");
  await (await train(plantedCorpus(), { fast: true, vectors: plantedVectors() })).save(path, {
    stories: false,
  });
  const weights = await load(path);
  expect(weights.info.stories).toBe(0);
  expect((await weights.predict(["funeral grief"]))[0].top).toBe("sad");
  await expect(weights.add(plantedCorpus(1, 2))).rejects.toThrow("stores no stories");
  await expect((await network()).save(path, { stories: false })).rejects.toThrow("nothing but its stories");
});
