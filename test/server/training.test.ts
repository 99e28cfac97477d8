import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, readCorpus, train } from "moodcast";
import { beforeAll, expect, test, vi } from "vitest";
import { Job, Preview, TrainingStatus } from "../../src/server/schemas/training.js";
import { plantedCorpus } from "../support/corpora.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { type Server, startServer } from "../support/server.js";

const folder = scratchPath("models");
const start = (...args: string[]) => startServer(["--folder", folder, "--fast", "--threads", "1", ...args]);
let server: Server;

beforeAll(async () => {
  server = await start();
});

function tableOf(stories: ReturnType<typeof plantedCorpus>, header = "id,date,message,happy,sad,angry") {
  const lines = stories.map(({ id, time, text, votes }) => [id, time, text, ...Object.values(votes)].join());
  return [header, ...lines].join("\n");
}

async function upload(table: string, name = "may.csv") {
  return (await server.call(`/train/uploads?name=${encodeURIComponent(name)}`, { body: table })).body.upload;
}

function ended(id: string) {
  const read = async () => Job.parse((await server.get(`/train/jobs?id=${id}`)).body);
  return vi.waitUntil(() => read().then((job) => job.state !== "running" && job), {
    timeout: 100_000,
    interval: 200,
  });
}

async function trained(request: object) {
  const { body } = await server.post("/train", request);
  expect(body).toMatchObject({ state: "running" });
  return ended(body.id);
}

const remove = (path: string) => server.call(path, { method: "DELETE" });
const bytesOf = (name: string) => readFileSync(join(folder, `${name}.moodcast`));

test("an export is previewed, trained on, judged, and still served after a restart", async () => {
  const stories = plantedCorpus(100);
  stories[99].votes = { happy: 0, sad: 30, angry: 0 };
  const table = tableOf(stories);
  const id = await upload(table);
  const preview = Preview.parse((await server.post("/train/preview", { upload: id })).body);
  expect(preview).toMatchObject({
    labels: ["happy", "sad", "angry"],
    chosen: { text: ["message"], time: "date" },
  });
  expect(preview.rows[0]).toMatchObject({ id: "s1-0", votes: stories[0].votes });

  const { state, verdict } = await trained({ model: "Über uns", upload: id, columns: preview.chosen });
  expect({ state, ...verdict }).toMatchObject({ state: "done", n: 20, model: { acc1: 0.95 } });
  expect(verdict?.guessing.acc1).toBeLessThan(0.5);
  expect(verdict?.misses[0]).toMatchObject({ id: "s1-99", title: stories[99].text, actual: { sad: 1 } });
  expect(verdict?.labels[0]).toMatchObject({ label: "sad", weak: false });
  expect(readFileSync(join(folder, "Über uns.verdict.json"), "utf8")).not.toContain(stories[99].text);
  expect(readdirSync(folder).sort()).toEqual(["Über uns.moodcast", "Über uns.verdict.json"]);

  server.child.kill("SIGTERM");
  await server.exited;
  server = await start();
  expect(server.log()).toContain(folder);
  expect(TrainingStatus.parse((await server.get("/train")).body).models).toMatchObject([
    { name: "Über uns", verdict },
  ]);
  const direct = await train(await readCorpus(scratchFile("may.csv", table)), { fast: true });
  const { body } = await server.post("/predict", { text: "funeral grief", model: "Über uns" });
  expect(body.results).toEqual(await direct.predict(["funeral grief"]));
});

test("the verdict on reactions stands beside the built-in's score on the same rows", async () => {
  const stories = plantedCorpus(60).map((story) => ({ ...story, text: `This is the ${story.text}` }));
  const { verdict } = await trained({
    model: "page",
    upload: await upload(tableOf(stories, "id,date,message,love,sad,angry")),
  });
  expect(verdict).toMatchObject({
    n: 12,
    builtIn: { name: "reactions-en-fast" },
    summary: expect.stringMatching(/built-in.*only a rough idea/),
  });
});

