/** Sentence encoders. Everything heavy is loaded when one is first opened. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { type Reporter, silentReporter } from "../../base/reporter.js";
import { openFineTuned } from "./fine-tuned.js";
import type { EncoderIdentity, FineTunedIdentity } from "./identity.js";
import type { Encoder } from "./pooling.js";

export type { Encoder, EncoderIdentity };

export interface EncoderOptions {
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

/** The checksums of the pinned encoders, whose identities carry none. */
const CHECKSUMS: Record<string, string> = {
  // FacebookAI/roberta-base
  e2da8e2f811d1448a5b465c236feacd80ffbac7b:
    "3eb8941afcfe2cb8a9c93041bdd325fb1566022a1514b0e47edc7b21309e22e1",
  [E5_SMALL.revision]: "3eb140ddaaff6e26291477c036bad4da3c6cf6ed86a5589dc3fc8adf5d1d0235",
  [MULTILINGUAL_MINILM.revision]: "22ff0d3c4ff78d98c88abc2d4e052797718e3a327730a50dd48e987488c5e1be",
};

/** The E5 family was trained to expect this at the start of every text. */
const E5_PROMPT = "query:";

const opened = new Map<string, Promise<Encoder>>();

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

async function promptFor(folder: string, checksum: string, repository: string = ""): Promise<string> {
  const { describesE5, isNamedE5 } = await import("./folder.js");
  return checksum === CHECKSUMS[E5_SMALL.revision] || isNamedE5(repository) || describesE5(folder)
    ? E5_PROMPT
    : "";
}

/** Pins down the encoder that a user named, and downloads it: a folder, `owner/name` or `owner/name@revision`. */
export async function resolveEncoder(
  nameOrFolder: string,
  reporter: Reporter = silentReporter,
): Promise<EncoderIdentity> {
  const { checksumOf } = await import("./folder.js");
  if (isFolder(nameOrFolder)) {
    const checksum = await checksumOf(nameOrFolder);
    return {
      name: resolve(nameOrFolder),
      revision: checksum,
      prompt: await promptFor(nameOrFolder, checksum),
    };
  }
  const { commitOf, download, HUB_NAME } = await import("./hub.js");
  const [name, reference] = nameOrFolder.split("@");
  if (!HUB_NAME.test(name)) {
    throw new InputError(
      `${nameOrFolder}: there is no such folder. Name an encoder's folder, or a repository on the Hugging Face hub such as ${E5_SMALL.name}.`,
    );
  }
  const pinned = [E5_SMALL, MULTILINGUAL_MINILM].find((known) => known.name === nameOrFolder);
  const revision = pinned?.revision ?? (await commitOf(name, reference || "main", reporter));
  const folder = await download({ name, revision, checksum: CHECKSUMS[revision] }, reporter);
  const checksum = await checksumOf(folder);
  return { name, revision, checksum, prompt: await promptFor(folder, checksum, name) };
}

/** Whether a folder holds the files of the encoder that these adapters are for. */
export async function isCopyOfBase(folder: string, { weights }: FineTunedIdentity): Promise<boolean> {
  const { checksumOf } = await import("./folder.js");
  return (
    isFolder(folder) &&
    (await checksumOf(folder)) === CHECKSUMS[openFineTuned(weights).settings.base.revision]
  );
}

async function verifyFolder(folder: string, { name, revision, checksum }: EncoderIdentity): Promise<string> {
  if (!isFolder(folder)) {
    throw new InputError(
      `${folder}: there is no such folder. Pass --encoder with the folder that holds the model's encoder.`,
    );
  }
  const { checksumOf } = await import("./folder.js");
  const found = await checksumOf(folder);
  // An older model knows a download only by its commit, which is the folder's name in every cache.
  if (checksum ? found === checksum : basename(realpathSync(folder)) === revision) return folder;
  const remedy = checksum
    ? "Use the encoder that the model was trained with, or train it again with this folder."
    : `If it is a copy of that download, name the folder ${revision}.`;
  throw new InputError(
    `${folder}: these files are not known to be the model's encoder, ${name} at revision ${revision.slice(0, 12)}.\n${remedy}`,
  );
}

