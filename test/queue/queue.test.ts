import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { COMMAND, moodcast } from "../support/command.js";
import { plantedCorpus } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { startQueueServer, startWorker, stop, stopAll } from "../support/queue.js";
import { freePort } from "../support/queue-server.js";

const corpus = jsonlFile(plantedCorpus(1500));
const texts = jsonlFile(plantedCorpus(300, 2));
const model = scratchPath("audience.moodcast");
const longJob = [
  "similar",
  "--model",
  model,
  "--input",
  jsonlFile(plantedCorpus(4000, 3)),
  "-k",
  "30",
  "--format",
  "jsonl",
];
let expected: string;
let port: number;
let url: string;
let server: ChildProcess;

beforeAll(async () => {
  await moodcast([
    "train",
    corpus,
    "--method",
    "network",
    "--set",
    "k=5",
    "--set",
    "sigma=0.2",
    "--out",
    model,
  ]);
  expected = (await moodcast(longJob)).stdout;
  expect(expected.split("\n")).toHaveLength(4001);
});

beforeEach(async () => {
  port = await freePort();
  url = `redis://127.0.0.1:${port}`;
  server = await startQueueServer(port);
});

afterEach(stopAll);

/** Starts the long job on the queue, and returns once its first results are out. */
async function underWay() {
  const child = spawn(process.execPath, [COMMAND, ...longJob, "--queue", url]);
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk) => chunks.push(chunk));
  const ended = once(child, "close").then(([code]) => ({
    code,
    same: Buffer.concat(chunks).toString() === expected,
  }));
  await once(child.stdout, "data");
  return { child, ended };
}

/** Everything on the server, with long values left uncompressed. */
async function everythingStored() {
  const redis = new Redis(url);
  await redis.config("SET", "rdbcompression", "no");
  const keys = await redis.keys("*");
  const values = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
  redis.disconnect();
  return [...keys, ...values].join("\n");
}

test.each([
  ["predict", ["--model", model, "--input", texts, "--explain", "--format", "jsonl"]],
  ["predict", ["--input", texts, "--format", "csv"]],
  ["analyze", ["--input", texts, "--format", "jsonl"]],
  ["similar", ["--model", model, "--input", texts]],
  ["events", ["--method", "network", "--model", model, "--format", "json"]],
  ["compare", [texts, "--methods", "et,swat", "--format", "json"]],
])("%s gives a local run's output, and leaves no text behind (%#)", async (command, args) => {
  const untimed = ({ code, stdout }: { code: number; stdout: string }) => ({
    code,
    stdout: stdout.replace(/Seconds":[^,}]+/g, ""),
  });
  const queued = moodcast([command, ...args, "--queue", url]);
  await vi.waitFor(async () => expect(await everythingStored()).toContain("funeral"), { timeout: 60_000 });
  await Promise.all([startWorker(url), startWorker(url)]);
  expect(untimed(await queued)).toEqual({ ...untimed(await moodcast([command, ...args])), code: 0 });
  expect(await everythingStored()).not.toMatch(/funeral|moodcast}:(shared|part|result)/);
});

test.each([
  ["train", [texts, "--out", scratchPath("queued.moodcast"), "--format", "json"]],
  ["report", ["examples/stories.jsonl", "--format", "json"]],
])("%s has the workers encode its rows, and gives a local run's output", async (command, args) => {
  const queued = moodcast([command, ...args, "--queue", url]);
  await vi.waitFor(async () => expect(await everythingStored()).toContain("encode"), { timeout: 60_000 });
  await startWorker(url);
  expect((await queued).stdout).toBe((await moodcast([command, ...args])).stdout);
  expect((await queued).code).toBe(0);
});

test("a killed worker's part is redone", async () => {
  const doomed = await startWorker(url);
  const { ended } = await underWay();
  await stop(doomed);
  await startWorker(url);
  expect(await ended).toEqual({ code: 0, same: true });
});

test("a job outlives a killed worker and a server that restarts empty", async () => {
  const [doomed] = await Promise.all([startWorker(url), startWorker(url)]);
  const { child, ended } = await underWay();
  await Promise.all([stop(doomed), stop(server)]);
  expect(String(await once(child.stderr, "data"))).toContain("Lost the queue");
  await startQueueServer(port);
  expect(await ended).toEqual({ code: 0, same: true });
});

test("an interrupted job resumes with the parts that were done", async () => {
  await startWorker(url);
  const { child, ended } = await underWay();
  child.kill("SIGINT");
  await ended;
  const { stdout, stderr } = await moodcast([...longJob, "--queue", url]);
  expect(stdout === expected).toBe(true);
  expect(stderr).toMatch(/Reused \d+ parts? already done/);
});

test("a worker that is asked to stop ends cleanly", async () => {
  expect(await stop(await startWorker(url), "SIGTERM")).toBe(0);
});

test("bad input ends the job as it would a local one, leaving no text", async () => {
  await startWorker(url);
  const job = [
    "predict",
    "--model",
    model,
    "--input",
    jsonlFile([...plantedCorpus(200), { text: "grief", id: {} }]),
  ];
  const [local, queued] = [await moodcast(job), await moodcast([...job, "--queue", url])];
  expect(queued).toMatchObject({ code: 2, stdout: local.stdout, stderr: local.stderr });
  expect(await everythingStored()).not.toContain("funeral");
});

test("a server that is not there is named, without the password", async () => {
  await stop(server);
  const { code, stderr } = await moodcast([...longJob, "--queue", `redis://:secret@127.0.0.1:${port}`]);
  expect(code).toBe(1);
  expect(stderr).toContain(`Cannot use the queue at 127.0.0.1:${port}`);
  expect(stderr).not.toContain("secret");
});
