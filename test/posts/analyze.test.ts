import { analyze, analyzeStream, evaluatePipeline } from "moodcast";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/compute/arrays.js";
import { threadRunner } from "../../src/compute/threads.js";
import { moodcast } from "../support/command.js";
import { listener } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { modelFlags, modelOf, models, postOf } from "./support.js";

const flags = await modelFlags(scratchPath);

describe("analyze", () => {
  test("tells afraid of travel from angry about travel", async () => {
    const rows = await analyze(
      [postOf("travel", "fear"), { id: 7, text: postOf("travel", "anger") }],
      models,
    );
    expect(rows).toMatchObject([
      { id: "1", topic: "travel", emotion: "fear" },
      { id: "7", topic: "travel", emotion: "anger" },
    ]);
    expect([sum(Object.values(rows[0].topics)), sum(Object.values(rows[0].emotions))]).toEqual([
      expect.closeTo(1, 12),
      expect.closeTo(1, 12),
    ]);
  });

  test("picks the built-ins by language and names them", async () => {
    expect(
      await analyze(["Third cancelled flight this week. Never again 😡", "这场比赛让观众很愤怒"]),
    ).toMatchObject([
      { topic: "travel", emotion: "anger", topicModel: "topics-en", emotionModel: "emotions-en" },
      {
        topic: "sport",
        emotion: "anger",
        topicModel: "topics-zh",
        emotionModel: "emotions-zh",
        language: "zh",
      },
    ]);
  });

  test("gives what each model predicts alone, even when their tokenizers differ", async () => {
    const emotionModel = await modelOf({ anger: "LATE!", joy: "late" }, { tokenizer: "whitespace" });
    const texts = ["hotel LATE!", "goal late"];
    const rows = await analyze(texts, { ...models, emotionModel });
    expect(rows.map(({ emotion }) => emotion)).toEqual(["anger", "joy"]);
    expect(rows.map(({ topics }) => topics)).toEqual(
      (await models.topicModel.predict(texts)).map(({ emotions }) => emotions),
    );
  });

  test("says which answer is missing, and why", async () => {
    expect(await analyze(["", "panic", "hotel"], models)).toMatchObject([
      { topic: null, emotion: null, reason: "the text is empty", topics: { sport: 0.5, travel: 0.5 } },
      { topic: null, emotion: "fear", reason: expect.stringMatching(/^no topic: /) },
      { topic: "travel", emotion: null, reason: expect.stringMatching(/^no emotion: /) },
    ]);
  });

  test("explains both answers", async () => {
    const [{ evidence }] = await analyze(["hotel panic"], { ...models, explain: true });
    expect([evidence?.topic.words.travel[0].word, evidence?.emotion.words.fear[0].word]).toEqual([
      "hotel",
      "panic",
    ]);
  });

  test("answers alike on threads", async () => {
    const texts = new Array(30).fill([postOf("sport", "joy"), "", postOf("travel", "fear")]).flat();
    const runner = threadRunner({ threads: 2, offload: true });
    expect(await analyze(texts, { ...models, runner })).toEqual(
      await analyze(texts, { ...models, threads: 1 }),
    );
  });

  test("answers an endless stream as it comes", async () => {
    function* endless() {
      for (;;) yield postOf("sport", "joy");
    }
    const stream = analyzeStream(endless(), { ...models, threads: 1 });
    expect((await stream.next()).value).toMatchObject([{ id: "1", topic: "sport" }]);
    await stream.return(undefined);
  });

  test("the command prints the library's rows, as JSON Lines, CSV or a table", async () => {
    const rows = [{ id: "=1+1", text: `${postOf("sport", "anger")} \u001b[2J` }];
    const run = (format: string) =>
      moodcast(["analyze", "--input", jsonlFile(rows), "--format", format, ...flags]);
    const [jsonl, csv, table] = await Promise.all(["jsonl", "csv", "table"].map(run));
    expect(jsonl.rows()).toEqual(await analyze(rows, models));
    expect(csv.stdout).toMatch(
      /^id,topic,emotion,topic:sport,topic:travel,emotion:anger,.*\n"'=1\+1",sport,anger,0\.\d+,/,
    );
    expect(table.stdout).toMatch(/sport +\d+% +anger +\d+%/);
    expect(table.stdout).not.toContain("\u001b");
  });
});

describe("evaluating the pipeline", () => {
  /** Of ten posts, six are read rightly, one has the wrong topic and three have the wrong emotion. */
  const rows = [
    ...new Array(5).fill({ text: postOf("travel", "fear"), topic: "travel", emotion: "fear" }),
    { text: postOf("sport", "joy"), topic: "Sport", emotion: "JOY" },
    { text: postOf("travel", "joy"), topic: "sport", emotion: "joy" },
    ...new Array(3).fill({ text: `${postOf("sport", "anger")} smile`, topic: "sport", emotion: "joy" }),
  ];

  test("counts a post as right only if both labels are, and tests that against chance and the majority", async () => {
    const { n, topic, emotion, both } = await evaluatePipeline(rows, models);
    expect([n, topic.accuracy, emotion.accuracy, both.accuracy]).toEqual([10, 0.9, 0.7, 0.6]);
    expect(topic.macroF1).toBeCloseTo((10 / 11 + 8 / 9) / 2, 12);
    expect(both.chance.accuracy).toBe(0.25);
    expect(both.majority).toMatchObject({ label: "travel, fear", accuracy: 0.5 });
    expect(topic.majority.chiSquared).toBeCloseTo((20 * (9 * 5 - 1 * 5) ** 2) / (10 * 10 * 14 * 6), 12);
  });

  test("a closed test offers only the labels that it has", async () => {
    expect((await evaluatePipeline(rows, { ...models, closed: true })).emotion.accuracy).toBe(1);
  });

  test("warns of rows without both labels, and of labels that a model lacks", async () => {
    const reporter = listener();
    const odd = [{ text: "hotel" }, { text: "hotel smile", topic: "food", emotion: "joy" }];
    expect((await evaluatePipeline([...rows, ...odd], { ...models, reporter })).n).toBe(11);
    expect(reporter.warnings).toEqual([
      expect.stringContaining("Skipped 1 row"),
      expect.stringContaining("never answers food"),
    ]);
  });

  test("the command reads both columns, from a pipe too", async () => {
    const input = `text,about,emotion\n${rows.map((row) => Object.values(row).join()).join("\n")}\n`;
    const [named, unnamed] = await Promise.all([
      moodcast(["evaluate", "-", "--topic", "about", "--format", "json", ...flags], { input }),
      moodcast(["evaluate", "-", ...flags], { input }),
    ]);
    expect(named.rows()).toEqual([await evaluatePipeline(rows, models)]);
    expect(unnamed).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"topic" for --topic. Without --model'),
    });
  });
});
