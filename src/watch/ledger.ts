/**
 * Which stories have been checked, and which alerts are still to be delivered. It is a SQLite file, so that a
 * story and its alert are recorded together, and so that its lock ends with the process that held it.
 */
import { resolve } from "node:path";
import type SQLite from "better-sqlite3";
import { codeOf, fileError, InputError, MoodcastError } from "../base/errors.js";
import { requireDependency } from "../base/package.js";
import type { Alert } from "./alert.js";

/** Where an alert goes: to the caller, or to the webhook. */
export type Destination = "caller" | "webhook";

/** "MOOW" */
const APPLICATION_ID = 0x4d4f4f57;
const SCHEMA = `
  CREATE TABLE checked (id TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE outbox (place INTEGER PRIMARY KEY, destination TEXT NOT NULL, alert TEXT NOT NULL);
  PRAGMA application_id = ${APPLICATION_ID};`;

export class Ledger {
  readonly #database: SQLite.Database;

  private constructor(database: SQLite.Database) {
    this.#database = database;
  }

  /** A new ledger takes the stories that are already `archived` for history, which raises no alert. */
  static async open(path: string, archived: () => AsyncIterable<{ id: string }[]>): Promise<Ledger> {
    const Database: typeof SQLite = requireDependency("better-sqlite3");
    const foreign = new InputError(
      `${path}: this is not a record of alerts. Move it, or name another --out.`,
    );
    let database: SQLite.Database | undefined;
    try {
      database = new Database(resolve(path), { timeout: 0 });
      database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
      const ledger = new Ledger(database);
      if (database.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
        if (database.prepare("SELECT 1 FROM sqlite_schema").get()) throw foreign;
        database.exec(SCHEMA);
        for await (const stories of archived()) ledger.record(stories, [], []);
      }
      database.exec("COMMIT");
      return ledger;
    } catch (error) {
      database?.close();
      if (codeOf(error) === "SQLITE_BUSY") {
        throw new MoodcastError(`${path}: another watch is using it. Stop that one, or name another --out.`);
      }
      throw codeOf(error) === "SQLITE_NOTADB" ? foreign : fileError(path, error);
    }
  }

  unchecked<Story extends { id: string }>(stories: Story[]): Story[] {
    const find = this.#database.prepare("SELECT 1 FROM checked WHERE id = ?");
    return stories.filter(({ id }) => !find.get(id));
  }

  record(stories: { id: string }[], alerts: Alert[], destinations: Destination[]): void {
    const check = this.#database.prepare("INSERT OR IGNORE INTO checked VALUES (?)");
    const queue = this.#database.prepare("INSERT INTO outbox (destination, alert) VALUES (?, ?)");
    this.#database.transaction(() => {
      for (const { id } of stories) check.run(id);
      for (const alert of alerts) for (const to of destinations) queue.run(to, JSON.stringify(alert));
    })();
  }

  /** Oldest first. Each stays until its `place` is given to `delivered`. */
  waiting(destination: Destination): { place: number; alert: Alert }[] {
    return this.#database
      .prepare<[string], { place: number; alert: string }>(
        "SELECT place, alert FROM outbox WHERE destination = ? ORDER BY place",
      )
      .all(destination)
      .map(({ place, alert }) => ({ place, alert: JSON.parse(alert) }));
  }

  delivered(place: number): void {
    this.#database.prepare("DELETE FROM outbox WHERE place = ?").run(place);
  }

  close(): void {
    this.#database.close();
  }
}
