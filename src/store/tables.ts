/** The model file's schema: each blob as checksummed chunks in SQLite. docs/model-file.md describes it. */
import { crc32 } from "node:zlib";
import type { Database } from "better-sqlite3";
import type { ModelData } from "../models/contract.js";
import { pack, unpack } from "./blobs.js";
import { FORMAT_VERSION } from "./migrations.js";

/** "MOOD", in the header field that SQLite keeps for telling applications' files apart. */
export const APPLICATION_ID = 0x4d4f4f44;

/** Small enough that appending to a blob rewrites little, large enough to read at the disk's speed. */
const CHUNK_BYTES = 256 * 1024;

interface Chunk {
  position: number;
  checksum: number;
  bytes: Buffer;
}

/** The tables call a blob a parcel. */
export function createTables(database: Database): void {
  database.exec(`
    PRAGMA page_size = 8192;
    PRAGMA application_id = ${APPLICATION_ID};
    CREATE TABLE parcels (name TEXT PRIMARY KEY, size INTEGER NOT NULL) STRICT;
    CREATE TABLE chunks (
      parcel TEXT NOT NULL, position INTEGER NOT NULL, checksum INTEGER NOT NULL, bytes BLOB NOT NULL,
      PRIMARY KEY (parcel, position)
    ) STRICT;`);
}

/** The blobs that were read, by name. A model's arrays are never changed in place. */
export type ReadBlobs = Map<string, ArrayBufferLike>;

/** Makes the tables hold `model`, writing only the chunks that differ. Call it in a transaction. */
export function writeTables(database: Database, model: ModelData, read?: ReadBlobs): void {
  const addBlob = database.prepare("INSERT INTO parcels VALUES (?, ?)");
  const putChunk = database.prepare(`
    INSERT INTO chunks VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET checksum = excluded.checksum, bytes = excluded.bytes WHERE bytes != excluded.bytes`);
  database.exec(`PRAGMA user_version = ${FORMAT_VERSION}; DELETE FROM parcels`);
  for (const [name, bytes] of pack(model)) {
    addBlob.run(name, bytes.length);
    if (bytes.buffer === read?.get(name) && bytes.length === bytes.buffer.byteLength) continue;
    for (let position = 0; position < bytes.length; position += CHUNK_BYTES) {
      const chunk = bytes.subarray(position, position + CHUNK_BYTES);
      putChunk.run(name, position, crc32(chunk), chunk);
    }
  }
  database.exec(
    "DELETE FROM chunks WHERE position >= coalesce((SELECT size FROM parcels WHERE name = parcel), 0)",
  );
}

export interface Reading {
  /** Is given each blob. */
  read?: ReadBlobs;
  /** Matches the names of the blobs to read. The others are left undefined. @default all */
  wanted?: RegExp;
}

/** Call it in a transaction, so that another process's write cannot land between two blobs. */
export function readTables(database: Database, { read, wanted }: Reading): ModelData {
  const sizeOf = database.prepare<[string], number>("SELECT size FROM parcels WHERE name = ?").pluck();
  const chunksOf = database.prepare<[string], Chunk>(
    "SELECT position, checksum, bytes FROM chunks WHERE parcel = ? ORDER BY position",
  );
  return unpack((name: string): SharedArrayBuffer => {
    const size = sizeOf.get(name);
    if (size === undefined) throw new Error(`${name} is missing`);
    // Shared, so that threads get the model without a copy each.
    const blob = new Uint8Array(new SharedArrayBuffer(size));
    let filled = 0;
    for (const { position, checksum, bytes } of chunksOf.iterate(name)) {
      if (position !== filled || crc32(bytes) !== checksum) break;
      blob.set(bytes, position);
      filled += bytes.length;
    }
    if (filled !== size) throw new Error(`${name} is unreadable from its byte ${filled}`);
    read?.set(name, blob.buffer);
    return blob.buffer;
  }, wanted) as ModelData;
}
