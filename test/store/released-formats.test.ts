import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { changeModelFile, load } from "moodcast";
import { describe, expect, test } from "vitest";
import { plantedCorpus } from "../support/corpora.js";
import { scratchFile } from "../support/files.js";

// These files were written by the release that they are named for. Never make them again.
const formats = readdirSync("test/fixtures").filter((name) => name.startsWith("format-"));

describe.each(formats)("a file of %s", (format) => {
  const folder = join("test/fixtures", format);
  const { texts, forecasts } = JSON.parse(readFileSync(join(folder, "forecasts.json"), "utf8"));
  const unpacked = (method: string) =>
    scratchFile("old.moodcast", gunzipSync(readFileSync(join(folder, `${method}.moodcast.gz`))));

  test.each(Object.keys(forecasts))("forecasts as it did when %s wrote it", async (method) => {
    const rows = await (await load(unpacked(method))).predict(texts);
    expect(rows.map(({ emotions }) => Object.values(emotions))).toEqual(
      forecasts[method].map((shares: number[]) => shares.map((share) => expect.closeTo(share, 5))),
    );
  });

  test.each(["auto", "network"])("keeps the stories of %s, and takes more", async (method) => {
    const path = unpacked(method);
    const titlesIn = async () => {
      const [{ neighbours }] = await (await load(path)).similar(texts, { k: 50 });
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
