import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The program that an environment variable names, or the first of these names on the PATH. */
export function locate(variable: string, names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

/** It draws in software, alike everywhere. Playwright itself turns off background networking, updates and sync. */
export function launchChromium(): Promise<Browser> {
  const executablePath = locate("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}