test("a model is grown, downloaded and deleted", async () => {
  await trained({ model: "desk", upload: await upload(tableOf(plantedCorpus(30))) });
  const job = await trained({
    model: "desk",
    mode: "grow",
    upload: await upload(tableOf(plantedCorpus(15, 2))),
  });
  expect(job).toMatchObject({ grown: { added: 15, updated: 0, stories: 45 }, verdict: { n: 15 } });
  expect((await server.get("/models")).body.models.find(({ name }) => name === "desk").stories).toBe(45);

  for (const [query, stories] of [
    ["", 45],
    ["&stories=false", 0],
  ]) {
    const response = await fetch(`${server.url}/train/models?model=desk${query}`);
    expect(response.headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''desk.moodcast");
    const copy = scratchFile("copy.moodcast", new Uint8Array(await response.arrayBuffer()));
    expect((await load(copy)).info.stories).toBe(stories);
  }

  await remove("/documents?model=desk&id=s2-0");
  const { models } = (await server.get("/train")).body;
  expect(models.find(({ name }) => name === "desk").verdict).toMatchObject({ outdated: true, misses: [] });
  expect((await remove("/train/models?model=desk")).status).toBe(200);
  expect((await server.post("/predict", { text: "grief", model: "desk" })).status).toBe(404);
  expect(readdirSync(folder).join()).not.toContain("desk");
});

test("a failed or cancelled training leaves the earlier model and says why, and forecasts go on meanwhile", async () => {
  expect(await trained({ example: true })).toMatchObject({ state: "done", model: "example" });
  const before = bytesOf("example");
  const faulty = await upload(`${tableOf(plantedCorpus(30))}\nx,2024-05-01,grief,1,many,0`);
  const failed = await trained({ model: "example", mode: "replace", upload: faulty });
  expect(failed).toMatchObject({
    state: "failed",
    error: expect.stringMatching(/^may\.csv, line 32.*earlier model is as it was/s),
  });

  const { labels } = (await load(join(folder, "example.moodcast"))).info;
  const large = await upload(tableOf(plantedCorpus(30_000), `id,date,message,${labels.slice(0, 3)}`));
  for (const mode of ["replace", "grow"]) {
    const { id } = (await server.post("/train", { model: "example", mode, upload: large })).body;
    await vi.waitUntil(
      async () => /Learning|Testing/.test((await server.get(`/train/jobs?id=${id}`)).body.step),
      60_000,
    );
    expect((await server.post("/predict", { text: "A dog is rescued", model: "example" })).status).toBe(200);
    expect((await server.post("/train", { example: true, model: "second" })).status).toBe(409);
    expect((await remove("/train/models?model=example")).status).toBe(409);
    expect((await remove(`/train/jobs?id=${id}`)).body).toMatchObject({
      state: "cancelled",
      error: "The training was cancelled.\nThe earlier model is as it was.",
    });
  }
  expect(bytesOf("example").equals(before)).toBe(true);
});

test("unclear columns come back as a problem, beside the columns to choose from", async () => {
  const id = await upload(tableOf(plantedCorpus(10), "nr,wann,wortlaut,a,b,c"), "../../odd.csv");
  const ask = async (columns?: object) => (await server.post("/train/preview", { upload: id, columns })).body;
  const unclear = await ask();
  expect(unclear.problem).toMatch(/^_\.\._odd\.csv.*text/);
  expect(unclear.columns.map(({ name, counts }) => [name, counts])).toContainEqual(["a", true]);
  const chosen = await ask({ text: ["wortlaut"], votes: ["a", "b"] });
  expect([chosen.problem, chosen.labels]).toEqual([undefined, ["a", "b"]]);
  await remove(`/train/uploads?id=${id}`);
  expect((await ask()).error).toContain("Send the file again");
});

test("a name cannot leave the folder, or take another model's place", async () => {
  writeFileSync(join(folder, "notes.moodcast"), "not a model");
  const statusOf = async (model: string, mode?: string) =>
    (await server.post("/train", { example: true, model, mode })).status;
  for (const name of ["../up", "a/b", "", ".hidden", "nul", "x".repeat(61)])
    expect(await statusOf(name)).toBe(400);
  for (const name of ["reactions-en", "reactions-en-fast", "notes"]) expect(await statusOf(name)).toBe(409);
  expect([await statusOf("notes", "replace"), await statusOf("absent", "grow")]).toEqual([400, 404]);
  expect((await server.get("/train/models?model=../models/notes")).status).toBe(404);
  expect(server.log()).toContain("leaves this model out");
});

test("an upload that is too large, broken off or outlived by a killed server leaves nothing behind", async () => {
  const own = scratchPath("models");
  const doomed = await startServer(["--folder", own, "--threads", "1"]);
  const untilHolding = (count: number) =>
    vi.waitFor(() => expect(readdirSync(own)).toHaveLength(count), 30_000);
  const declared = doomed.begin("/train/uploads", { headers: { "content-length": 200_000_001 } });
  declared.sending.flushHeaders();
  expect((await declared.answer).status).toBe(413);

  const [broken, endless] = [doomed.begin("/train/uploads"), doomed.begin("/train/uploads")];
  for (const { sending } of [broken, endless]) sending.write("text\n");
  await untilHolding(2);
  broken.answer.catch(() => {});
  broken.sending.destroy();
  for (let megabytes = 0; megabytes < 200; megabytes++)
    await new Promise((written) => endless.sending.write(Buffer.alloc(1e6), written));
  expect((await endless.answer).body.error).toContain("limit of 200 MB");
  await untilHolding(0);

  await doomed.call("/train/uploads", { body: "text\nprivate" });
  doomed.child.kill("SIGKILL");
  await doomed.exited;
  await untilHolding(1);
  await startServer(["--folder", own, "--threads", "1"]);
  await untilHolding(0);
});

test("--read-only refuses every change, and still lists the folder", async () => {
  const reading = await start("--read-only");
  expect((await reading.get("/train")).body).toMatchObject({ writable: false, folder });
  const refusals = await Promise.all([
    reading.call("/train/uploads", { body: "text" }),
    reading.post("/train/preview", { upload: "x" }),
    reading.post("/train", { example: true }),
    ...["uploads?id=x", "jobs?id=x", "models?model=example"].map((path) =>
      reading.call(`/train/${path}`, { method: "DELETE" }),
    ),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual(new Array(6).fill(403));
});
