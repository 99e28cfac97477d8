import { readFileSync } from "node:fs";
import fc from "fast-check";
import Graph from "graphology";
import gexf from "graphology-gexf";
import { train } from "moodcast";
import { expect, test } from "vitest";
import { mean } from "../../src/compute/arrays.js";
import { pearson } from "../../src/metrics/agreement.js";
import { consensusOf } from "../../src/metrics/consensus.js";
import { findCommunities, graphOf } from "../../src/network/communities.js";
import type { Edge } from "../../src/network/edges.js";
import { layOut } from "../../src/network/layout.js";
import { moodcast } from "../support/command.js";
import { plantedCorpus, plantedVectors, THEMES } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const options = { method: "network", vectors: plantedVectors(), settings: { k: 3, sigma: 0.2 } };
const corpus = plantedCorpus(60);
const model = await train(corpus, options);

function pairsOf<Item>(items: Item[]) {
  return items.flatMap((later, place) => items.slice(0, place).map((earlier) => [earlier, later] as const));
}

function bridgedCliques(first: number[], second: number[]) {
  return [...pairsOf(first), ...pairsOf(second), [first[0], second[0]]].map(([a, b]): Edge => [a, b, 1]);
}

test("events are the planted themes, with their words, times and emotions", async () => {
  const { events, meanCmp, shuffledCmp } = await model.events({ threshold: 0.7 });
  expect(events.map(({ size }) => size)).toEqual([20, 20, 20]);
  for (const { top, words, from, to, ids } of events) {
    expect(THEMES[top as keyof typeof THEMES]).toEqual(expect.arrayContaining(words));
    const times = corpus.filter(({ id }) => ids.includes(id)).map(({ time }) => time);
    expect([from, to]).toEqual([times[0], times.at(-1)]);
  }
  expect(meanCmp).toBeGreaterThan(0.9);
  expect(Math.abs(shuffledCmp as number)).toBeLessThan(0.1);
});

test("the edges are exactly the pairs under the threshold, at any thread count", async () => {
  const map = await model.storyMap({ method: "network", threads: 1 });
  const lists = await model.similar(corpus, { k: corpus.length });
  const near = pairsOf([...corpus.keys()]).filter(
    ([earlier, later]) =>
      (lists[later].neighbours.find(({ id }) => id === corpus[earlier].id)?.distance as number) <
      (map.threshold as number),
  );
  expect(near.length).toBeGreaterThan(30);
  expect(map.edges.map(([earlier, later]) => `${earlier} ${later}`).sort()).toEqual(
    near.map((pair) => pair.join(" ")).sort(),
  );
  expect(await model.storyMap({ method: "network", threads: 3 })).toEqual(map);
});

test("a quantile gives that share of the stories an edge", async () => {
  expect((await model.events({ quantile: 1 })).unattached).toBe(0);
  expect((await model.events({ quantile: 0.5 })).unattached).toBeCloseTo(30, -1);
});

test("copies of each story do not shrink the threshold to nothing", async () => {
  const copies = [1, 2, 3].flatMap((copy) =>
    corpus.map((story) => ({ ...story, id: `${story.id}-${copy}` })),
  );
  const [once, thrice] = [model, await train(copies, options)].map((each) =>
    each.events({ method: "network" }),
  );
  expect((await thrice).threshold).toBeGreaterThan(0.7 * ((await once).threshold as number));
});

test("without edges there are no events, or one a story if asked", async () => {
  expect(await model.storyMap({ threshold: 0 })).toMatchObject({
    events: [],
    edges: [],
    unattached: 60,
    meanCmp: null,
  });
  expect((await model.events({ threshold: 0, minSize: 1 })).events[0]).toMatchObject({
    size: 1,
    cmp: null,
    cvp: null,
  });
});

test("two triangles joined by an edge are two communities, with Q = 5/14", () => {
  const { communities, modularity } = findCommunities(graphOf(bridgedCliques([0, 1, 2], [3, 4, 5])), 6, 1);
  expect(communities).toEqual([
    [0, 1, 2],
    [3, 4, 5],
  ]);
  expect(modularity).toBeCloseTo(5 / 14, 12);
});

test("the layout pulls bridged cliques apart, even from a mixed start", () => {
  const [first, second] = [
    [0, 1, 2, 3, 4],
    [5, 6, 7, 8, 9],
  ];
  const points = layOut(graphOf(bridgedCliques(first, second)), [[...first, ...second]], 10, 1);
  const meanGap = (pairs: (readonly number[])[]) =>
    mean(pairs.map(([a, b]) => Math.hypot(points[a].x - points[b].x, points[a].y - points[b].y)));
  expect(2 * meanGap([...pairsOf(first), ...pairsOf(second)])).toBeLessThan(
    meanGap(first.flatMap((a) => second.map((b) => [a, b]))),
  );
});

test("votes (1,2,3), (2,4,6) and (3,2,1) give CMP −1/3, CVP 8/9 and MN 8", () => {
  const rows = [
    [1, 2, 3],
    [2, 4, 6],
    [3, 2, 1],
  ].map((row) => Float64Array.from(row));
  expect(consensusOf(rows)).toEqual({
    cmp: expect.closeTo(-1 / 3, 12),
    cvp: expect.closeTo(8 / 9, 12),
    mn: 8,
  });
});

test("CMP and CVP equal the mean and variance over all pairs", () => {
  const votes = fc.array(fc.nat(3), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(votes, { minLength: 2, maxLength: 8 }), (rows) => {
      const correlations = pairsOf(rows).map(([a, b]) => pearson(a, b));
      const { cmp, cvp } = consensusOf(rows.map((row) => Float64Array.from(row)));
      expect(cmp).toBeCloseTo(mean(correlations), 9);
      expect(cvp).toBeCloseTo(mean(correlations.map((value) => (value - mean(correlations)) ** 2)), 9);
    }),
  );
});

test("the GEXF file has every story and edge, and markup in a title stays text", async () => {
  const title = '<script>alert("x")</script> & ]]>';
  const [path, out] = [scratchPath("model.moodcast"), scratchPath("map.gexf")];
  await (await train([{ ...corpus[0], title: `${title}\u0001` }, ...corpus.slice(1)], options)).save(path);
  const run = await moodcast(["events", "--model", path, "--threshold", "0.7", "--gexf", out]);
  expect(run.stdout).toContain("3 events among stories closer than 0.700");
  const xml = readFileSync(out, "utf8");
  const graph = gexf.parse(Graph, xml);
  expect(xml).not.toContain("<script");
  expect(xml).toContain(
    '<gexf version="1.3" xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz"',
  );
  expect(xml).toMatch(/<viz:color r="\d+" g="\d+" b="\d+"/);
  expect([graph.order, graph.size]).toEqual([60, (await model.storyMap({ threshold: 0.7 })).edges.length]);
  expect(graph.getNodeAttributes(0)).toMatchObject({
    label: `${title} `,
    story: "s1-0",
    emotion: "happy",
    x: expect.any(Number),
  });
});

test("a stock title gives way to the story's opening words", async () => {
  const rows = corpus.map((story) => ({ ...story, title: "Timeline Photos" }));
  const { events: found } = await (await train(rows, options)).events({ threshold: 0.7 });
  const { title, central } = found[0];
  expect(rows.find(({ id }) => id === central).text).toContain(title.replace("…", ""));
});