async function locate(
  given: EncoderIdentity,
  { folder, reporter = silentReporter }: EncoderOptions,
): Promise<string> {
  const { name, revision } = given;
  const { COMMIT, download, HUB_NAME } = await import("./hub.js");
  // An identity comes from a model file and becomes part of a path, so only these two shapes are followed.
  const isOnHub = HUB_NAME.test(name) && COMMIT.test(revision);
  const identity = { name, revision, checksum: isOnHub ? (given.checksum ?? CHECKSUMS[revision]) : revision };
  return folder === undefined && isOnHub
    ? download(identity, reporter)
    : verifyFolder(folder ?? name, identity);
}

/**
 * An encoder's folder, downloaded if need be. Undefined for one that is whole in its own file.
 * Call it before workers open the encoder, so that the user sees the progress.
 */
export async function fetchEncoder(
  identity: EncoderIdentity,
  options: EncoderOptions = {},
): Promise<string | undefined> {
  const tuned = identity.weights && openFineTuned(identity.weights);
  if (tuned && !tuned.settings.adapters) return undefined;
  // A revision comes from a model file, and names a file in the cache.
  if (!/^\w+$/.test(identity.revision))
    throw new InputError("The model's encoder has no valid revision. Copy or train the model again.");
  return locate(tuned?.settings.base ?? identity, options);
}

/** An encoder that is whole in its own file, and so needs neither the network nor a cache. */
async function loadWhole(weights: Uint8Array): Promise<Encoder> {
  const [
    { buildBert, TABLE_INPUT },
    { quantisedWeights },
    { poolingEncoder },
    { openSubwords },
    { windowCutter },
  ] = await Promise.all([
    import("./bert.js"),
    import("./bert-weights.js"),
    import("./pooling.js"),
    import("./subwords.js"),
    import("./windows.js"),
  ]);
  const { file, settings } = openFineTuned(weights);
  const definition = JSON.parse(new TextDecoder().decode(file.bytes("tokenizer").values));
  const windowsOf = windowCutter(openSubwords(definition, {}, "The model's encoder"), settings);
  const bert = quantisedWeights(file);
  const lent = { [TABLE_INPUT]: bert.table() };
  return poolingEncoder(windowsOf, { source: buildBert(settings.config, bert, true), converted: true, lent });
}

async function promptOf({ name, prompt }: EncoderIdentity): Promise<string> {
  return prompt ?? ((await import("./folder.js")).isNamedE5(name) ? E5_PROMPT : "");
}

async function loadFolder(identity: EncoderIdentity, folder: string): Promise<Encoder> {
  const [{ poolingEncoder }, { graphOf, windowCutterOf }] = await Promise.all([
    import("./pooling.js"),
    import("./folder.js"),
  ]);
  const tuned = identity.weights && openFineTuned(identity.weights);
  const graph = await graphOf(folder, identity.revision, tuned?.file);
  return poolingEncoder(
    windowCutterOf(folder, tuned?.settings ?? { prompt: await promptOf(identity) }),
    graph,
  );
}

async function load(identity: EncoderIdentity, options: EncoderOptions): Promise<Encoder> {
  const folder = await fetchEncoder(identity, options);
  const [loaded, { encodingOnce }] = await Promise.all([
    folder ? loadFolder(identity, folder) : loadWhole(identity.weights as Uint8Array),
    import("./recent-vectors.js"),
  ]);
  const encoder = encodingOnce(loaded, identity);
  const cacheFolder = process.env.MOODCAST_EMBEDDING_CACHE;
  if (!cacheFolder) return encoder;
  const { withVectorCache } = await import("./vector-cache.js");
  return withVectorCache(
    encoder,
    `${identity.revision}${(await promptOf(identity)) ? "-query" : ""}`,
    cacheFolder,
  );
}

/** The encoder, loaded once in each thread. It computes on that thread alone, and a runner spreads the texts. */
export function openEncoder(identity: EncoderIdentity, options: EncoderOptions = {}): Promise<Encoder> {
  const key = JSON.stringify([identity.name, identity.revision, identity.prompt, options.folder]);
  let encoder = opened.get(key);
  if (!encoder) {
    encoder = load(identity, options);
    opened.set(key, encoder);
    encoder.catch(() => opened.delete(key));
  }
  return encoder;
}
