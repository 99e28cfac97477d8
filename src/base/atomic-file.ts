/** Replaces a file in one step. A path that a user named goes through `output-file.ts` first. */
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { onExit } from "signal-exit";
import { codeOf, fileError, MoodcastError } from "./errors.js";
import { removeLeftovers, temporaryPath } from "./leftovers.js";

/** Fills the empty file at `draft`. */
export type DraftWriter = (draft: string) => Promise<void> | void;

/** What Windows says while a viewer, an indexer or a virus scanner has the target open. */
const HELD_CODES: string[] = ["EPERM", "EACCES", "EBUSY"];
const RETRY_PAUSES_MS: number[] = [20, 50, 100, 200, 400, 800, 1500];

/** Where a write to `path` ends up. A link is followed even if nothing is there yet. */
export function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  // This throws for a circle of links.
  statSync(path, { throwIfNoEntry: false });
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** Only root may give a file away, and some file systems have neither owners nor modes. */
function copyPermissions(descriptor: number, { uid, gid, mode }: Stats): void {
  const hasGroup = [uid, -1].some((owner) => succeeds(() => fchownSync(descriptor, owner, gid)));
  // Another group gets no more than everyone had.
  succeeds(() => fchmodSync(descriptor, hasGroup ? mode : (mode & ~0o070) | ((mode & 0o007) << 3)));
}

async function fill(draft: string, replaced: Stats | undefined, write: DraftWriter): Promise<void> {
  const descriptor = openSync(draft, "wx", replaced ? 0o600 : 0o666);
  try {
    await write(draft);
    if (replaced) copyPermissions(descriptor, replaced);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a rename last through a power cut. Windows cannot open a folder. */
function syncFolder(folder: string): void {
  succeeds(() => {
    const descriptor = openSync(folder, "r");
    succeeds(() => fsyncSync(descriptor));
    closeSync(descriptor);
  });
}

function unusedNameBeside(target: string): string {
  const { dir, name, ext } = parse(target);
  for (let copy = 1; ; copy++) {
    const path = join(dir, `${name}.new${copy === 1 ? "" : copy}${ext}`);
    if (!existsSync(path)) return path;
  }
}

async function putInPlace(draft: string, target: string, path: string): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      renameSync(draft, target);
      return syncFolder(dirname(target));
    } catch (error) {
      if (!HELD_CODES.includes(codeOf(error) ?? "")) throw error;
      if (attempt === RETRY_PAUSES_MS.length) break;
      await pause(RETRY_PAUSES_MS[attempt]);
    }
  }
  // It may have taken hours to make.
  const kept = unusedNameBeside(target);
  renameSync(draft, kept);
  throw new MoodcastError(
    `${path}: it cannot be replaced, perhaps because another program has it open.\nThe new file is kept as ${kept}. Rename it.`,
  );
}

/**
 * Has `write` fill a draft beside `path`, then puts the draft in its place.
 * Whatever happens, `path` holds the old content or the new, and keeps its mode and owner.
 */
export async function writeAtomically(path: string, write: DraftWriter): Promise<void> {
  try {
    const replaced = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device such as /dev/stdout must be written to, never replaced.
    if (replaced && !replaced.isFile() && !replaced.isDirectory()) return await write(path);
    const target = targetOf(path);
    removeLeftovers(dirname(target));
    const draft = temporaryPath(dirname(target));
    const discard = (): void => void succeeds(() => rmSync(draft));
    const stopWatchingExit = onExit(discard);
    try {
      await fill(draft, replaced, write);
      await putInPlace(draft, target, path);
    } finally {
      discard();
      stopWatchingExit();
    }
  } catch (error) {
    throw fileError(path, error);
  }
}
