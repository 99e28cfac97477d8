import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { load, readCorpus, train } from "moodcast";
import { beforeAll, expect, test } from "vitest";
import { listener } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const path = scratchPath("own.moodcast");
const HEADLINE = "Toddler pulled alive from a well after two days";
let stories: Awaited<ReturnType<typeof readCorpus>>;

beforeAll(async () => {
  stories = await readCorpus("examples/stories.jsonl", { reporter: listener() });
  await (await train(stories, { reporter: listener() })).save(path);
});

test("a small model starts from the built-in, and reports the scores of both", async () => {
  const model = await load(path);
  expect(model.info.validation.builtIn).toMatchObject({ model: "reactions-en", ap: expect.any(Number) });
  expect(model.info.validation.ap).toBeGreaterThan(model.info.validation.builtIn.ap - 0.01);
  expect((await model.predict([HEADLINE]))[0].top).toBe("love");
});

test("it carries its encoder, and so answers the same in a release that has none of today's built-ins", async () => {
  const release = join(dirname(scratchPath("release")), "release");
  mkdirSync(release);
  for (const part of ["bin", "dist", "package.json", "models/words", "models/built-ins.json"])
    cpSync(part, join(release, part), { recursive: true });
  symlinkSync(resolve("node_modules"), join(release, "node_modules"));
  const args = [join(release, "bin/moodcast.js"), "predict", HEADLINE, "--model", path, "--format", "jsonl"];
  const forecast = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  rmSync(release, { recursive: true });
  expect(forecast).toEqual((await (await load(path)).predict([HEADLINE]))[0]);
});

test("--fast leaves its encoder out", async () => {
  const [whole] = await (await load(path)).predict(["Water bills rise as bosses take bonuses"]);
  const [words] = await (await load(path, { fast: true })).predict([
    "Water bills rise as bosses take bonuses",
  ]);
  expect([whole.top, words.top]).toEqual(["angry", "angry"]);
  expect(words.emotions).not.toEqual(whole.emotions);
});

test("it answers in the languages that its encoder carries over to", async () => {
  const spanish = ["Tres niños mueren en el incendio de su casa"];
  expect((await (await load(path)).predict(spanish))[0].reason).toMatch(/Spanish/);
  const multilingual = await train(stories, { encoder: "multilingual", reporter: listener() });
  expect((await multilingual.predict(spanish))[0]).toMatchObject({ top: "sad", language: "es" });
});
