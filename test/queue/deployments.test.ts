import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import { createServer as createSecureServer } from "node:tls";
import { Redis } from "ioredis";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { COMMAND, moodcast } from "../support/command.js";
import { plantedCorpus } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { startQueueServer, startWorker, stop, stopAll } from "../support/queue.js";
import { freePort } from "../support/queue-server.js";
import { localCertificate } from "../support/tls.js";

const JOB = ["predict", "--fast", "--format", "jsonl", "--input"];
const stories = plantedCorpus(600);
const input = jsonlFile(stories);
const certificate = localCertificate();
const TRUSTING = { NODE_EXTRA_CA_CERTS: certificate.certPath };
const PASSWORD = "a-password-for-these-tests";
const cleanUps: (() => unknown)[] = [];
let expected: string;

beforeAll(async () => {
  expected = (await moodcast([...JOB, input])).stdout;
  expect(expected.split("\n")).toHaveLength(601);
});

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
  await stopAll();
});

/** A server in a folder of its own, and a client for setting it up. */
async function startNode(...settings: string[]) {
  const port = await freePort();
  const child = await startQueueServer(
    port,
    "--dir",
    dirname(scratchPath("data")),
    "--repl-diskless-sync-delay",
    "0",
    ...settings,
  );
  const admin = new Redis(port, "127.0.0.1", settings.includes(PASSWORD) ? { password: PASSWORD } : {}).on(
    "error",
    () => {},
  );
  cleanUps.push(() => admin.disconnect());
  return { port, child, admin, url: `redis://127.0.0.1:${port}` };
}

