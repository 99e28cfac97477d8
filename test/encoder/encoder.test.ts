import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { packagePath } from "../../src/base/package.js";
import { shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import {
  E5_SMALL,
  type Encoder,
  fetchEncoder,
  isCopyOfBase,
  MULTILINGUAL_MINILM,
  openEncoder,
  resolveEncoder,
} from "../../src/vectors/encoder/index.js";
import { scratchPath } from "../support/files.js";
import { cosine } from "../support/vectors.js";

const REFERENCE = JSON.parse(readFileSync(packagePath("test", "fixtures", "encoders.json"), "utf8"));
const ARTICLE = "The council met on Tuesday to discuss the new parking rules. ".repeat(30);

const vectorOf = (encoder: Encoder, text: string) => encoder.encode([text]);
const similarity = async (encoder: Encoder, a: string, b: string) =>
  cosine(await vectorOf(encoder, a), await vectorOf(encoder, b));

test.each(Object.keys(REFERENCE))(
  "%s agrees with its publisher's library",
  { timeout: 600_000 },
  async (name) => {
    const encoder = await openEncoder(await resolveEncoder(name));
    for (const [text, expected] of Object.entries<number[]>(REFERENCE[name])) {
      const sampled = (await vectorOf(encoder, text)).filter((_, at) => at % 8 === 0);
      // RoBERTa has a few huge activations, beside which 8 bits keep less of the rest.
      expect(cosine(sampled, expected)).toBeGreaterThan(name.includes("roberta") ? 0.93 : 0.99);
    }
  },
);

describe.each([E5_SMALL, MULTILINGUAL_MINILM])("$name", (identity) => {
  test("a text's vector is the same alone and in any batch", async () => {
    // Under another name it remembers none of the first one's vectors.
    const [one, two] = await Promise.all([
      openEncoder(identity),
      openEncoder(await resolveEncoder((await fetchEncoder(identity)) as string)),
    ]);
    const texts = ["Great news", ARTICLE, "Awful news", "", "好消息", "Great news", ARTICLE.repeat(3)];
    const alone = await Promise.all(texts.map((text) => vectorOf(one, text)));
    expect([...(await two.encode(texts))]).toEqual(alone.flatMap((row) => [...row]));
  });

  test("any string gets a row of unit length", async () => {
    const encoder = await openEncoder(identity);
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("", " \n", "\ud800", "[SEP]</s>"));
    await fc.assert(
      fc.asyncProperty(text, async (value) => {
        expect(Math.hypot(...(await vectorOf(encoder, value)))).toBeCloseTo(1, 5);
      }),
      { numRuns: 30 },
    );
    expect(await encoder.encode([])).toHaveLength(0);
  });

  test("the end of a text far longer than the window moves its vector", async () => {
    const encoder = await openEncoder(identity);
    const neutral = ARTICLE.repeat(6);
    const death = await vectorOf(encoder, "Forty people died.");
    const [grim, mild] = await Promise.all(
      ["Forty people died.", "Parking is free."].map((end) => vectorOf(encoder, neutral + end)),
    );
    expect(cosine(grim, death)).toBeGreaterThan(cosine(mild, death));
  });

  test("a copy of its folder stands in for the download", async () => {
    const folder = await fetchEncoder(identity);
    await expect(fetchEncoder(identity, { folder })).resolves.toBe(folder);
  });
});

describe("Chinese", () => {
  test("is nearer its translation than another sentence", async () => {
    const encoder = await openEncoder(MULTILINGUAL_MINILM);
    expect(await similarity(encoder, "四十人死亡", "Forty people died")).toBeGreaterThan(0.8);
    expect(await similarity(encoder, "四十人死亡", "The team won the cup")).toBeLessThan(0.5);
  });

  test("reads the same with spaces between its words", async () => {
    const encoder = await openEncoder(MULTILINGUAL_MINILM);
    expect(await vectorOf(encoder, "这场 比赛 让 观众 愤怒")).toEqual(
      await vectorOf(encoder, "这场比赛让观众愤怒"),
    );
  });
});

test("a repository's own ONNX file is run, one text at a time", async () => {
  const encoder = await openEncoder(await resolveEncoder("Xenova/all-MiniLM-L6-v2"));
  expect(encoder.dimensions).toBe(384);
  expect(await similarity(encoder, "A storm hits the coast", "Hurricane batters the shore")).toBeGreaterThan(
    0.5,
  );
  expect(await similarity(encoder, "A storm hits the coast", "A recipe for apple pie")).toBeLessThan(0.2);
  expect((await encoder.encode(["Great news", ARTICLE])).slice(0, 384)).toEqual(
    await vectorOf(encoder, "Great news"),
  );
});

describe("a folder", () => {
  test("gives the same vectors as the hub, under any name", async () => {
    const folder = scratchPath("copy");
    cpSync(`${await fetchEncoder(E5_SMALL)}`, folder, { recursive: true });
    rmSync(join(folder, "README.md"), { force: true });
    expect(await vectorOf(await openEncoder(await resolveEncoder(folder)), "Great news")).toEqual(
      await vectorOf(await openEncoder(E5_SMALL), "Great news"),
    );
  });

  test("stands in for the download behind --accurate", async () => {
    const accurate = shippedEncoder("accurate");
    expect(await isCopyOfBase(`${await fetchEncoder(accurate)}`, accurate)).toBe(true);
  });

  test.each([
    [packagePath("docs"), /lacks usable weights/],
    ["./no/such/folder", /no such folder/],
    [packagePath("package.json", "inside"), /no such folder/],
  ])("that is no encoder is refused: %s", async (folder, message) => {
    const error = await resolveEncoder(folder).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe("elsewhere", () => {
  async function runIn(setting: string, env: object = {}) {
    const script = packagePath("test", "encoder", "elsewhere.mjs");
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [script, setting, "Great news"], {
      env: { ...process.env, ...env },
    });
    expect(stderr).toBe("");
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  test("worker threads give the same vector and exit cleanly", async () => {
    const vector = [...(await vectorOf(await openEncoder(E5_SMALL), "Great news"))];
    expect(await runIn("workers", { ORT_DISABLE_TELEMETRY: "1" })).toEqual(
      new Array(3).fill({ native: true, vector }),
    );
  });

  test("a worker that cannot switch telemetry off leaves the native runtime unloaded", async () => {
    const results = await runIn("workers", { ORT_DISABLE_TELEMETRY: undefined });
    expect(results.map(({ native }) => native)).toEqual([false, false, false]);
  });

  test("without the native runtime, the portable one gives nearly the same vector", async () => {
    const expected = await vectorOf(await openEncoder(E5_SMALL), "Great news");
    const [{ native, vector }] = await runIn("portable");
    expect(native).toBe(false);
    expect(cosine(vector, expected)).toBeGreaterThan(0.995);
  });

  test("the vector cache returns what was computed, and holds no text", async () => {
    const folder = scratchPath("vectors");
    const plain = await runIn("main", { MOODCAST_EMBEDDING_CACHE: undefined });
    for (let run = 0; run < 2; run++)
      expect(await runIn("main", { MOODCAST_EMBEDDING_CACHE: folder })).toEqual(plain);
    const kept = readdirSync(folder).map((file) => readFileSync(join(folder, file)));
    expect(
      kept.some((bytes) =>
        bytes.includes(Buffer.from(Float32Array.from(plain[0].vector.slice(0, 8)).buffer)),
      ),
    ).toBe(true);
    expect(kept.some((bytes) => bytes.includes("Great news"))).toBe(false);
  });
});
