/** A failure whose message is written for the user: one or two lines with the place, cause and remedy. */
export class MoodcastError extends Error {
  override readonly name: string = "MoodcastError";
}

/** Wrong usage or bad input: the caller can fix it. The command exits 2 and the server answers 400. */
export class InputError extends MoodcastError {
  override readonly name: string = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

const PATH_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder. Check the path.",
  ENOTDIR: "part of this path is a file, not a folder. Check the path.",
  EISDIR: "this is a folder. Name a file.",
  EACCES: "permission denied.",
  EPERM: "permission denied.",
  ELOOP: "its links lead in a circle. Check the path.",
  ENAMETOOLONG: "the name is too long.",
  EROFS: "the file system is read-only.",
};

/** Restates a file-system failure so that it names the user's file. Other errors pass through. */
export function fileError(path: string, error: unknown): unknown {
  const code = codeOf(error) ?? "";
  if (code in PATH_FAULTS) return new InputError(`${path}: ${PATH_FAULTS[code]}`, { cause: error });
  if (code === "ENOSPC" || code === "SQLITE_FULL") {
    return new MoodcastError(`${path}: the disk is full. Free some space and try again.`, { cause: error });
  }
  if (code === "EFBIG" || code === "EDQUOT" || code === "EIO" || code.startsWith("SQLITE_IOERR")) {
    return new MoodcastError(`${path}: ${messageOf(error)}. Check the disk's free space and health.`, {
      cause: error,
    });
  }
  return error;
}
