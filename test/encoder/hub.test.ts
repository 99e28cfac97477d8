import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { basename, dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { fetchEncoder, openEncoder, resolveEncoder } from "../../src/vectors/encoder/index.js";
import { moodcast } from "../support/command.js";
import { listener, plantedCorpus } from "../support/corpora.js";
import { jsonlFile, scratchPath } from "../support/files.js";
import { localCertificate } from "../support/tls.js";
import { tinyEncoder } from "./tiny-encoder.js";

const IDENTITY = { name: "acme/encoder", revision: "a".repeat(40) };
const FILES = tinyEncoder();
const WEIGHTS = FILES["model.safetensors"];
const servers: Server[] = [];
let requests: IncomingMessage[];
/** Each answers one request for the weights, in turn, in the hub's place. */
let mishaps: ((response: ServerResponse) => void)[];
let home: string;

/** A hub with one repository, which lists its files in two pages. */
function hub(request: IncomingMessage, response: ServerResponse) {
  const { url = "", headers } = request;
  requests.push(request);
  const reply = (body: unknown) => response.end(JSON.stringify(body));
  if (url.includes("acme/gated")) return response.writeHead(401, { "x-error-code": "GatedRepo" }).end();
  if (!url.includes(IDENTITY.name)) return response.writeHead(401).end();
  if (url.includes("/revision/")) return reply({ sha: IDENTITY.revision });
  if (url.endsWith("&page=2")) {
    const oid = createHash("sha256").update(WEIGHTS).digest("hex");
    return reply([{ path: "model.safetensors", size: WEIGHTS.length, lfs: { oid } }]);
  }
  if (url.includes("/tree/")) {
    response.setHeader("link", `<${url}&page=2>; rel="next"`);
    return reply(
      Object.keys(FILES).flatMap((path) =>
        path.endsWith(".json") ? { path, size: FILES[path].length } : [],
      ),
    );
  }
  if (url.endsWith(".safetensors") && mishaps.length > 0) return mishaps.shift()?.(response);
  const [start] = /\d+/.exec(headers.range ?? "") ?? [];
  response.writeHead(start ? 206 : 200).end(FILES[basename(url)].subarray(Number(start ?? 0)));
}

async function portOf(server: Server) {
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

function cutAfter(bytes: number) {
  return (response: ServerResponse) =>
    response.writeHead(200, { "content-length": WEIGHTS.length }).write(WEIGHTS.subarray(0, bytes), () => {
      setTimeout(() => response.destroy(), 200);
    });
}

function folderOf(files: Record<string, Buffer | string>, folder = scratchPath("encoder")) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const forWeights = () => requests.filter(({ url }) => url?.endsWith(".safetensors"));
const fetchedWeights = async (options = {}) =>
  readFileSync(`${await fetchEncoder(IDENTITY, options)}/model.safetensors`);
const vectorIn = async (folder: string) =>
  (await openEncoder(await resolveEncoder(folder))).encode(["puppy grief"]);

beforeEach(async () => {
  [requests, mishaps, home] = [[], [], scratchPath("home")];
  for (const name of Object.keys(process.env))
    if (/^(HF_|HUGGING)|_PROXY$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${await portOf(createServer(hub))}`);
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("MOODCAST_CACHE", scratchPath("cache"));
});

afterEach(() => {
  vi.unstubAllEnvs();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

describe("a download", () => {
  test("happens once, with progress, and then needs no network", async () => {
    const reporter = { ...listener(), progress: vi.fn() };
    const [identity, again] = await Promise.all([1, 2].map(() => resolveEncoder(IDENTITY.name, reporter)));
    expect([identity, again]).toMatchObject([IDENTITY, identity]);
    expect(forWeights()).toHaveLength(1);
    expect(reporter.notes).toEqual([expect.stringContaining("acme/encoder (1 MB)")]);
    expect(reporter.progress).toHaveBeenLastCalledWith(expect.any(String), 1, 1);
    requests = [];
    await fetchEncoder(await resolveEncoder(IDENTITY.name));
    expect(requests).toEqual([]);
  });

  test("waits out a 429, resumes a cut connection, and fetches damaged bytes again", async () => {
    const reporter = listener();
    mishaps = [
      (response) => response.writeHead(429, { "retry-after": "2" }).end(),
      (response) => response.end(Buffer.alloc(WEIGHTS.length)),
      cutAfter(1000),
    ];
    expect((await fetchedWeights({ reporter })).equals(WEIGHTS)).toBe(true);
    expect(reporter.notes.join()).toMatch(/HTTP 429\). Trying again in 2 seconds.*arrived damaged/);
    expect(forWeights().map(({ headers }) => headers.range)).toEqual([
      undefined,
      undefined,
      undefined,
      "bytes=1000-",
    ]);
  });

  test("is resumed by a later run, and begun again if the server knows no ranges", async () => {
    mishaps = [cutAfter(1000), (response) => response.writeHead(429, { "retry-after": "3600" }).end()];
    await expect(fetchEncoder(IDENTITY)).rejects.toThrow(
      /HTTP 429, and it asks to be left for 3,600 seconds/,
    );
    mishaps = [(response) => response.end(WEIGHTS)];
    expect((await fetchedWeights()).equals(WEIGHTS)).toBe(true);
    expect(forWeights()[2].headers.range).toBe("bytes=1000-");
    expect(readdirSync(`${await fetchEncoder(IDENTITY)}`).sort()).toEqual(Object.keys(FILES).sort());
  });

  test("goes through HTTPS_PROXY, unless NO_PROXY names the hub", async () => {
    const certificate = localCertificate();
    const port = await portOf(createSecureServer(certificate, hub));
    const tunnels: unknown[] = [];
    const proxy = createServer().on("connect", ({ url }, client) => {
      tunnels.push(url);
      client.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(client);
    });
    const HTTPS_PROXY = `http://127.0.0.1:${await portOf(proxy)}`;
    const trainWith = (variables: object) =>
      moodcast(
        ["train", jsonlFile(plantedCorpus(12)), "--encoder", IDENTITY.name, "--out", scratchPath("m")],
        {
          env: {
            ...{
              HTTPS_PROXY,
              HF_ENDPOINT: `https://localhost:${port}`,
              NODE_EXTRA_CA_CERTS: certificate.certPath,
            },
            ...{ MOODCAST_CACHE: scratchPath("cache"), ...variables },
          },
        },
      );
    expect(await trainWith({ NO_PROXY: "localhost" })).toMatchObject({ code: 0 });
    expect(tunnels).toEqual([]);
    expect(await trainWith({})).toMatchObject({ code: 0 });
    expect(new Set(tunnels)).toEqual(new Set([`localhost:${port}`]));
  });

  test("sends the saved login to the hub, and not to where the hub redirects", async () => {
    folderOf({ token: "saved-for-this-test\n" }, home);
    const store = await portOf(createServer(hub));
    const location = `http://127.0.0.1:${store}/${IDENTITY.name}/model.safetensors`;
    mishaps = [(response) => response.writeHead(302, { location }).end()];
    await fetchEncoder(IDENTITY);
    expect(forWeights().map(({ headers }) => headers.authorization)).toEqual([
      "Bearer saved-for-this-test",
      undefined,
    ]);
  });
});

describe("the hub's own cache", () => {
  const snapshot = (cache = join(home, "hub")) =>
    join(cache, "models--acme--encoder", "snapshots", IDENTITY.revision);

  test("gives the files that it has, and only the rest are downloaded", async () => {
    folderOf({ "model.safetensors": WEIGHTS }, snapshot());
    expect((await fetchedWeights()).equals(WEIGHTS)).toBe(true);
    expect(forWeights()).toEqual([]);
  });

  test("takes the download if HF_HUB_CACHE is set and MOODCAST_CACHE is not", async () => {
    const cache = scratchPath("shared");
    vi.stubEnv("HF_HUB_CACHE", cache);
    vi.stubEnv("MOODCAST_CACHE", undefined);
    vi.stubEnv("XDG_CACHE_HOME", scratchPath("cache"));
    expect(await fetchEncoder(IDENTITY)).toBe(snapshot(cache));
    requests = [];
    expect(await fetchEncoder(IDENTITY)).toBe(snapshot(cache));
    expect(requests).toEqual([]);
  });

  test("serves by itself offline", async () => {
    folderOf(FILES, snapshot());
    folderOf({ main: IDENTITY.revision }, join(dirname(dirname(snapshot())), "refs"));
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await fetchEncoder(await resolveEncoder(IDENTITY.name))).toBe(snapshot());
    expect(requests).toEqual([]);
  });
});

