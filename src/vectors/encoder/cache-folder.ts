import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type DraftWriter, writeAtomically } from "../../base/atomic-file.js";
import { codeOf, InputError, messageOf } from "../../base/errors.js";

const LOCK_RETRY_MILLISECONDS = 100;

/** A path under the folder where downloaded and converted encoders are kept. */
export function cachePath(...segments: string[]): string {
  const { MOODCAST_CACHE, XDG_CACHE_HOME } = process.env;
  return join(MOODCAST_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "moodcast"), ...segments);
}

export async function writeCached(path: string, write: DraftWriter): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await writeAtomically(path, write);
}

/** Runs `work` while no other thread or process works on `path`. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const { default: Database } = await import("better-sqlite3");
  let lock: InstanceType<typeof Database>;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A transaction is a lock that the system releases if its holder is killed.
    lock = new Database(`${path}.lock`, { timeout: 0 });
  } catch (error) {
    throw new InputError(
      `${cachePath()}: encoders cannot be kept here (${messageOf(error)}).\nSet MOODCAST_CACHE to a folder that you can write to.`,
    );
  }
  try {
    while (!lock.inTransaction) {
      try {
        lock.exec("BEGIN IMMEDIATE");
      } catch (error) {
        if (codeOf(error) !== "SQLITE_BUSY") throw error;
        await setTimeout(LOCK_RETRY_MILLISECONDS);
      }
    }
    return await work();
  } finally {
    lock.close();
  }
}

/** Has `make` write `path` unless it is there. Threads and processes that want the same file wait for the first. */
export async function makeOnce(path: string, make: () => Promise<void>): Promise<void> {
  if (!existsSync(path)) await withLock(path, async () => (existsSync(path) ? undefined : make()));
}
