import { analyze, load, predict, train } from "moodcast";
import { expect, test } from "vitest";
import { listener, plantedCorpus } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";

const accurate = { accurate: true, reporter: listener() };

test("a model trained with an encoder records it, learns, and answers the same once saved", async () => {
  const model = await train(plantedCorpus(), accurate);
  const unseen = plantedCorpus(30, 2);
  const path = scratchPath("accurate.moodcast");
  await model.save(path);
  expect(model.info.encoder?.revision).toMatch(/^[\da-f]{64}$/);
  expect((await model.evaluate(unseen)).acc1).toBeGreaterThan(0.9);
  expect(await (await load(path)).predict(unseen)).toEqual(await model.predict(unseen));
});

test("the accurate built-ins answer English, leave other languages to the default, and abstain on nonsense", async () => {
  const forecasts = await predict(
    ["Three children die in a house fire", "官员贪污救灾款殴打上访村民", "zxqv blorf"],
    accurate,
  );
  expect(forecasts.map(({ top, model }) => [top, model])).toEqual([
    ["sad", "reactions-en-accurate"],
    ["anger", "reactions-zh"],
    [null, "reactions-en-accurate"],
  ]);
  const [english, chinese] = await analyze(
    ["Third cancelled flight this week. Never again 😡", "今天太开心了"],
    accurate,
  );
  expect([english.topic, english.emotion, chinese.emotion]).toEqual(["travel", "anger", "joy"]);
});

test("a text scores the same alone and beside a long article", async () => {
  const article = "The council met on Tuesday to review the budget. ".repeat(220);
  const [alone] = await predict(["Great news"], accurate);
  const [beside] = await predict(["Great news", article], accurate);
  expect(beside.emotions.love).toBeCloseTo(alone.emotions.love, 5);
});
