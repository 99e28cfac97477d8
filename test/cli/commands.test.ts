import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { load } from "moodcast";
import Papa from "papaparse";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND, moodcast } from "../support/command.js";
import { plantedCorpus } from "../support/corpora.js";
import { jsonlFile, scratchFile, scratchPath } from "../support/files.js";

const corpus = plantedCorpus();
const corpusFile = jsonlFile(corpus);
const model = scratchPath("audience.moodcast");
const predict = ["predict", "--model", model];

beforeAll(async () => {
  expect(await moodcast(["train", corpusFile, "--method", "network", "--out", model])).toMatchObject({
    code: 0,
  });
});

describe("predict", () => {
  test("prints what the library returns, a row an input, at any thread count", async () => {
    const rows = plantedCorpus(3000, 2);
    const expected = await (await load(model)).predict(rows);
    for (const threads of ["1", "3"]) {
      const run = await moodcast([
        ...predict,
        "--input",
        jsonlFile(rows),
        "--format",
        "jsonl",
        "--threads",
        threads,
      ]);
      expect(run.rows()).toEqual(expected);
    }
  });

  test("reads standard input, and keeps 64-bit ids digit for digit", async () => {
    const input = '{"id":1750000000000000001,"text":"grief"}\n{"id":1750000000000000002,"text":""}\n';
    const run = await moodcast([...predict, "--input", "-", "--format", "jsonl"], { input });
    expect(run.rows()).toMatchObject([
      { id: "1750000000000000001", top: "sad" },
      { id: "1750000000000000002", top: null, reason: "the text is empty" },
    ]);
  });

  test("draws bars, largest share first, with the evidence below", async () => {
    const { stdout } = await moodcast([...predict, "funeral tears", "--explain"]);
    expect(stdout).toMatch(/^funeral tears\n {2}sad +\d+% █+/);
    expect(stdout).toMatch(
      /Nearest stories\n.*\n +distance \d\.\d{3}, weight \d+%.*\n +\d+ votes: sad .*\n +matched: /,
    );
  });

  test("sets several texts side by side", async () => {
    const { stdout } = await moodcast([...predict, "funeral tears", "wedding smile"]);
    expect(stdout).toMatch(
      /\[1\] funeral tears\n\[2\] wedding smile\n\n +\[1\] +\[2\]\n +sad +\d+% █+.? +\d+% /,
    );
  });

  test("writes CSV in which no id can run as a formula", async () => {
    const ids = ["=1+1", "+1", "-1", "@SUM(A1)", "=A1\nB1", "\t=1"];
    const input = jsonlFile(ids.map((id) => ({ id, text: "grief" })));
    const { stdout } = await moodcast([...predict, "--input", input, "--format", "csv"]);
    const { data } = Papa.parse<Record<string, string>>(stdout, { header: true, skipEmptyLines: true });
    expect(data.map((row) => row.id)).toEqual(ids.map((id) => `'${id}`));
    expect(Object.keys(data[0]).slice(0, 7)).toEqual([
      "id",
      "top",
      "labels",
      "happy",
      "sad",
      "angry",
      "reason",
    ]);
  });

  test("shows a text's terminal codes without obeying them", async () => {
    const input = jsonlFile([{ id: "\u001b[2J", title: "\u001b]0;title\u0007grief", text: "" }]);
    const { stdout } = await moodcast([...predict, "--input", input]);
    expect(stdout).toContain("grief");
    expect(stdout).not.toContain("\u001b");
  });

  test("answers a row before the next one arrives", async () => {
    const child = spawn(process.execPath, [COMMAND, ...predict, "--input", "-", "--format", "jsonl"]);
    child.stdin.write('{"text":"grief"}\n');
    const [first] = await once(child.stdout, "data");
    child.stdin.end();
    expect(JSON.parse(first).top).toBe("sad");
    await once(child, "close");
  });
});

test("evaluate reports the model beside its prior", async () => {
  const run = await moodcast([
    "evaluate",
    jsonlFile(plantedCorpus(30, 2)),
    "--model",
    model,
    "--format",
    "json",
  ]);
  expect(run.rows()[0]).toMatchObject({ n: 30, acc1: 1, prior: { acc1: expect.closeTo(1 / 3) } });
});

