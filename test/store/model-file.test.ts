import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import fc from "fast-check";
import { InputError, load, train } from "moodcast";
import { expect, test } from "vitest";
import { pack, unpack } from "../../src/store/blobs.js";
import { moodcast } from "../support/command.js";
import { plantedCorpus, plantedVectors } from "../support/corpora.js";
import { scratchFile, scratchPath } from "../support/files.js";

const model = await train(plantedCorpus(), { method: "network", vectors: plantedVectors() });
const probe = ["funeral grief in the town"];

async function saved() {
  const path = scratchPath("audience.moodcast");
  await model.save(path);
  return path;
}

test("any plain data survives packing", () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.string({ unit: "binary" }),
      fc.integer(),
      fc.float32Array(),
      fc.int8Array(),
      fc.array(fc.string(), { minLength: 60, maxLength: 70 }),
      fc.array(tie("tree"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "a/b", "0", "type", "愤怒"), tie("tree"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(tree, (value) => {
      const blobs = pack({ value });
      expect(unpack((name) => Uint8Array.from(blobs.get(name) ?? []).buffer)).toEqual({ value });
    }),
  );
});

test("a file cut in half is refused with its name, size and remedy", async () => {
  const whole = readFileSync(await saved());
  const path = scratchFile("half.moodcast", whole.subarray(0, whole.length / 2));
  await expect(load(path)).rejects.toThrow(/half\.moodcast: .* cut short at [\d,]+ bytes.* again/);
});

test.each([
  ["an empty file", ""],
  ["a corpus", '{"text":"hello"}\n'.repeat(200)],
])("%s is not taken for a model", async (_, content) => {
  await expect(load(scratchFile("other.moodcast", content))).rejects.toThrow("not a moodcast model");
});

test("a newer format is refused by its number", async () => {
  const path = await saved();
  new Database(path).exec("PRAGMA user_version = 99").close();
  await expect(load(path)).rejects.toThrow(/format 99.*Upgrade moodcast/);
});

test("a missing file's message lists the built-ins", async () => {
  await expect(load("reactions-xx")).rejects.toThrow(/reactions-xx: no such model file.*reactions-en/);
});

test("damage anywhere gives a clear error or the same forecast, never another", async () => {
  const whole = readFileSync(await saved());
  const expected = await model.predict(probe);
  const usedPlaces = [...whole.keys()].filter((place) => whole[place] !== 0);
  const edits = fc.array(fc.tuple(fc.nat(usedPlaces.length - 1), fc.nat(255)), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const damaged = Buffer.from(whole);
      for (const [place, byte] of changes) damaged[usedPlaces[place]] = byte;
      const opened = await load(scratchFile("damaged.moodcast", damaged)).catch((error) => error);
      if (opened instanceof Error) expect(opened).toBeInstanceOf(InputError);
      else expect(await opened.predict(probe)).toEqual(expected);
    }),
  );
});

test("info describes a model as loading it does, without reading its stories or vectors", async () => {
  const path = await saved();
  const database = new Database(path);
  database.exec("DELETE FROM chunks WHERE parcel IN ('model/stories/ids', 'model/vectors/values')").close();
  expect((await moodcast(["info", path, "--format", "json"])).rows()).toEqual([model.info]);
  await expect(load(path)).rejects.toThrow("damaged");
});

test("saving over a private file keeps it private, and leaves no draft", async () => {
  const path = await saved();
  chmodSync(path, 0o600);
  await model.save(path);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(path))).toEqual(["audience.moodcast"]);
});

test("labels that are also names of object properties are ordinary labels", async () => {
  const labels = ["__proto__", "constructor"];
  const rows = [
    { text: "wedding smile", label: labels[0] },
    { text: "funeral grief", label: labels[1] },
  ];
  const path = scratchPath("odd.moodcast");
  await (
    await train(rows, { method: "network", vectors: plantedVectors(), settings: { k: 1, sigma: 1 } })
  ).save(path);
  const [{ emotions, top }] = await (await load(path)).predict(["wedding"]);
  expect(top).toBe("__proto__");
  expect(Object.entries(emotions)).toEqual([
    ["__proto__", 1],
    ["constructor", 0],
  ]);
});