describe("a refusal", () => {
  test("with no network says what is missing and what to do, and its advice works", async () => {
    const [model, copy] = [scratchPath("m.moodcast"), scratchPath("any-name")];
    await moodcast(["train", jsonlFile(plantedCorpus(12)), "--encoder", IDENTITY.name, "--out", model]);
    const predict = (...flags: string[]) =>
      moodcast(["predict", "grief", "--model", model, "--format", "jsonl", ...flags]);
    const { stdout } = await predict();
    cpSync(`${await fetchEncoder(IDENTITY)}`, copy, { recursive: true });
    vi.stubEnv("MOODCAST_CACHE", scratchPath("cache"));
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect((await predict()).stderr).toMatch(
      /^error: The encoder acme\/encoder is not in .+\n.+online.+--encoder.+\n$/,
    );
    expect(await predict("--encoder", copy)).toMatchObject({ code: 0, stdout });
    appendFileSync(join(copy, "config.json"), " ");
    expect((await predict("--encoder", copy)).stderr).toContain("not known to be the model's encoder");
  });

  test("of a copy for a model without a checksum says what to name the folder", async () => {
    await expect(fetchEncoder(IDENTITY, { folder: folderOf(FILES) })).rejects.toThrow(
      `name the folder ${IDENTITY.revision}`,
    );
    const folder = folderOf(FILES, scratchPath(IDENTITY.revision));
    expect(await fetchEncoder(IDENTITY, { folder })).toBe(folder);
  });

  test("tells a gated encoder from a mistyped one", async () => {
    await expect(resolveEncoder("acme/gated")).rejects.toThrow(
      /is gated. Accept its terms at http.*acme\/gated/,
    );
    await expect(resolveEncoder("acme/typo")).rejects.toThrow(/offers no such encoder/);
  });

  test("meets a revision in a model file that is a path", async () => {
    await expect(fetchEncoder({ ...IDENTITY, revision: "../../elsewhere" })).rejects.toThrow(InputError);
    expect([requests, existsSync(process.env.MOODCAST_CACHE ?? "")]).toEqual([[], false]);
  });
});

