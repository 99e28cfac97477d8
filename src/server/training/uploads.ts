/** Exports that wait to be previewed and trained on. They go straight to the disk, and only this user can read them. */
import { randomUUID } from "node:crypto";
import { createWriteStream, rmSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { codeOf, fileError, InputError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { Refusal } from "../refusal.js";
import type { Upload } from "../schemas/training.js";

export interface StoredUpload {
  /** Holds this file alone. */
  folder: string;
  file: string;
}

interface Entry extends StoredUpload {
  expiry: NodeJS.Timeout;
  users: number;
}

const KEEP_MS = 3_600_000;
/** Bounds the disk that uploads take, both those that are kept and those that are arriving. */
const MOST_UPLOADS = 8;
const LONGEST_NAME = 60;

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.uploadBytes) return;
  throw new Refusal(
    413,
    `The file is past the limit of ${LIMITS.uploadBytes / 1e6} MB. Use "moodcast train".`,
  );
}

/** Keeps the ending, which tells the format, and nothing that a path or a reader would act on. */
function plainName(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{M}\p{N}._ ()-]/gu, "_")].slice(-LONGEST_NAME).join("");
  return (
    plain.replace(/^[. -]+|[. ]+$/g, "").replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_") || "upload"
  );
}

export class Uploads {
  readonly #makeFolder: () => string;
  /** Oldest first. */
  readonly #byId = new Map<string, Entry>();
  #arriving = 0;

  constructor(makeFolder: () => string) {
    this.#makeFolder = makeFolder;
  }

  async receive(name: string, request: IncomingMessage): Promise<Upload> {
    checkSize(Number(request.headers["content-length"] ?? 0));
    this.#makeRoom();
    const [id, folder, file] = [randomUUID(), this.#makeFolder(), plainName(name)];
    let bytes = 0;
    async function* measured(): AsyncGenerator<Buffer> {
      // The connection must outlive a refusal, for the client to hear it.
      for await (const piece of request.iterator({ destroyOnReturn: false })) {
        bytes += piece.length;
        checkSize(bytes);
        yield piece;
      }
    }
    this.#arriving++;
    try {
      await pipeline(measured(), createWriteStream(join(folder, file)));
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw codeOf(error) === "ECONNRESET" ? new InputError("The upload broke off.") : fileError(file, error);
    } finally {
      this.#arriving--;
    }
    const expiry = setTimeout(() => this.discard(id), KEEP_MS).unref();
    this.#byId.set(id, { folder, file, expiry, users: 0 });
    return { upload: id, name: file, bytes };
  }

  find(id: string): StoredUpload {
    const { folder, file } = this.#entryOf(id);
    return { folder, file };
  }

  /** Keeps the upload on the disk for as long as `work` runs. */
  use<Result>(id: string, work: (upload: StoredUpload) => Promise<Result>): Promise<Result> {
    const entry = this.#entryOf(id);
    entry.users++;
    entry.expiry.refresh();
    return work(entry).finally(() => {
      entry.users--;
      if (!this.#byId.has(id)) this.#erase(entry);
    });
  }

  discard(id: string): void {
    const entry = this.#byId.get(id);
    this.#byId.delete(id);
    if (entry) this.#erase(entry);
  }

  discardAll(): void {
    for (const id of this.#byId.keys()) this.discard(id);
  }

  #entryOf(id: string): Entry {
    const entry = this.#byId.get(id);
    if (entry) return entry;
    throw new Refusal(404, "The server no longer has this upload. Send the file again.");
  }

  #erase({ folder, expiry, users }: Entry): void {
    clearTimeout(expiry);
    if (users === 0) rmSync(folder, { recursive: true, force: true });
  }

  #makeRoom(): void {
    if (this.#byId.size + this.#arriving < MOST_UPLOADS) return;
    const [oldest] = [...this.#byId].find(([, { users }]) => users === 0) ?? [];
    if (!oldest)
      throw new Refusal(503, "Too many uploads are under way. Try again shortly.", { "retry-after": "5" });
    this.discard(oldest);
  }
}
