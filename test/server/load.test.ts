import { spawnSync } from "node:child_process";
import { chmodSync, renameSync } from "node:fs";
import { analyze, load, predict, train } from "moodcast";
import { expect, test, vi } from "vitest";
import { SharedResults } from "../../src/server/shared-results.js";
import { COMMAND } from "../support/command.js";
import { plantedCorpus } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { type Server, startServer } from "../support/server.js";
import { audienceModel, story } from "./audience.js";

/** Many minutes of work, in parts that each take seconds. */
const LONG_REQUEST = JSON.stringify({
  explain: true,
  texts: Array.from({ length: 200 }, (_, row) =>
    plantedCorpus(60, row)
      .map(({ text }) => `The ${text} was there.`)
      .join(" "),
  ),
});

function untilPending(server: Server, count: number) {
  return vi.waitFor(
    async () => expect((await server.get("/metrics")).raw).toContain(`pending_requests ${count}\n`),
    60_000,
  );
}

async function beginLongRequests(server: Server, count: number) {
  const requests = Array.from({ length: count }, () => server.begin("/predict"));
  for (const { sending, answer } of requests) {
    answer.catch(() => {});
    await new Promise((sent) => sending.end(LONG_REQUEST, () => sent(undefined)));
  }
  await untilPending(server, count);
  return requests;
}

test("short requests pass long ones on a single thread, and long ones stop when their clients leave", async () => {
  const server = await startServer(["--threads", "1"]);
  const long = await beginLongRequests(server, 2);
  for (const body of [{ text: "A dog is rescued" }, { text: "A dog is rescued", explain: true }])
    expect((await server.post("/predict", body)).status).toBe(200);
  await untilPending(server, 2);
  for (const { sending } of long) sending.destroy();
  await untilPending(server, 0);
  expect((await server.get("/metrics")).raw).toContain('route="/predict",status="499"} 2');
  const texts = plantedCorpus(20).map(({ text }) => `The ${text} was there.`);
  expect((await server.post("/predict", { texts })).body.results).toEqual(await predict(texts));
  expect(server.log()).not.toContain("failed");
});

test("half a body and a long request delay the exit only by --grace", async () => {
  const server = await startServer(["--threads", "1", "--grace", "1"]);
  await beginLongRequests(server, 1);
  const { sending, answer } = server.begin("/predict");
  answer.catch(() => {});
  sending.write('{"text":');
  await untilPending(server, 2);
  server.child.kill("SIGTERM");
  expect(await server.exited).toEqual([0, null]);
  expect(server.log()).toContain("Cut off 2 requests");
});

test("shared work goes on for the client that stays, and stops when the last one leaves", async () => {
  const results = new SharedResults<string>(2);
  const signals: AbortSignal[] = [];
  const make = (signal: AbortSignal) => new Promise<string>(() => signals.push(signal));
  const clients = [new AbortController(), new AbortController()];
  for (const { signal } of clients) results.get("map", signal, make);
  clients[0].abort();
  expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
  clients[1].abort();
  expect(signals[0].aborted).toBe(true);
  expect(await results.get("map", new AbortController().signal, async () => "afresh")).toBe("afresh");
});

test("a write that cannot be made names its true cause", async () => {
  const path = await audienceModel();
  const server = await startServer(["--model", path, "--threads", "1"]);
  const write = () => server.post("/documents", { documents: [story("x")] });
  renameSync(path, `${path}.away`);
  expect(await write()).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining("deleted or moved") },
  });
  renameSync(`${path}.away`, path);
  chmodSync(path, 0o444);
  expect(await write()).toMatchObject({
    status: 403,
    body: { error: expect.stringContaining("read-only file") },
  });
  chmodSync(path, 0o644);
  expect((await write()).body.added).toEqual(["x"]);
});

test("a request chooses its tier, for a built-in or a file", async () => {
  const path = scratchPath("own.moodcast");
  await (await train(plantedCorpus(30), { threads: 1, settings: { stories: false } })).save(path);
  const server = await startServer(["--threads", "1", "--topic-model", path]);
  const texts = ["The town is in grief after the funeral of a widow"];
  const ask = async (route: string, fields: object) => (await server.post(route, { texts, ...fields })).body;
  for (const [tier, fast] of [
    ["fast", true],
    ["default", false],
  ] as const) {
    const own = await load(path, { fast });
    expect((await ask("/predict", { tier })).results).toEqual(await predict(texts, { fast }));
    expect((await ask("/predict", { tier, model: "reactions-en" })).results).toEqual(
      await predict(texts, { fast }),
    );
    expect((await ask("/predict", { tier, model: "own" })).results).toEqual(await own.predict(texts));
    expect((await ask("/analyze", { tier })).results).toEqual(
      await analyze(texts, { fast, topicModel: own }),
    );
  }
  expect((await ask("/predict", { tier: "accurate", model: "own" })).error).toContain(
    "trained without --accurate",
  );
  expect((await ask("/predict", { tier: "best" })).error).toContain('"tier"');
});

test.runIf(process.platform === "linux")("a limit on virtual memory is named, with the remedy", () => {
  const command = [COMMAND, "train", jsonlFile(plantedCorpus(30)), "--fast", "--out", scratchPath("m")];
  const limited = ["-c", 'ulimit -v 8000000 && exec "$@"', "sh", process.execPath, ...command];
  expect(String(spawnSync("sh", limited).stderr)).toContain('"ulimit -v unlimited"');
});
