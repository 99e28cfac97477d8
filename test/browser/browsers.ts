import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

/** The program that an environment variable names, or the first of these names on the PATH. */
function locate(variable: string, names: string[]) {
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

/** The `moz-firefox` channel drives an ordinary Firefox over WebDriver BiDi, in place of Playwright's own build. */
export function launchFirefox(): Promise<Browser> {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: locate("FIREFOX", ["firefox-esr", "firefox"]),
  });
}
