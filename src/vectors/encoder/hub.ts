/** Encoders from the Hugging Face hub. Whatever is whole in a cache is used without asking the network. */
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { MoodcastError } from "../../base/errors.js";
import type { Reporter } from "../../base/reporter.js";
import { sum } from "../../compute/arrays.js";
import { cachePath, makeOnce, withLock, writeCached } from "./cache-folder.js";
import { CONFIG, checksumOf, MODEL_CARD, type ModelConfig, neededFiles } from "./folder.js";
import { cachedCommitOf, Snapshot } from "./hub-cache.js";
import type { HubClient, HubFile } from "./hub-client.js";
import { hubCache, hubUrl, prefersHubCache } from "./hub-settings.js";
import type { EncoderIdentity } from "./identity.js";

export const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
export const COMMIT = /^[0-9a-f]{40}$/;
const MEGABYTE = 1e6;

/** Snapshots that stood in while the hub was away, so that it is not asked again for each batch. */
const standIns = new Set<string>();

/** Runs requests about the encoder `name`. If the hub is not to be had, `otherwise` may still have the answer. */
async function askHub(
  name: string,
  reporter: Reporter,
  ask: (hub: HubClient) => Promise<string>,
  otherwise: () => Promise<string | undefined> | string | undefined,
): Promise<string> {
  const { HubClient, HubUnavailable } = await import("./hub-client.js");
  try {
    return await HubClient.session(name, reporter, ask);
  } catch (error) {
    if (!(error instanceof HubUnavailable)) throw error;
    const cached = await otherwise();
    if (cached) return cached;
    throw new MoodcastError(
      `The encoder ${name} is not in ${cachePath()}, and downloading it from ${hubUrl()} failed (${error.message}).\nRun this once while online, or pass --encoder with a folder that holds its files.`,
      { cause: error },
    );
  }
}

function repositoryPath(name: string, entry: string): string {
  return cachePath("encoders", name.replace("/", "--"), entry);
}

/** The commit that a branch or tag stood for when it was first asked for on this machine. */
export async function commitOf(name: string, reference: string, reporter: Reporter): Promise<string> {
  if (COMMIT.test(reference)) return reference;
  const record = repositoryPath(name, `${encodeURIComponent(reference)}.commit`);
  await makeOnce(record, async (): Promise<void> => {
    const commit = await askHub(
      name,
      reporter,
      (hub) => hub.commitOf(reference),
      () => cachedCommitOf(name, reference),
    );
    if (!COMMIT.test(commit))
      throw new MoodcastError(`${hubUrl()} names no commit of ${name}. Check HF_ENDPOINT.`);
    await writeCached(record, (draft) => writeFileSync(draft, commit));
  });
  return readFileSync(record, "utf8");
}

/** The files to fetch, with the configuration last, and those that the repository turned out to lack. */
async function planDownload(
  hub: HubClient,
  { name, revision }: EncoderIdentity,
): Promise<{ files: HubFile[]; absent: string[] }> {
  const listed = new Map((await hub.list(revision)).map((file) => [file.path, file]));
  const absent: string[] = [];
  const config = await hub.readJson<ModelConfig>(revision, CONFIG);
  const needed = neededFiles(name, config, (file: string): boolean => {
    if (!listed.has(file)) absent.push(file);
    return listed.has(file);
  });
  return { files: [MODEL_CARD, ...needed].flatMap((file) => listed.get(file) ?? []), absent };
}

/** Fills the `own` folder or the `snapshot`, taking from the snapshot what it already has. Gives the one it filled. */
async function fetchFiles(
  hub: HubClient,
  identity: EncoderIdentity,
  own: string,
  snapshot: Snapshot,
  reporter: Reporter,
): Promise<string> {
  const { files, absent } = await planDownload(hub, identity);
  const isShared = prefersHubCache() && snapshot.makeWritable();
  const folder = isShared ? snapshot.folder : own;
  const isIn = (place: string, { path, size }: HubFile): boolean =>
    statSync(join(place, path), { throwIfNoEntry: false })?.size === size;
  const lacking = files.filter((file) => !isIn(folder, file));
  const megabytes = Math.ceil(
    sum(lacking.map((file) => (isIn(snapshot.folder, file) ? 0 : file.size))) / MEGABYTE,
  );
  if (megabytes > 0) {
    const place = isShared ? hubCache() : cachePath();
    reporter.note(
      `Downloading the encoder ${identity.name} (${megabytes} MB) to ${place}. This happens once.`,
    );
  }
  let finished = 0;
  for (const file of lacking) {
    const path = join(folder, file.path);
    if (isIn(snapshot.folder, file)) {
      await writeCached(path, (draft) => copyFile(join(snapshot.folder, file.path), draft));
      continue;
    }
    await hub.download(identity.revision, file, path, (bytes: number): void =>
      reporter.progress("Downloading the encoder (MB)", Math.ceil((finished + bytes) / MEGABYTE), megabytes),
    );
    finished += file.size;
  }
  if (isShared) for (const file of absent) snapshot.markAbsent(file);
  return folder;
}

/** A folder that holds one commit of an encoder, downloading the files that the caches lack. */
export async function download(identity: EncoderIdentity, reporter: Reporter): Promise<string> {
  const { name, revision, checksum } = identity;
  const [own, snapshot] = [repositoryPath(name, revision), new Snapshot(name, revision)];
  const cached = (): string | undefined => {
    // The configuration is saved last, so a folder of our own that has it is whole.
    if (existsSync(join(own, CONFIG))) return own;
    return snapshot.state === "whole" || standIns.has(snapshot.folder) ? snapshot.folder : undefined;
  };
  const standIn = async (): Promise<string | undefined> => {
    if (snapshot.state === "unusable" || (checksum && checksum !== (await checksumOf(snapshot.folder))))
      return undefined;
    standIns.add(snapshot.folder);
    return snapshot.folder;
  };
  const fetchOnce = async (): Promise<string> =>
    cached() ?? askHub(name, reporter, (hub) => fetchFiles(hub, identity, own, snapshot, reporter), standIn);
  return cached() ?? withLock(own, fetchOnce);
}
