import { readFileSync } from "node:fs";
import { changeModelFile, compare, evaluatePipeline, load, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { mean } from "../../src/compute/arrays.js";
import { seenBy } from "../../src/inference/seen.js";
import { moodcast } from "../support/command.js";
import { labelledCorpus, listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { jsonlFile, scratchFile, scratchPath } from "../support/files.js";
import { releasedModel } from "../support/released-models.js";

const quiet = { reporter: listener(), threads: 1 };
const [known, fresh] = [plantedCorpus(45), plantedCorpus(30, 2)];
const trained = (method: string, rows = known) =>
  train(rows, { method, fast: true, vectors: plantedVectors(), ...quiet });
const model = await trained("network");

describe("rows that the model learned from", () => {
  test.each(["auto", "network", "swat"])(
    "are left out of %s's scores and counted, from its file too",
    async (method) => {
      const [path, reporter] = [scratchPath("m.moodcast"), listener()];
      await (await trained(method)).save(path);
      const loaded = await load(path);
      const retyped = known
        .slice(0, 5)
        .map(({ text, votes }) => ({ text: ` ${text.toUpperCase()}.`, votes }));
      const scores = await loaded.evaluate([...retyped, ...fresh], { reporter });
      expect(scores).toEqual({
        ...(await loaded.evaluate(fresh)),
        n: 30,
        seen: 5,
        summary: expect.stringContaining("30 new rows, leaving out 5 rows"),
      });
      expect(reporter.warnings).toEqual([expect.stringMatching(/^Left out 5 rows .* --include-seen/)]);
      await expect(loaded.evaluate(known)).rejects.toThrow(/learned from all 45 rows.\n.*--include-seen/);
      expect(await loaded.evaluate(known, { includeSeen: true, ...quiet })).toMatchObject({
        n: 45,
        seen: 45,
      });
    },
  );

  test("are known by their title alone, unless it heads many different texts", async () => {
    const [own, standing] = [
      "Ferry sinks off the northern coast in a storm",
      "Good morning, here is what you need to know",
    ];
    const titled = (rows) => rows.map((row, at) => ({ ...row, title: at === 0 ? own : standing }));
    const learned = await trained("swat", titled(known));
    expect(await learned.evaluate([...titled(fresh), titled(known)[1]], quiet)).toMatchObject({
      n: 29,
      seen: 2,
    });
  });

  test("follow add and remove, and stories without votes are not among them", async () => {
    const grown = await trained("network");
    await grown.add([fresh[0], { ...fresh[1], votes: undefined }]);
    await grown.remove([known[0].id]);
    const seen = async (row) => (await grown.evaluate([row, fresh[9]], quiet)).seen;
    expect([await seen(fresh[0]), await seen(fresh[1]), await seen(known[0])]).toEqual([1, 0, 0]);
  });

  test("are left out of a rolling score, as is a text's second coming", async () => {
    const again = { ...fresh[0], id: "again", time: "2025-01-01" };
    const rolling = await model.evaluateRolling([again, ...known.slice(0, 3), ...fresh], quiet);
    expect(rolling).toEqual({
      ...(await model.evaluateRolling(fresh, quiet)),
      n: 30,
      seen: 4,
      summary: expect.stringContaining("30 new rows, leaving out 4 rows"),
    });
    await expect(model.evaluateRolling(known, quiet)).rejects.toThrow("Nothing is left to score");
  });

  test("are left out of the scores of topic and emotion together", async () => {
    const labelled = await trained("swat", labelledCorpus(45));
    const posts = [...labelledCorpus(6), ...labelledCorpus(9, 2)].map((row) => ({
      ...row,
      topic: row.label,
      emotion: row.label,
    }));
    const options = { topicModel: labelled, emotionModel: labelled, ...quiet };
    expect(await evaluatePipeline(posts, options)).toMatchObject({ n: 9, seen: 6 });
  });

  test("are known to a file of format 2 by its stories, before and after it changes", async () => {
    const path = releasedModel("format-2", "auto");
    expect(await (await load(path)).evaluate([...known, ...fresh], quiet)).toMatchObject({ n: 30, seen: 45 });
    const report = await changeModelFile(path, { add: [...known, fresh[0]] }, quiet);
    expect(report).toMatchObject({ added: [fresh[0].id], unchanged: 45, refitted: false });
    expect(await (await load(path)).evaluate([...known, ...fresh], quiet)).toMatchObject({ n: 29, seen: 46 });

    const reporter = listener();
    await (await load(releasedModel("format-2", "linear"))).evaluate(fresh, { reporter });
    expect(reporter.warnings).toEqual([expect.stringContaining("too old to say which rows")]);
  });
});

describe("rows that a built-in learned from", async () => {
  const LABELS = ["love", "wow", "haha", "sad", "angry"];
  const rowOf = (text: string, label: string) => ({
    text,
    votes: Object.fromEntries(LABELS.map((name) => [name, name === label ? 20 : 1])),
  });
  const hasSeen = ["reactions-en", "reactions-en-fast"].map((fallback) => seenBy({ fallback }));
  const theirs = readFileSync("recipes/data/headlines-subjects.tsv", "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([, label, , text = ""]) => rowOf(text, label))
    .filter((row) => hasSeen.every((seen) => seen(row)))
    .slice(0, 12);
  const asReactions = (rows) => rows.map(({ text }, row) => rowOf(text, ["love", "sad", "angry"][row % 3]));
  const [own, others] = [known, fresh].map(asReactions);

  test.each([false, true])("are left out of its own scores, with fast: %s", async (fast) => {
    const builtIn = await load("reactions-en", { fast });
    expect(await builtIn.evaluate([...theirs, ...others], quiet)).toMatchObject({ n: 30, seen: 12 });
  });

  test.each([{}, { fast: true }, { fast: true, tokenizer: "whitespace" }])(
    "are left out for a model that borrowed from it with %o, and for its export",
    async (options) => {
      const path = scratchPath("weights.moodcast");
      await (await train(own, { ...options, ...quiet })).save(path, { stories: false });
      expect(await (await load(path)).evaluate([...theirs, ...others], quiet)).toMatchObject({
        n: 30,
        seen: 12,
      });
    },
  );

  test("count for a model that did not, but not in its comparison with the built-in", async () => {
    const alone = await train(own, { fast: true, settings: { transfer: false }, ...quiet });
    const { n, seen, builtIn } = await alone.evaluate([...theirs, ...others], quiet);
    const scoresOf = async (some) => {
      const { acc1, ap } = await some.evaluate(others, quiet);
      return { acc1, ap: expect.closeTo(ap, 9) };
    };
    expect([n, seen]).toEqual([42, 0]);
    expect(builtIn).toEqual({
      ...{ model: "reactions-en-fast", n: 30, labels: LABELS, own: await scoresOf(alone) },
      ...(await scoresOf(await load("reactions-en", { fast: true }))),
    });
  });

  test("are left out for every method of a comparison in which one borrows", async () => {
    const options = { fast: true, test: [theirs[0], ...others], ...quiet };
    expect(await compare(own, { ...options, methods: ["auto", "swat"] })).toMatchObject({
      n: 30,
      seen: 1,
      overlap: 0,
    });
    expect(await compare(own, { ...options, methods: ["swat"] })).toMatchObject({ n: 31, seen: 0 });
  });

  test("the command opens with one sentence that sets the model beside guessing and the built-in", async () => {
    const path = scratchPath("m.moodcast");
    await (await train(own, { fast: true, ...quiet })).save(path);
    const { stdout, stderr } = await moodcast(["evaluate", jsonlFile([own[0], ...others]), "--model", path]);
    expect(stdout.split("\n")[0]).toMatch(
      /^On 30 new rows, leaving out 1 row that it had learned from, the model picks the leading label 100.0% of the time, against 33.3% for always guessing \w+ and [\d.]+% for the built-in reactions-en-fast\.$/,
    );
    expect(stderr).toContain("Left out 1 row");
    expect((await moodcast(["evaluate", jsonlFile(own), "--model", path])).code).toBe(2);
  });
});

describe("a file that lacks some of the model's labels", () => {
  const twoLabels = fresh.map(({ votes: { happy, ...votes }, ...row }) => ({
    ...row,
    votes: { ...votes, sad: votes.sad + 0.5 },
  }));

  test("is scored on those that it has, and says so", async () => {
    const reporter = listener();
    const scores = await model.evaluate(twoLabels, { reporter });
    const forecasts = await model.predict(twoLabels);
    const hits = twoLabels.map(({ votes }, row) => {
      const { sad, angry } = forecasts[row].emotions;
      return Number(sad >= angry === votes.sad > votes.angry);
    });
    expect(scores).toMatchObject({ labels: ["sad", "angry"], missingLabels: ["happy"], acc1: mean(hits) });
    expect(reporter.warnings).toEqual([expect.stringMatching(/no column for .?happy/)]);
  });

  test("is scored on all, if its rows only leave out the labels that got no votes", async () => {
    const sparse = [{ ...fresh[0], votes: { sad: 1 } }, ...twoLabels.slice(1)];
    expect((await model.evaluate(sparse, quiet)).labels).toEqual(["happy", "sad", "angry"]);
  });
});

describe("groups", () => {
  const paged = fresh.map((row, at) => ({
    ...row,
    audience: at < 20 ? "North" : at < 28 ? "South" : undefined,
  }));

  test("are each scored as if alone", async () => {
    const { groups } = await model.evaluate(paged, { by: "audience" });
    expect(groups.map(({ group, n }) => [group, n])).toEqual([
      ["North", 20],
      ["South", 8],
      [null, 2],
    ]);
    const { ap, macroF1, prior } = await model.evaluate(paged.slice(20, 28));
    expect(groups[1]).toMatchObject({ ap, macroF1, prior: { acc1: prior.acc1, ap: prior.ap } });
    await expect(model.evaluate(paged, { by: "desk" })).rejects.toThrow('No scored row has a "desk"');
  });

  test.each(["page", "audience", "desk"])("come from the command's --by %s", async (column) => {
    const path = scratchPath("m.moodcast");
    await model.save(path);
    const lines = paged.map(({ text, audience = "", votes }) => [
      text,
      audience,
      audience,
      ...Object.values(votes),
    ]);
    const file = scratchFile("rows.csv", `text,page,desk,happy,sad,angry\n${lines.join("\n")}\n`);
    const { stdout } = await moodcast(["evaluate", file, "--model", path, "--by", column]);
    expect(stdout).toMatch(/^North +20 +1\.000.*\nSouth +8 .*\n\(none\) +2 /m);
  });
});

test("a stream is scored as a list is, however it is cut", async () => {
  const [quick, rows] = [await trained("swat"), plantedCorpus(10_300, 4)];
  async function* inBatches() {
    for (let start = 0; start < rows.length; start += 700) yield rows.slice(start, start + 700);
  }
  expect(await quick.evaluate(inBatches(), quiet)).toEqual(await quick.evaluate(rows, quiet));
});

test("intervals and confidence are checked against what happened, where a model gives them", async () => {
  // Every fourth story gets another's votes, so that the model is sometimes wrong.
  const noisy = (rows) =>
    rows.map((row, at) => (at % 4 ? row : { ...row, votes: rows[(at + 1) % rows.length].votes }));
  const [calibrated, rows] = [
    await trained("linear", noisy(plantedCorpus(400))),
    noisy(plantedCorpus(100, 2)),
  ];
  const cases = (await calibrated.predict(rows)).map(({ confidence, intervals, top }, row) => {
    const { votes } = rows[row];
    const total = votes.happy + votes.sad + votes.angry;
    const isInside = ([label, [low, high]]) =>
      Number(votes[label] / total >= low && votes[label] / total <= high);
    return {
      confidence,
      right: Number(votes[top] >= 20),
      inside: mean(Object.entries(intervals).map(isInside)),
    };
  });
  const meanOf = (list, key: string) => mean(list.map((item) => item[key]));
  const { certainty } = await calibrated.evaluate(rows, quiet);
  const rising = cases.toSorted((a, b) => a.confidence - b.confidence);
  expect(certainty).toMatchObject({
    n: 100,
    inside: expect.closeTo(meanOf(cases, "inside"), 9),
    fifths: [0, 20, 40, 60, 80].map((start) => ({
      confidence: expect.closeTo(meanOf(rising.slice(start, start + 20), "confidence"), 9),
    })),
    gap: expect.closeTo(
      mean(certainty.fifths.map(({ confidence, right }) => Math.abs(confidence - right))),
      9,
    ),
  });
  expect(meanOf(certainty.fifths, "right")).toBeCloseTo(meanOf(cases, "right"), 9);
  expect(await model.evaluate(fresh)).not.toHaveProperty("certainty");
});
