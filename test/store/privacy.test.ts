import { readFileSync } from "node:fs";
import { changeModelFile, load, METHOD_NAMES, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/compute/random.js";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const quiet = { reporter: listener(), threads: 1, fast: true };
const SECRETS = [
  "quillfeather",
  "5550199",
  "зильберштейн",
  "secret-path",
  "private-id",
  "Hidden Gazette",
  "1999-",
];
const secret = {
  id: "private-id",
  time: "1999-05-05",
  audience: "Hidden Gazette",
  link: "https://example.org/secret-path",
  text: "Quillfeather funeral grief, call 5550199 for Зильберштейн",
  votes: { happy: 0, sad: 30, angry: 1 },
};
const readableIn = (path: string, words = SECRETS) => {
  const bytes = readFileSync(path).toString().toLowerCase();
  return words.filter((word) => bytes.includes(word.toLowerCase()));
};

function russianCorpus() {
  const words = "город пожар школа дорога погода врачи поезд рынок мост выборы театр зима".split(" ");
  const random = new Random(3);
  return plantedCorpus(40).map((story) => ({
    ...story,
    text: random
      .shuffle([...words])
      .slice(0, 7)
      .join(" "),
  }));
}

describe.each([
  ["English", plantedCorpus(40)],
  ["Russian, whose vectors are learned", russianCorpus()],
])("in %s", (_, rows) => {
  test.each([
    ["network", undefined],
    ["auto", undefined],
    ["auto", false],
  ])("a story removed from %s leaves nothing to read or to ask for, refitting %s", async (method, refit) => {
    const path = scratchPath("desk.moodcast");
    await (await train([secret, ...rows], { method, ...quiet })).save(path);
    expect(readableIn(path)).toEqual(SECRETS);
    await changeModelFile(path, { remove: [secret.id], refit }, quiet);
    expect(readableIn(path)).toEqual([]);
    const forecasts = await (await load(path)).predict(["5550199", rows[0].text]);
    expect(forecasts.map(({ top }) => top)).toEqual([null, expect.any(String)]);
  });
});

test("the words that a correction takes out are gone too", async () => {
  const path = scratchPath("desk.moodcast");
  const story = { ...secret, text: "Wedding gift of a puppy at the festival for Quillfeather" };
  await (await train([story, ...plantedCorpus(20)], { method: "network", ...quiet })).save(path);
  await changeModelFile(
    path,
    { add: [{ id: story.id, text: "Wedding gift of a puppy at the festival" }] },
    quiet,
  );
  expect(readableIn(path, ["quillfeather"])).toEqual([]);
});

const REFUSED = ["network", "bow-mlknn", "lda-mlknn", "wlda-mlknn"];
const QUICK = {
  cnn: { epochs: 1, length: 8 },
  "cnn-svm": { epochs: 1, length: 8 },
  plda: { minDocuments: 1 },
};

test.each(METHOD_NAMES)("an export of %s spells out no story's words, or is refused", async (method) => {
  const path = scratchPath("weights.moodcast");
  const rows = [{ ...secret, time: undefined }, ...plantedCorpus(30)];
  const model = await train(rows, { method, settings: QUICK[method], ...quiet });
  if (REFUSED.includes(method))
    return expect(model.save(path, { stories: false })).rejects.toThrow("To share weights only");
  await model.save(path, { stories: false });
  expect(readableIn(path, [...SECRETS, "funeral"])).toEqual([]);

  const [exported, texts] = [await load(path), [secret.text, "Quillfeather", "the wedding fraud!", "zzzz"]];
  const answersOf = async (some) =>
    (await some.predict(texts, { explain: true })).map(({ emotions, top, evidence }) => ({
      shares: Object.values(emotions).map((share) => share.toFixed(4)),
      top,
      words: top && evidence.words[top].map(({ word }) => word).sort(),
    }));
  expect(await answersOf(exported)).toEqual(await answersOf(model));
  await expect(exported.evaluate(rows)).rejects.toThrow("--include-seen");
});

test("an exported model reports its own validation score, not that of the learners that it lost", async () => {
  // Only the word order is shuffled between a story and its copies, so neighbours help.
  const random = new Random(8);
  const words = plantedVectors().words;
  const originals = Array.from({ length: 60 }, () => ({
    words: random.shuffle([...words]).slice(0, 8),
    label: ["a", "b", "c"][random.below(3)],
  }));
  const rows = [0, 1, 2].flatMap(() =>
    originals.map(({ words, label }) => ({ text: random.shuffle([...words]).join(" "), label })),
  );
  const model = await train(rows, { vectors: plantedVectors(), ...quiet });
  const path = scratchPath("weights.moodcast");
  await model.save(path, { stories: false });
  const { validation } = (await load(path)).info;
  expect(validation).toEqual(
    (await train(rows, { vectors: plantedVectors(), settings: { stories: false }, ...quiet })).info
      .validation,
  );
  expect(validation.acc1).toBeLessThan(model.info.validation.acc1);
});
