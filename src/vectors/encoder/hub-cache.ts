/** One commit of a repository in the cache that the hub's own clients share. */
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesOf } from "./folder.js";
import { hubCache } from "./hub-settings.js";

function repositoryPath(name: string, ...segments: string[]): string {
  return join(hubCache(), `models--${name.replace("/", "--")}`, ...segments);
}

/** The commit that those clients last saw for a branch or tag. */
export function cachedCommitOf(name: string, reference: string): string | undefined {
  const path = repositoryPath(name, "refs", reference);
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
}

export class Snapshot {
  readonly folder: string;
  /** Holds an empty file for each one that the repository is known to lack. */
  readonly #absences: string;

  constructor(name: string, commit: string) {
    this.folder = repositoryPath(name, "snapshots", commit);
    this.#absences = repositoryPath(name, ".no_exist", commit);
  }

  /** `partial` files can be run, but may lack an optional one: each client fetches only what it reads. */
  get state(): "whole" | "partial" | "unusable" {
    let isSure = true;
    try {
      filesOf(this.folder, (file: string): boolean => {
        const exists = existsSync(join(this.folder, file));
        isSure &&= exists || existsSync(join(this.#absences, file));
        return exists;
      });
      return isSure ? "whole" : "partial";
    } catch {
      return "unusable";
    }
  }

  /** False where the cache may only be read, as on a shared machine. */
  makeWritable(): boolean {
    try {
      mkdirSync(this.folder, { recursive: true });
      accessSync(this.folder, constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }

  markAbsent(file: string): void {
    const path = join(this.#absences, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "");
  }
}
