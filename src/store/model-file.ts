/** Opens, saves and changes model files, so that a crash leaves the old model or the new. */
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type SQLite from "better-sqlite3";
import { codeOf, fileError, InputError, MoodcastError, messageOf } from "../base/errors.js";
import { MODEL_FILE } from "../base/file-kinds.js";
import { requireDependency } from "../base/package.js";
import { counted } from "../base/reporter.js";
import type { ModelData } from "../models/contract.js";
import { FORMAT_VERSION, migrate } from "./migrations.js";
import {
  APPLICATION_ID,
  createTables,
  type ReadBlobs,
  type Reading,
  readTables,
  writeTables,
} from "./tables.js";

const LOCK_PATIENCE_MS = 120_000;
const LOCK_RETRY_MS = 10;

function connect(path: string): SQLite.Database {
  const Database: typeof SQLite = requireDependency("better-sqlite3");
  // Writable even for reading: only then can SQLite roll back a write that a crash interrupted.
  return new Database(resolve(path), { fileMustExist: true, timeout: LOCK_PATIENCE_MS });
}

function openExisting(path: string): SQLite.Database {
  try {
    if (!statSync(path).isFile()) throw new InputError(`${path}: this is not a file. Name a model file.`);
    return connect(path);
  } catch (error) {
    if (codeOf(error) === "SQLITE_CANTOPEN") throw new InputError(`${path}: permission denied.`);
    throw fileError(path, error);
  }
}

function notAModel(path: string): InputError {
  return new InputError(`${path}: this is not a moodcast model. Make one with "moodcast train".`);
}

/** Restates whatever goes wrong while reading as a fault of the file. */
function unreadable(path: string, error: unknown): unknown {
  if (error instanceof MoodcastError) return error;
  if (codeOf(error) === "SQLITE_NOTADB") return notAModel(path);
  if (codeOf(error) === "SQLITE_BUSY")
    return new MoodcastError(`${path}: another program holds it locked. Try again later.`);
  const size = counted(statSync(path).size, "byte");
  return new InputError(
    `${path}: the model file is damaged or cut short at ${size} (${messageOf(error)}). Copy or train it again.`,
  );
}

function readChecked(path: string, database: SQLite.Database, reading: Reading): ModelData {
  if (database.pragma("application_id", { simple: true }) !== APPLICATION_ID) throw notAModel(path);
  const version = database.pragma("user_version", { simple: true }) as number;
  if (version < 1) throw notAModel(path);
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path}: the model has format ${version}, and this moodcast reads up to format ${FORMAT_VERSION}. Upgrade moodcast.`,
    );
  }
  // A migration may need any part.
  return migrate(readTables(database, version < FORMAT_VERSION ? { read: reading.read } : reading), version);
}

/** Waits without blocking, since the lock's holder may be another call on this very thread. */
async function beginWriting(database: SQLite.Database): Promise<void> {
  const deadline = Date.now() + LOCK_PATIENCE_MS;
  database.pragma("busy_timeout = 0");
  for (;;) {
    try {
      // EXTRA makes the commit durable across a power cut; secure_delete wipes removed stories.
      database.exec("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; BEGIN IMMEDIATE");
      database.pragma(`busy_timeout = ${LOCK_PATIENCE_MS}`);
      return;
    } catch (error) {
      if (codeOf(error) !== "SQLITE_BUSY" || Date.now() > deadline) throw error;
      await pause(LOCK_RETRY_MS);
    }
  }
}

/** With `wanted`, large parts whose names do not match it may be missing. */
export function readModelFile(path: string, wanted?: RegExp): ModelData {
  const database = openExisting(path);
  try {
    return database.transaction(() => readChecked(path, database, { wanted }))();
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    database.close();
  }
}

/** A journal left by a crashed `add` would be played into whichever file next has its name. */
async function settleJournal(path: string): Promise<void> {
  if (!existsSync(path) || !existsSync(`${path}-journal`)) return;
  const database = connect(path);
  await beginWriting(database).finally(() => database.close());
}

export async function writeModelFile(path: string, model: ModelData): Promise<void> {
  const { writeOutput } = await import("../base/output-file.js");
  await writeOutput(path, MODEL_FILE, async (draft: string): Promise<void> => {
    await settleJournal(path);
    const database = connect(draft);
    try {
      // The draft is synced once, whole, and thrown away on failure.
      database.exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
      createTables(database);
      database.transaction(() => writeTables(database, model))();
    } finally {
      database.close();
    }
  });
}

/** SQLite wipes what it deletes, but not the copies that it left behind when it moved rows between pages. */
function compact(path: string, database: SQLite.Database): void {
  try {
    database.exec("VACUUM");
  } catch (error) {
    throw new MoodcastError(
      `${path}: the change is made, but the file may keep traces of the old text (${messageOf(error)}). Free some disk space, and run VACUUM on it with sqlite3.`,
    );
  }
}

/**
 * Reads, changes and stores a model in one transaction. Other writers wait their turn.
 * Given back the same model, it writes nothing. With `erases`, the file keeps no trace of what was there.
 */
export async function updateModelFile<Outcome extends { model: ModelData; erases?: boolean }>(
  path: string,
  change: (model: ModelData) => Promise<Outcome>,
): Promise<Outcome> {
  (await import("../base/output-file.js")).checkChangeable(path);
  const database = openExisting(path);
  try {
    const read: ReadBlobs = new Map();
    const stored = await beginWriting(database)
      .then(() => readChecked(path, database, { read }))
      .catch((error: unknown) => Promise.reject(unreadable(path, error)));
    const outcome = await change(stored);
    if (outcome.model !== stored) writeTables(database, outcome.model, read);
    database.exec("COMMIT");
    if (outcome.erases) compact(path, database);
    return outcome;
  } catch (error) {
    if (!codeOf(error)?.startsWith("SQLITE_READONLY")) throw fileError(path, error);
    throw new InputError(`${path}: the file is read-only, or was replaced meanwhile. Nothing was changed.`);
  } finally {
    database.close();
  }
}
