import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { openEncoder } from "../../src/vectors/encoder/index.js";

const headlines = readFileSync("test/behaviour/headlines.tsv", "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split("\t")[3]);
const texts = [...headlines, headlines[0], "", headlines.slice(0, 30).join(". ")];

test.each(["english", "multilingual"] as const)(
  "the %s encoder gives a text the same vector alone, in a batch, and from a model file's shared memory",
  async (name) => {
    const identity = shippedEncoder(name);
    const weights = new Uint8Array(new SharedArrayBuffer(identity.weights.length));
    weights.set(identity.weights);
    const [shipped, carried] = [
      await openEncoder(identity),
      await openEncoder({ ...identity, name: "copy", weights }),
    ];
    const alone = [];
    for (const text of texts) alone.push(...(await carried.encode([text])));
    expect(await shipped.encode(texts)).toEqual(Float32Array.from(alone));
  },
);
