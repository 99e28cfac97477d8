/** Sentence encoders. Everything heavy is loaded when one is first opened. */
import { existsSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import { InputError } from "../../base/errors.js";
import { type Reporter, silentReporter } from "../../base/reporter.js";
import { openFineTuned } from "./fine-tuned.js";
import type { Graph } from "./folder.js";
import type { Encoder } from "./pooling.js";

export type { Encoder };

/** What a model records of the encoder that it needs. */
export interface EncoderIdentity {
  /** A repository on the Hugging Face hub, or a folder's absolute path. */
  name: string;
  /** The repository's commit, or a hash of the folder's files. */
  revision: string;
  /** A fine-tuned encoder's file. A model carries it, since a later release may ship another. */
  weights?: Uint8Array;
}

export interface EncoderOptions {
  /** Threads for the arithmetic. A worker thread always uses one. It never changes a result. @default all cores */
  threads?: number;
  /** Hears of a download and its progress. */
  reporter?: Reporter;
  /** Where the encoder's files are on this machine, if not where its identity says. */
  folder?: string;
}

export const E5_SMALL: EncoderIdentity = {
  name: "intfloat/e5-small-v2",
  revision: "ffb93f3bd4047442299a41ebb6fa998a38507c52",
};

export const MULTILINGUAL_MINILM: EncoderIdentity = {
  name: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
};

/** The hash of the files of each encoder that moodcast pins, by which a copy in a folder is recognised without the network. */
const CHECKSUMS: Record<string, string> = {
  // FacebookAI/roberta-base
  e2da8e2f811d1448a5b465c236feacd80ffbac7b: "ROBERTASUM",
  [E5_SMALL.revision]: "3eb140ddaaff6e26291477c036bad4da3c6cf6ed86a5589dc3fc8adf5d1d0235",
  [MULTILINGUAL_MINILM.revision]: "22ff0d3c4ff78d98c88abc2d4e052797718e3a327730a50dd48e987488c5e1be",
};

const opened = new Map<string, Promise<Encoder>>();

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Pins down the encoder that a user named: a folder, `owner/name` or `owner/name@revision`. */
export async function resolveEncoder(nameOrFolder: string): Promise<EncoderIdentity> {
  if (isFolder(nameOrFolder)) {
    const { checksumOf } = await import("./folder.js");
    return { name: resolve(nameOrFolder), revision: await checksumOf(nameOrFolder) };
  }
  const { commitOf, HUB_NAME } = await import("./hub.js");
  const [name, reference] = nameOrFolder.split("@");
  if (!HUB_NAME.test(name)) {
    throw new InputError(
      `${nameOrFolder}: there is no such folder. Name an encoder's folder, or a repository on the Hugging Face hub such as ${E5_SMALL.name}.`,
    );
  }
  const pinned = [E5_SMALL, MULTILINGUAL_MINILM].find((known) => known.name === nameOrFolder);
  return pinned ?? { name, revision: await commitOf(name, reference || "main") };
}

/** Whether a folder holds the files of the encoder that these adapters are for. */
export async function isCopyOfBase(folder: string, { weights }: Required<EncoderIdentity>): Promise<boolean> {
  const { checksumOf } = await import("./folder.js");
  return (
    isFolder(folder) &&
    (await checksumOf(folder)) === CHECKSUMS[openFineTuned(weights).settings.base.revision]
  );
}

async function verifyFolder(folder: string, { name, revision }: EncoderIdentity): Promise<string> {
  if (!isFolder(folder)) {
    throw new InputError(
      `${folder}: there is no such folder. Pass --encoder with the folder that holds the model's encoder.`,
    );
  }
  const { checksumOf } = await import("./folder.js");
  if ((await checksumOf(folder)) === (CHECKSUMS[revision] ?? revision)) return folder;
  throw new InputError(
    `${folder}: these files are not known to be the model's encoder, ${name} at revision ${revision.slice(0, 12)}.\nUse the encoder that the model was trained with, or train it again with this folder.`,
  );
}

async function locate(
  identity: EncoderIdentity,
  { folder, reporter = silentReporter }: EncoderOptions,
): Promise<string> {
  const { name, revision } = identity;
  const { COMMIT, download, HUB_NAME } = await import("./hub.js");
  // An identity comes from a model file and becomes part of a path, so only these two shapes are followed.
  if (folder === undefined && HUB_NAME.test(name) && COMMIT.test(revision))
    return download(name, revision, reporter);
  return verifyFolder(folder ?? name, identity);
}

/** Downloads and converts an encoder if need be. Call it before workers open one, so the user sees the progress. */
export async function fetchEncoder(
  identity: EncoderIdentity,
  options: EncoderOptions = {},
): Promise<{ folder: string; graph: Graph } | undefined> {
  const tuned = identity.weights && openFineTuned(identity.weights);
  if (tuned && !tuned.settings.adapters) return undefined;
  // A revision comes from a model file, and names a file in the cache.
  if (!/^\w+$/.test(identity.revision))
    throw new InputError("The model's encoder has no valid revision. Copy or train the model again.");
  const { graphOf } = await import("./folder.js");
  const folder = await locate(tuned?.settings.base ?? identity, options);
  return { folder, graph: await graphOf(folder, identity.revision, tuned?.file) };
}

/** An encoder that is whole in its own file, and so needs neither the network nor a cache. */
async function loadWhole(weights: Uint8Array, threads: number): Promise<Encoder> {
  const [{ buildBert }, { quantisedWeights }, { poolingEncoder }, { tokenizerOf, windowCutter }] =
    await Promise.all([
      import("./bert.js"),
      import("./bert-weights.js"),
      import("./pooling.js"),
      import("./windows.js"),
    ]);
  const { file, settings } = openFineTuned(weights);
  const definition = JSON.parse(new TextDecoder().decode(file.bytes("tokenizer").values));
  const windowsOf = windowCutter(tokenizerOf(definition, {}, "The model's encoder"), settings);
  const source = buildBert(settings.config, quantisedWeights(file));
  return poolingEncoder(windowsOf, { source, converted: true }, threads);
}

async function loadFolder(
  identity: EncoderIdentity,
  folder: string,
  graph: Graph,
  threads: number,
): Promise<Encoder> {
  const [{ poolingEncoder }, { windowCutterOf }] = await Promise.all([
    import("./pooling.js"),
    import("./folder.js"),
  ]);
  const settings = identity.weights
    ? openFineTuned(identity.weights).settings
    : { prompt: promptOf(identity) };
  return poolingEncoder(windowCutterOf(folder, settings), graph, threads);
}

/** The E5 family was trained to expect this at the start of every text. */
function promptOf({ name }: EncoderIdentity): string | undefined {
  return /\be5\b/i.test(basename(name)) ? "query:" : undefined;
}

async function load(identity: EncoderIdentity, options: EncoderOptions, threads: number): Promise<Encoder> {
  const fetched = await fetchEncoder(identity, options);
  const encoder = await (fetched
    ? loadFolder(identity, fetched.folder, fetched.graph, threads)
    : loadWhole(identity.weights as Uint8Array, threads));
  const cacheFolder = process.env.MOODCAST_EMBEDDING_CACHE;
  if (!cacheFolder) return encoder;
  const { withVectorCache } = await import("./vector-cache.js");
  return withVectorCache(encoder, `${identity.revision}${promptOf(identity) ? "-query" : ""}`, cacheFolder);
}

/** The encoder, loaded once in each thread. */
export function openEncoder(identity: EncoderIdentity, options: EncoderOptions = {}): Promise<Encoder> {
  const threads = isMainThread ? Math.min(options.threads ?? Infinity, availableParallelism()) : 1;
  const key = JSON.stringify([identity.name, identity.revision, options.folder, threads]);
  let encoder = opened.get(key);
  if (!encoder) {
    encoder = load(identity, options, threads);
    opened.set(key, encoder);
    encoder.catch(() => opened.delete(key));
  }
  return encoder;
}