test("info says what the model is, and that it stores stories", async () => {
  const [info] = (await moodcast(["info", model, "--format", "json"])).rows();
  expect(info).toMatchObject({
    method: "network",
    labels: ["happy", "sad", "angry"],
    documents: 90,
    stories: 90,
  });
  expect((await moodcast(["info", model])).stdout).toContain("stores the texts and votes of 90 stories");
});

describe("train", () => {
  test("counts the rows without votes aloud", async () => {
    const rows = [...corpus, { text: "silence" }, { text: "none", votes: { happy: 0, sad: 0, angry: 0 } }];
    const run = await moodcast([
      "train",
      jsonlFile(rows),
      "--method",
      "prior",
      "--out",
      scratchPath("m"),
      "--format",
      "json",
    ]);
    expect(run.stderr).toContain("Skipped 2 rows with no votes");
    expect(run.rows()[0].documents).toBe(90);
  });

  test.each([
    ["a malformed row", `${JSON.stringify(corpus[0])}\n{"text": \n`, /bad\.jsonl, line 2: .*JSON/],
    ["negative votes", '{"text":"a","votes":{"sad":-1}}\n', /bad\.jsonl, line 1: .*negative/],
    ["no votes at all", '{"text":"a"}\n', /votes/],
    ["one label", '{"text":"a","label":"sad"}\n', /at least two/],
  ])("refuses %s and leaves the old model whole", async (_, content, message) => {
    const out = scratchFile("old.moodcast", readFileSync(model));
    const run = await moodcast(["train", scratchFile("bad.jsonl", content), "--out", out]);
    expect(run).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(readFileSync(out).equals(readFileSync(model))).toBe(true);
  });

  test("will not write the model over its own corpus", async () => {
    const run = await moodcast(["train", corpusFile, "--out", corpusFile]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("is also an input") });
  });
});

test.each([
  [["train", corpusFile, "--out", "m", "--method", "magic"], /no method "magic".*network/],
  [["train", corpusFile, "--out", "m", "--method", "network", "--set", "kay=3"], /no setting "kay".*sigma/],
  [["train", corpusFile, "--out", "m", "--method", "network", "--set", "k=1.5"], /k must be a whole number/],
  [["train", corpusFile, "--out", "no/such/folder/m"], /no\/such\/folder\/m: no such file or folder/],
  [["train", "missing.jsonl", "--out", "m"], /missing\.jsonl: no such file/],
  [[...predict], /texts in quotes or --input/],
  [[...predict, "a", "--threads", "0"], /threads must be/],
  [[...predict, "a", "--format", "xml"], /table, jsonl, csv/],
  [["predikt"], /unknown command/],
])("wrong usage exits 2 with a short message: %#", async (args, message) => {
  const { code, stdout, stderr } = await moodcast(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split("\n").length).toBeLessThanOrEqual(2);
});

describe("ends cleanly", () => {
  const longJob = [COMMAND, ...predict, "--input", jsonlFile(plantedCorpus(20_000)), "--format", "jsonl"];

  test("when its reader closes the pipe", async () => {
    const child = spawn(process.execPath, longJob);
    await once(child.stdout, "data");
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  });

  test.skipIf(!existsSync("/dev/full"))("when the disk under its output is full", async () => {
    const child = spawn(process.execPath, longJob, { stdio: ["ignore", openSync("/dev/full", "w"), "pipe"] });
    const [stderr, [code]] = await Promise.all([
      text(child.stderr as NodeJS.ReadableStream),
      once(child, "close"),
    ]);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^error: .*the disk is full.*\n$/),
    });
  });

  test("when there is no room for the model, keeping the old one", async () => {
    const out = scratchPath("old.moodcast");
    await moodcast(["train", corpusFile, "--method", "prior", "--out", out]);
    const old = readFileSync(out);
    const capped = ["-c", 'trap "" XFSZ; ulimit -f 16; exec "$@"', "sh", process.execPath, COMMAND];
    const child = spawn("sh", [...capped, "train", corpusFile, "--method", "network", "--out", out]);
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/error: .*old\.moodcast: .*\n$/),
    });
    expect(readdirSync(dirname(out))).toEqual(["old.moodcast"]);
    expect(readFileSync(out)).toEqual(old);
  });

  test("on Ctrl-C", async () => {
    const child = spawn(process.execPath, longJob);
    await once(child.stdout, "data");
    child.kill("SIGINT");
    child.stdout.resume();
    const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ signal, stderr }).toEqual({ signal: "SIGINT", stderr: "" });
  });
});