describe("a folder", () => {
  test("with TensorFlow's names and a head's prefix gives the same vectors", async () => {
    const older = tinyEncoder(
      (name) => `bert.${name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")}`,
    );
    expect(await vectorIn(folderOf(older))).toEqual(await vectorIn(folderOf(FILES)));
  });

  test("gets E5's prompt by its files, whatever it is called", async () => {
    const e5 = { ...FILES, "README.md": 'Each input text should start with "query: " or "passage: ".' };
    const plain = await vectorIn(folderOf(FILES));
    expect(await vectorIn(folderOf(FILES, scratchPath("e5-small")))).toEqual(plain);
    expect(await vectorIn(folderOf(e5))).not.toEqual(plain);
    expect(await vectorIn(folderOf(e5))).toEqual(await vectorIn(folderOf(e5, scratchPath("e5-small"))));
  });

  test("keeps the prompt that its name gave a model of format 2", async () => {
    const { prompt: _, ...older } = await resolveEncoder(folderOf(FILES, scratchPath("e5-small")));
    const vectorOf = async (identity: typeof IDENTITY & { prompt?: string }) =>
      (await openEncoder(identity)).encode(["grief"]);
    expect(await vectorOf(older)).toEqual(await vectorOf({ ...older, prompt: "query:" }));
    expect(await vectorOf(older)).not.toEqual(await vectorOf({ ...older, prompt: "" }));
  });

  test("with weights cut short is named in the error", async () => {
    const folder = folderOf({ ...FILES, "model.safetensors": WEIGHTS.subarray(0, 10_000) });
    await expect(vectorIn(folder)).rejects.toThrow(/model\.safetensors: this is not a whole/);
  });
});
