/** Temporary files and folders carry their process's id, so that a later run can remove those of one that was killed. */
import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "./errors.js";

const TEMPORARY_NAME = /^\.moodcast-(\d+)-[0-9a-f]{12}\.draft$/;
/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

export function temporaryPath(folder: string): string {
  return join(folder, `.moodcast-${process.pid}-${randomBytes(6).toString("hex")}.draft`);
}

function isAbandoned(path: string, owner: number): boolean {
  // In a container, every run may have the same id.
  if (owner === process.pid)
    return lstatSync(path).ctimeMs < Date.now() - 1000 * process.uptime() - CLOCK_SLACK_MS;
  try {
    process.kill(owner, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Never fails: a leftover that cannot be listed or removed is no reason to refuse new work. */
export function removeLeftovers(folder: string): void {
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch {}
  };
  attempt(() => {
    for (const name of readdirSync(folder)) {
      const [, owner] = TEMPORARY_NAME.exec(name) ?? [];
      const path = join(folder, name);
      if (owner) attempt(() => isAbandoned(path, Number(owner)) && rmSync(path, { recursive: true }));
    }
  });
}
