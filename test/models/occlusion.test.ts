import { train } from "moodcast";
import { expect, test } from "vitest";
import type { Passage } from "../../src/models/contract.js";
import { effectsByOcclusion } from "../../src/models/occlusion.js";
import { methodNamed } from "../../src/models/registry.js";
import { locateTokens, tokenize } from "../../src/text/tokenizer.js";
import { plantedCorpus } from "../support/corpora.js";

test("a long text is explained in a few readings, by its frequent words that are not stop words", async () => {
  const { data } = await train(plantedCorpus(), { method: "swat" });
  const predictor = await (await methodNamed("swat")).open(data, {});
  const rareWords = Array.from({ length: 5000 }, (_, at) => `zq${at.toString(26).replace(/\d/g, "x$&")}`);
  const text = `${"the funeral of the puppy funeral ".repeat(100)}${rareWords.join(" ")}`;
  const passage = { id: "1", text, tokens: tokenize(text, "standard"), language: "en" } as Passage;
  const [whole] = await predictor.score([passage], false);
  let readings = 0;
  const counting = {
    score(passages: Passage[]) {
      readings += passages.length;
      return predictor.score(passages, false);
    },
  };
  const located = locateTokens(text, "standard");
  const effects = await effectsByOcclusion(counting, passage, located, whole?.shares ?? [], data.info.prior);
  expect(readings).toBe(24);
  expect(effects.has("the")).toBe(false);
  expect(effects.get("funeral")?.[data.info.labels.indexOf("sad")]).toBeGreaterThan(0.1);
});