/** Has `server` pass each connection on to a port of this test, as a hosted service's front does. */
async function relay(server: Server, event: string, target: () => number) {
  server.on(event, (client: Socket) => {
    const upstream = connect(target(), "127.0.0.1");
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client
      .pipe(upstream)
      .on("close", () => client.destroy())
      .pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUps.push(() => server.close());
  return (server.address() as AddressInfo).port;
}

/** Sends half of the job, has `mishap` happen once results come, and then sends the rest. */
async function jobThrough(url: string, mishap: () => Promise<unknown>, env = {}) {
  const child = spawn(process.execPath, [COMMAND, ...JOB, "-", "--queue", url], {
    env: { ...process.env, ...env },
  });
  cleanUps.push(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].on("data", (piece) => (output[name] += piece));
  const closed = once(child, "close");
  const lines = stories.map((story) => `${JSON.stringify(story)}\n`);
  child.stdin.on("error", () => {}).write(lines.slice(0, 300).join(""));
  await Promise.race([once(child.stdout, "data"), closed]);
  await mishap();
  child.stdin.end(lines.slice(300).join(""));
  return { code: (await closed)[0], same: output.stdout === expected, stderr: output.stderr };
}

function until(check: () => Promise<unknown>) {
  return vi.waitUntil(() => check().catch(() => false), { timeout: 60_000, interval: 200 });
}

test("a cluster with a password takes a job through any node, and outlives the loss of the primary in use", async () => {
  const nodes = [];
  const busPorts = [];
  for (let count = 0; count < 4; count++) {
    busPorts.push(await freePort());
    const cluster = [
      "--cluster-enabled",
      "yes",
      "--cluster-port",
      `${busPorts[count]}`,
      "--cluster-node-timeout",
      "2000",
    ];
    nodes.push(await startNode(...cluster, "--requirepass", PASSWORD, "--masterauth", PASSWORD));
  }
  const [entry, third, owner, replica] = nodes;
  const slot = await entry.admin.cluster("KEYSLOT", "{moodcast}");
  await entry.admin.call("CLUSTER", "ADDSLOTSRANGE", 0, slot - 1);
  await owner.admin.call("CLUSTER", "ADDSLOTS", slot);
  await third.admin.call("CLUSTER", "ADDSLOTSRANGE", slot + 1, 16_383);
  for (const [at, { port }] of nodes.entries())
    await entry.admin.call("CLUSTER", "MEET", "127.0.0.1", port, busPorts[at]);
  await until(async () => replica.admin.cluster("REPLICATE", await owner.admin.cluster("MYID")));
  await until(async () => /master_link_status:up/.test(await replica.admin.info()));
  for (const { admin } of nodes) await until(async () => /state:ok/.test(await admin.cluster("INFO")));

  const url = `redis://:${PASSWORD}@127.0.0.1:${entry.port}`;
  const worker = await startWorker(url);
  expect(await jobThrough(url, () => stop(owner.child))).toMatchObject({ code: 0, same: true });
  expect(await replica.admin.keys("*:result:*")).toEqual([]);
  expect(await stop(worker, "SIGTERM")).toBe(0);
});

test("rediss:// sends the server's name, and checks its certificate", async () => {
  const node = await startNode();
  const names = new Set<unknown>();
  const front = createSecureServer(certificate).on("secureConnection", ({ servername }) =>
    names.add(servername),
  );
  const url = `rediss://localhost:${await relay(front, "secureConnection", () => node.port)}`;
  await startWorker(url, TRUSTING);
  expect(await moodcast([...JOB, input, "--queue", url], { env: TRUSTING })).toMatchObject({
    code: 0,
    stdout: expected,
  });
  expect([...names]).toEqual(["localhost"]);
  expect(await moodcast([...JOB, input, "--queue", url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("certificate"),
  });
});

test("a cluster speaks TLS under its name, though it lists its nodes by address", async () => {
  const [port, { certPath, keyPath }] = [await freePort(), certificate];
  const { admin } = await startNode(
    ...`--cluster-enabled yes --cluster-port ${await freePort()} --cluster-announce-ip 127.0.0.1`.split(" "),
    ...`--tls-cluster yes --tls-auth-clients no --tls-port ${port}`.split(" "),
    ...["--tls-cert-file", certPath, "--tls-ca-cert-file", certPath, "--tls-key-file", keyPath],
  );
  await admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
  await until(async () => /state:ok/.test(await admin.cluster("INFO")));
  const url = `rediss://localhost:${port}`;
  await startWorker(url, TRUSTING);
  expect(await moodcast([...JOB, input, "--queue", url], { env: TRUSTING })).toMatchObject({
    code: 0,
    stdout: expected,
  });
});

test("a job outlives a failover that leaves its connections on a replica", async () => {
  const [first, second] = [await startNode(), await startNode()];
  let primary = first;
  const url = `redis://127.0.0.1:${await relay(createServer(), "connection", () => primary.port)}`;
  await startWorker(url);
  const failOver = () => {
    primary = second;
    return first.admin.replicaof("127.0.0.1", second.port);
  };
  expect(await jobThrough(url, failOver)).toMatchObject({ code: 0, same: true });
  expect((await moodcast([...JOB, input, "--queue", first.url])).stderr).toContain("is a read-only replica");
});

test("a server that is full is named, at the start or while the sender only waits, and keeps no text", async () => {
  const { url, port, admin } = await startNode();
  const refusal = {
    code: 1,
    stderr: expect.stringContaining(`error: The queue at 127.0.0.1:${port} is full. Raise its maxmemory`),
  };
  const waiting = moodcast([...JOB, input, "--queue", url]);
  await until(async () => (await admin.keys("*:part:*")).length >= 10);
  await admin.config("SET", "maxmemory", "1");
  expect(await waiting).toMatchObject(refusal);
  expect(await moodcast([...JOB, input, "--queue", url])).toMatchObject(refusal);
  expect((await admin.keys("*")).join()).not.toMatch(/:(shared|part|result):/);
});

test("a worker says what the server refuses, carries on once it is mended, and stops even with no server", async () => {
  const { url, admin, child } = await startNode();
  const worker = await startWorker(url);
  const warning = once(worker.stderr, "data");
  await admin.call("ACL", "SETUSER", "default", "-@scripting");
  expect(String(await warning)).toMatch(/^warning: The queue at .* refused a command \(NOPERM/);
  await admin.call("ACL", "SETUSER", "default", "+@all");
  expect(await moodcast([...JOB, input, "--queue", url])).toMatchObject({ code: 0, stdout: expected });
  await stop(child);
  expect(await stop(worker, "SIGTERM")).toBe(0);
});
