import { readFileSync } from "node:fs";
import { compare, comparisonReport, comparisonTable, METHOD_NAMES, threadRunner, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { entriesOf } from "../../src/evaluate/entries.js";
import { moodcast } from "../support/command.js";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { inertPage, MARKUP } from "../support/pages.js";

const corpus = plantedCorpus(40);
const unseen = plantedCorpus(20, 2);
const quick = { methods: ["centroid"], vectors: plantedVectors(), threads: 1, reporter: listener() };
const priorOf = ({ methods }) => methods.find(({ method }) => method === "prior");
const withoutTimes = (comparison) =>
  JSON.parse(JSON.stringify(comparison, (key, value) => (key.endsWith("Seconds") ? undefined : value)));

describe("compare", () => {
  test("scores a method as train and evaluate do, and tests the prior against it", async () => {
    const { methods, n } = await compare(corpus, { ...quick, test: unseen });
    const model = await train(corpus, { ...quick, method: "centroid" });
    const {
      prior: { top, ...prior },
      labels,
      n: evaluated,
      seen,
      summary,
      misses,
      builtIn,
      ...scores
    } = await model.evaluate(unseen);
    expect(n).toBe(evaluated);
    expect(methods).toMatchObject([
      {
        method: "centroid",
        ...scores,
        worstErrors: misses,
        versusBest: { difference: 0, interval: [0, 0], p: 1 },
      },
      { method: "prior", ...prior },
    ]);
    expect(methods[1].versusBest.p).toBeLessThan(0.01);
    expect(methods[1].intervals.ap[0]).toBeLessThan(prior.ap);
    expect(methods[1].intervals.ap[1]).toBeGreaterThan(prior.ap);
  });

  test("gives the same result at any thread count", async () => {
    const options = { ...quick, methods: ["centroid", "svm"], folds: 2 };
    expect(withoutTimes(await compare(corpus, { ...options, threads: 2 }))).toEqual(
      withoutTimes(await compare(corpus, options)),
    );
  });

  test("reports a method that fails, and goes on", async () => {
    const reporter = listener();
    const settings = { ngrams: 0, vectors: "none" };
    const { methods, failed } = await compare(corpus, {
      ...quick,
      methods: ["svm", "centroid"],
      settings,
      reporter,
    });
    expect(methods.map(({ name }) => name)).toEqual(["centroid", "prior"]);
    expect(failed).toMatchObject([{ method: "svm", error: expect.stringContaining("no features") }]);
    expect(reporter.warnings).toEqual([expect.stringContaining("svm failed")]);
  });

  test("reports a method whose thread dies, and goes on", async () => {
    const threads = threadRunner({ threads: 1 });
    function* untilSvm(parts) {
      for (const part of parts) {
        if (part.method === "svm") throw new Error("worker exited with code 134");
        yield part;
      }
    }
    const runner = {
      width: 1,
      map: (task, shared, parts) =>
        threads.map(task, shared, task.name === "trial" ? untilSvm(parts) : parts),
    };
    const options = { ...quick, methods: ["swat", "svm", "centroid"], folds: 2, runner };
    const { methods, failed } = await compare(corpus, options);
    expect(methods.map(({ name }) => name).sort()).toEqual(["centroid", "prior", "swat"]);
    expect(failed).toEqual([{ method: "svm", name: "svm", error: "worker exited with code 134" }]);
  });

  test("warns once of a label that only the test rows have", async () => {
    const reporter = listener();
    const test = [...unseen, { text: "city news", votes: { Sad: 1, wow: 9 } }];
    const { labels } = await compare(corpus, { ...quick, test, reporter });
    expect(labels).toEqual(["happy", "sad", "angry", "wow"]);
    expect(reporter.warnings).toEqual([expect.stringMatching(/^No training row has wow/)]);
  });

  test("ranks by the first metric, a loss from the lowest", async () => {
    const { methods } = await compare(corpus, { ...quick, metrics: ["hammingLoss"] });
    expect(methods[0].hammingLoss).toBeLessThan(methods[1].hammingLoss);
  });

  test.each([
    [{ methods: ["nope"] }, /no method "nope".*prior/],
    [{ settings: { nope: 1 } }, /setting "nope".*lexiconWords, words/],
    [{ sweep: { key: "words", values: [5, "many"] } }, /words must be a whole number/],
    [{ sweep: { key: "words", values: [5] }, settings: { words: 6 } }, /in the sweep and nowhere else/],
    [{ metrics: ["nope"] }, /no metric "nope".*acc1/],
    [{ folds: 3, test: unseen }, /in one way/],
    [{ folds: 41 }, /40 rows cannot be divided/],
    [{ testShare: 25 }, /between 0 and 1/],
    [{ accurate: true }, /Leave out --accurate/],
    [{ test: [{ text: "city", label: "sport" }] }, /none of the training rows'/],
  ])("refuses mistake %#, saying what is valid", async (options, message) => {
    await expect(compare(corpus, { ...quick, ...options })).rejects.toThrow(message);
  });
});

describe("the rows of a comparison", () => {
  test("are every reader-emotion method unless named", async () => {
    const namesFor = async (methods?: string[]) =>
      (await entriesOf({ methods })).map(({ name }) => name).sort();
    expect(await namesFor()).toEqual(
      METHOD_NAMES.filter((name) => name !== "svm" && name !== "centroid").sort(),
    );
    expect(await namesFor(["all"])).toEqual(METHOD_NAMES.toSorted());
  });

  test("get the settings and the sweep that their method has", async () => {
    const sweep = { key: "words", values: ["5", 5, 9] };
    expect(await entriesOf({ methods: ["centroid", "svm"], settings: { cost: 4 }, sweep })).toMatchObject([
      { name: "centroid words=5", swept: 5, settings: { words: 5 } },
      { name: "centroid words=9", swept: 9, settings: { words: 9 } },
      { name: "svm", settings: { cost: 4 } },
      { name: "prior", settings: {} },
    ]);
  });
});

describe("the split", () => {
  const onlyPrior = { ...quick, methods: ["prior"] };
  const testedIds = (comparison) =>
    priorOf(comparison)
      .worstErrors.map(({ id }) => id)
      .sort();

  test("tests on the latest rows, whatever their order in the file", async () => {
    const comparison = await compare(corpus.toReversed(), { ...onlyPrior, testShare: 0.1 });
    expect(comparison).toMatchObject({ n: 4, trainingRows: 36, split: "the latest 10% held out" });
    expect(testedIds(comparison)).toEqual(corpus.slice(36).map(({ id }) => id));
  });

  test("is random, and says why, when a row has no time", async () => {
    const rows = [...corpus, { ...unseen[0], time: undefined }];
    expect((await compare(rows, onlyPrior)).split).toMatch(/a random 25%.*not every row has a time/);
    await expect(compare(rows, { ...onlyPrior, split: "time" })).rejects.toThrow(/s2-0 has no time/);
  });

  test("into folds tests each row once", async () => {
    const rows = corpus.slice(0, 7);
    expect(testedIds(await compare(rows, { ...onlyPrior, folds: 3 }))).toEqual(rows.map(({ id }) => id));
  });

  test("leaves out the test rows whose text is on both sides, unless asked", async () => {
    const reporter = listener();
    const test = [...unseen, { ...corpus[3], id: "copy", text: ` ${corpus[3].text.toUpperCase()}` }];
    expect(await compare(corpus, { ...onlyPrior, test, reporter })).toMatchObject({
      n: 20,
      overlap: 1,
      seen: 1,
    });
    expect(reporter.warnings).toEqual([expect.stringMatching(/^Left out 1 row .*first row copy/)]);
    expect(await compare(corpus, { ...onlyPrior, test, includeSeen: true })).toMatchObject({
      n: 21,
      seen: 1,
    });
    await expect(compare(corpus, { ...onlyPrior, test: corpus })).rejects.toThrow("Nothing is left to score");
  });
});

describe("tables and the page", async () => {
  const rows = corpus.map(({ votes: { sad, ...votes }, ...row }) => ({
    ...row,
    id: row.id + MARKUP,
    title: MARKUP,
    votes: { ...votes, [MARKUP]: sad },
  }));
  const sweep = { key: "words", values: [3, 30] };
  const settings = { ngrams: 0, vectors: "none" };
  const comparison = await compare(rows, { ...quick, methods: ["centroid", "svm"], sweep, settings });

  test("each table has a line for every method, failed or not, with as many cells as its header", () => {
    const cellCounts = (format, separator: string) =>
      comparisonTable(comparison, format)
        .replace(/"[^"]*"/g, "")
        .split("\n")
        .filter((line) => line.includes(separator))
        .map((line) => line.split(separator).length);
    expect(cellCounts("markdown", " | ")).toEqual(new Array(6).fill(15));
    expect(cellCounts("latex", " & ")).toEqual(new Array(5).fill(15));
    expect(cellCounts("csv", ",")).toEqual(new Array(5).fill(54));
    expect(comparisonTable(comparison, "latex")).toMatch(/95\\% interval[^<]*\\textbf\{[^<]*\$<\$0\.001/);
  });

  test("a reconstruction says whom it is after", async () => {
    const table = comparisonTable(await compare(corpus, { ...quick, methods: ["swat"] }), "markdown");
    expect(table).toMatch(/\| swat \(after Katz\) \|.*\n\| prior \|/);
  });

  test("the page has every part, and markup in a title, id or label stays text", async () => {
    const page = inertPage(await comparisonReport(comparison));
    const headings = Array.from(page.querySelectorAll("h2, h3"), ({ textContent }) => textContent);
    expect(headings).toEqual(
      expect.arrayContaining([
        "Scores",
        "Intervals",
        "Sweep of words",
        "Confusion matrix",
        "Calibration",
        "Worst errors",
      ]),
    );
    expect(page.querySelector(".prose bdi")?.textContent).toBe(MARKUP);
    expect(page.querySelector(".warning")?.textContent).toContain("svm failed");
  });
});

test("the commands print their reports as JSON or as tables", async () => {
  const [training, test, report, model] = [
    jsonlFile(corpus),
    jsonlFile(unseen),
    scratchPath("report.html"),
    scratchPath("m"),
  ];
  const flags = [
    "--test",
    test,
    "--methods",
    "svm",
    "--set",
    "vectors=none",
    "--sweep",
    "cost=1,2",
    "--threads",
    "1",
  ];
  await (await train(corpus, { method: "prior" })).save(model);
  const [json, table, evaluation] = await Promise.all([
    moodcast(["compare", training, ...flags, "--format", "json", "--report", report]),
    moodcast(["compare", training, ...flags]),
    moodcast(["evaluate", test, "--model", model]),
  ]);
  const [comparison] = json.rows();
  expect(comparison.methods[0]).toMatchObject({ method: "svm", acc1: 1, trainSeconds: expect.any(Number) });
  expect(inertPage(readFileSync(report, "utf8")).querySelector("h1")?.textContent).toBe("2 methods compared");
  expect(table.stdout).toMatch(/^svm cost=\d +0\.9\d\d +0\.\d+ to [\d.]+ +best +1\.000/m);
  expect(evaluation.stdout).toMatch(new RegExp(`^Acc@1( +${priorOf(comparison).acc1.toFixed(3)}){2}$`, "m"));
});
