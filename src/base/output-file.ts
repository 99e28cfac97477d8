/** The guard on every file that a user names as an output. */
import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { gunzipSync, constants as zlib } from "node:zlib";
import { type DraftWriter, targetOf, writeAtomically } from "./atomic-file.js";
import { fileError, InputError } from "./errors.js";
import type { FileKind } from "./file-kinds.js";
import { removeLeftovers } from "./leftovers.js";

const START_BYTES = 4096;

function startOf(path: string): string {
  const buffer = Buffer.alloc(START_BYTES);
  const descriptor = openSync(path, "r");
  const bytes = buffer.subarray(0, readSync(descriptor, buffer));
  closeSync(descriptor);
  try {
    return gunzipSync(bytes, { finishFlush: zlib.Z_SYNC_FLUSH }).toString("latin1");
  } catch {
    return bytes.toString("latin1");
  }
}

/** Under any name: a link, another spelling, another case. */
function isSameFile(one: string, other: string): boolean {
  try {
    const [a, b] = [one, other].map((path) => statSync(path, { bigint: true }));
    return a.ino === b.ino && a.dev === b.dev;
  } catch {
    // An input may be a built-in's name or a URL, and its reader reports any other fault.
    return false;
  }
}

/** The mode is read as well as tried, because root may write to anything. */
function refuseReadOnly(path: string, { mode }: Stats): void {
  if ((mode & 0o222) === 0)
    throw new InputError(`${path}: the file is read-only. Make it writable, or name another file.`);
  accessSync(path, constants.W_OK);
}

/** Before a file is changed in place: refuses one that is missing or read-only, and clears killed runs' drafts. */
export function checkChangeable(path: string): void {
  try {
    refuseReadOnly(path, statSync(path));
    removeLeftovers(dirname(targetOf(path)));
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Refuses a path that holds one of the `inputs`, a file of another kind, or a read-only file. */
export function checkOutput(path: string, kind: FileKind, inputs: readonly string[] = []): void {
  if (path === "") throw new InputError("The output's name is empty. Name a file.");
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith("/"))
      throw new InputError(`${path}: this is a folder. Name a file.`);
    if (existing && !existing.isFile()) return;
    if (inputs.some((input) => isSameFile(input, path)))
      throw new InputError(`${path} is also an input, and would be overwritten. Name another file.`);
    if (existing?.size && !kind.start.test(startOf(path))) {
      throw new InputError(
        `${path}: this is not ${kind.name}, and would be overwritten. Name another file, or delete this one first.`,
      );
    }
    if (existing) refuseReadOnly(path, existing);
    accessSync(dirname(targetOf(path)), constants.W_OK);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Writes a file of a `kind` whole or not at all, if `checkOutput` allows. */
export async function writeOutput(
  path: string,
  kind: FileKind,
  content: string | DraftWriter,
): Promise<void> {
  checkOutput(path, kind);
  await writeAtomically(
    path,
    typeof content === "string" ? (draft) => writeFileSync(draft, content) : content,
  );
}
