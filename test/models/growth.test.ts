import { readFileSync } from "node:fs";
import fc from "fast-check";
import { changeModelFile, load, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { listener, plantedCorpus, plantedVectors, THEMES } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";
import { storedIn } from "../support/stored.js";

const quiet = { reporter: listener(), threads: 1 };
const OPTIONS = {
  network: { method: "network", settings: { k: 3, sigma: 0.2 } },
  auto: { method: "auto", fast: true, settings: { transfer: false } },
};
const start = (method: string, rows, more = {}) =>
  train(rows, { vectors: plantedVectors(), ...OPTIONS[method], ...quiet, ...more });
const PROBES = plantedCorpus(9, 99).map(({ text }) => text);
const sharesOf = async (model, texts = PROBES) =>
  (await model.predict(texts, quiet)).flatMap(({ emotions }) => Object.values(emotions));
const closeTo = (shares: number[]) => shares.map((share) => expect.closeTo(share, 6));

describe.each([
  ["network", 40],
  ["auto", 12],
])("any run of changes to a %s model", (method, numRuns) => {
  // An edit shuffles a story's words and adds one, so that it stays the same story.
  const POOL = plantedCorpus(16, 3).map((story) => ({ ...story, text: story.text.replace("!", "") }));
  const textOf = (story: number, edit: number) =>
    edit === 0 ? POOL[story].text : `${POOL[story].text} ${THEMES.happy[edit]}`;
  const count = fc.nat(30);
  const row = fc.record(
    {
      story: fc.nat(POOL.length - 1),
      edit: fc.nat(2),
      votes: fc.record({ happy: count, sad: count, angry: count }, { requiredKeys: [] }),
    },
    { requiredKeys: ["story"] },
  );
  const step = fc.oneof(
    { arbitrary: fc.record({ add: fc.array(row, { minLength: 1, maxLength: 4 }) }), weight: 4 },
    fc.record({ remove: fc.nat(POOL.length - 1) }),
    fc.constantFrom("again", "reload", "retrain"),
  );
  const isVoted = ({ votes }) => Object.values(votes).some((count) => count > 0);
  const byId = (a, b) => a.id.localeCompare(b.id);

  /** What a plain map of stories makes of some rows, and the documents that say the same to a model. */
  function apply(stories: Map<string, object>, rows) {
    return rows.map(({ story, edit, votes }) => {
      const { id, time } = POOL[story];
      const known = stories.get(id);
      const text = edit === undefined && known ? "" : textOf(story, edit ?? 0);
      const before = known?.votes ?? { happy: 0, sad: 0, angry: 0 };
      const after = { votes: { ...before, ...votes } };
      stories.set(id, { id, time, text: text || known.text, votes: isVoted(after) ? after.votes : before });
      return { id, time, text, votes };
    });
  }

  test("stores what a plain map would, and forecasts as if trained on that", async () => {
    const property = fc.asyncProperty(
      fc.boolean(),
      fc.array(step, { minLength: 2, maxLength: 7 }),
      async (onDisk, steps) => {
        const stories = new Map(POOL.slice(0, 8).map((story) => [story.id, story]));
        const path = scratchPath("run.moodcast");
        let model = await start(method, [...stories.values()]);
        await model.save(path);
        const change = async ({ add = [], remove = [] }) => {
          if (!onDisk) return remove.length > 0 ? model.remove(remove, quiet) : model.add(add, quiet);
          const report = await changeModelFile(path, { add, remove }, quiet);
          model = await load(path);
          return report;
        };
        for (const next of steps) {
          if (next.add) await change({ add: apply(stories, next.add) });
          else if (next === "again") {
            const before = await sharesOf(model);
            expect(await change({ add: [...stories.values()] })).toMatchObject({
              added: [],
              unchanged: stories.size,
            });
            expect(await sharesOf(model)).toEqual(before);
          } else if (typeof next === "string") {
            if (next === "retrain") model = await start(method, [...stories.values()]);
            await model.save(path);
            model = await load(path);
          } else {
            const { id } = POOL[next.remove];
            const removal = change({ remove: [id] });
            await (stories.delete(id) ? removal : expect(removal).rejects.toThrow("Nothing was removed"));
          }
          expect(storedIn(model).sort(byId)).toEqual([...stories.values()].sort(byId));
        }
        const voted = [...stories.values()].filter(isVoted);
        const afresh = await start(method, voted);
        expect(await sharesOf(model)).toEqual(closeTo(await sharesOf(afresh)));
        expect(model.info.documents).toBe(voted.length);
        expect(model.data.learned).toEqual(afresh.data.learned);
      },
    );
    await fc.assert(property, { numRuns, seed: 13 });
  });
});

describe.each(["network", "auto"])("a %s model", (method) => {
  test.each([{}, { refit: false }, { replaceWithin: 0.9 }, { maxSize: 35 }])(
    "has the same bytes after adding a file three times as after once, with %o",
    async (rule) => {
      const path = scratchPath("desk.moodcast");
      await (await start(method, plantedCorpus(30))).save(path);
      const add = plantedCorpus(40, 2)
        .slice(20)
        .map(({ id, ...story }, row) => (row % 2 ? story : { id, ...story }));
      await changeModelFile(path, { add, ...rule }, quiet);
      const once = readFileSync(path);
      for (const _ of [2, 3])
        expect((await changeModelFile(path, { add, ...rule }, quiet)).added).toEqual([]);
      expect(readFileSync(path).equals(once)).toBe(true);
    },
  );

  test.each([true, false])("counts new votes and a corrected text, refitting %s", async (refits) => {
    const rule = refits ? quiet : { ...quiet, refit: false };
    const story = { id: "q", text: "town quake quillfeather tremor", votes: { happy: 0, sad: 90, angry: 0 } };
    const model = await start(method, plantedCorpus(45));
    await model.add([story], rule);
    const [before] = await model.predict([story.text]);
    await model.add([{ id: "q", text: "", votes: { sad: 0, angry: 90 } }], rule);
    const [after] = await model.predict([story.text]);
    expect(after.emotions.angry).toBeGreaterThan(before.emotions.angry + 0.05);

    await model.add([{ id: "q", text: "town quake marrowbank tremor" }], rule);
    const [old, corrected] = await model.predict(["the quillfeather", "the marrowbank"]);
    expect([old.top, corrected.top]).toEqual([null, "angry"]);
  });

  test("stores stories without votes, finds them, and learns nothing from them until they have some", async () => {
    const rows = plantedCorpus(45);
    const unvoted = [
      { id: "u1", text: "funeral zorblax grief", link: "https://example.org/u1", audience: "North" },
      { id: "u2", text: "wedding smile", votes: { happy: 0, sad: 0, angry: 0 } },
    ];
    const texts = [...PROBES, ...unvoted.map(({ text }) => text)];
    const [grown, reporter] = [await start(method, rows), listener()];
    const expected = await sharesOf(grown, texts);
    expect(await grown.add(unvoted)).toMatchObject({ added: ["u1", "u2"], unvoted: 2, stories: 47 });
    const trained = await start(method, [unvoted[0], ...rows, unvoted[1]], { reporter });
    expect(reporter.warnings).toEqual([expect.stringContaining("Stored 2 rows with no votes")]);
    for (const model of [grown, trained]) {
      expect(await sharesOf(model, texts)).toEqual(expected);
      expect(model.info).toMatchObject({ documents: 45, stories: 47 });
      const [{ neighbours }] = await model.similar(["zorblax"]);
      expect(neighbours[0]).toMatchObject({ id: "u1", link: unvoted[0].link, audience: "North" });
    }
    await grown.add([{ id: "u1", text: "", votes: { angry: 200 } }]);
    expect(grown.info.documents).toBe(46);
    expect(await sharesOf(grown, texts)).not.toEqual(expected);
  });
});

test("a story without votes never replaces one that has some", async () => {
  const rows = plantedCorpus(6);
  const model = await start("network", rows);
  const copies = ["a", "b"].map((id, day) => ({ id, time: `2025-01-0${day + 1}`, text: rows[0].text }));
  const { dropped } = await model.add(copies, { replaceWithin: 0.1 });
  expect(dropped.map(({ id, replacedBy }) => [id, replacedBy])).toEqual([["a", "b"]]);
});

describe("refitting", () => {
  test("waits for a change that is large enough, or for the user", async () => {
    const rows = plantedCorpus(430);
    const options = { settings: { stories: true }, method: "linear" };
    const model = await start("auto", rows.slice(0, 400), options);
    for (const row of rows.slice(400, 420)) expect((await model.add([row], quiet)).refitted).toBe(false);
    expect((await model.add(rows.slice(420, 429), quiet)).refitted).toBe(true);
    await model.add(rows.slice(429), quiet);
    expect((await model.add([], { refit: true, ...quiet })).refitted).toBe(true);
    expect(await sharesOf(model)).toEqual(closeTo(await sharesOf(await start("auto", rows, options))));
  });

  test("keeps the settings that the user gave, and chooses the others again", async () => {
    const [rows, settings] = [plantedCorpus(90), { sparsity: 0.25, transfer: false }];
    const model = await start("auto", rows.slice(0, 20), { settings });
    await model.add(rows.slice(20), quiet);
    expect(model.info).toEqual({
      ...(await start("auto", rows, { settings })).info,
      vectors: model.info.vectors,
    });
  });

  test("is not done to a model that has learned more than it stores", async () => {
    const model = await start("auto", plantedCorpus(60));
    expect(await model.add(plantedCorpus(9, 2), { maxSize: 20, ...quiet })).toMatchObject({
      refitted: false,
    });
    expect(model.info.documents).toBe(69);
  });

  test("is not needed to keep recounted votes from being learned again", async () => {
    const rows = plantedCorpus(45);
    const model = await start("auto", rows);
    const before = await sharesOf(model);
    for (let day = 2; day <= 8; day++) {
      const votesOf = ({ votes }) =>
        Object.fromEntries(Object.keys(votes).map((label) => [label, votes[label] * 0.99 ** day]));
      await model.add(
        rows.map((row) => ({ ...row, votes: votesOf(row) })),
        { refit: false, ...quiet },
      );
    }
    expect(await sharesOf(model)).toEqual(before.map((share) => expect.closeTo(share, 2)));
  });
});

test("a model with the shipped encoder is saved, grown and exported, and encodes each story once", async () => {
  const rows = plantedCorpus(36);
  const [path, exported] = [scratchPath("default.moodcast"), scratchPath("weights.moodcast")];
  await (await train(rows.slice(0, 24), quiet)).save(path);
  const { embeddings } = (await load(path)).data.stories;
  expect((await changeModelFile(path, { add: rows.slice(24), remove: ["s1-0"] }, quiet)).refitted).toBe(true);
  const grown = await load(path);
  expect(grown.data.stories.embeddings.scales.subarray(0, 23)).toEqual(embeddings.scales.subarray(1));
  const shares = await sharesOf(grown);
  const afresh = await sharesOf(await train(rows.slice(1), quiet));
  expect(shares).toEqual(afresh.map((share) => expect.closeTo(share, 1)));
  await grown.save(exported, { stories: false });
  expect(await sharesOf(await load(exported))).toEqual(shares);
});
