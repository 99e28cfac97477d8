import { readdirSync } from "node:fs";
import { changeModelFile, load } from "moodcast";
import { describe, expect, test } from "vitest";
import { plantedCorpus } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";
import { releasedModel, testStoredForecasts } from "../support/released-models.js";

const formats = readdirSync("test/fixtures").filter((name) => name.startsWith("format-"));

describe.each(formats)("a file of %s", (format) => {
  testStoredForecasts(format, "forecasts.json");

  test.each(["auto", "network"])("keeps the stories of %s, and takes more", async (method) => {
    const path = releasedModel(format, method);
    const titlesIn = async () => {
      const [{ neighbours }] = await (await load(path)).similar(["funeral grief"], { k: 50 });
      return new Map(neighbours.map(({ id, title }) => [id, title]));
    };
    const titlesOf = (stories: { id: string; text: string }[]) =>
      new Map(stories.map(({ id, text }) => [id, expect.stringContaining(text.slice(0, 60))]));
    const [stored, added] = [plantedCorpus(45), plantedCorpus(1, 2)];
    expect(await titlesIn()).toEqual(titlesOf(stored));

    const report = await changeModelFile(path, { add: added, remove: ["s1-0"] });
    expect(report).toMatchObject({ added: ["s2-0"], removed: ["s1-0"], stories: 45 });
    expect(await titlesIn()).toEqual(titlesOf([...stored.slice(1), ...added]));
  });
});

test("a format 2 model without its stories forecasts as its own release's export did", async () => {
  const path = scratchPath("exported.moodcast");
  await (await load(releasedModel("format-2", "auto-network"))).save(path, { stories: false });
  const texts = ["funeral grief", "wedding fraud city"];
  const exported = await load(releasedModel("format-2", "auto-network-exported"));
  expect(await (await load(path)).predict(texts)).toEqual(await exported.predict(texts));
});
