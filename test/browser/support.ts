import { text } from "node:stream/consumers";
import axe from "axe-core";
import { readCorpus, train } from "moodcast";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { scratchPath } from "../support/files.js";
import { startServer } from "../support/server.js";
import { launchChromium } from "./browsers.js";

export const HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>";
export const SOON = { timeout: 30_000, interval: 50 };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const DESK = { viewport: { width: 1440, height: 900 } };

/** The page of the running test. */
export let page: Page;
let browser: Promise<Browser> | undefined;
/** Script errors, policy violations, dialogs and requests to any other server. */
let troubles: string[] = [];

afterEach(async () => {
  await page?.context().close();
  expect(troubles.splice(0)).toEqual([]);
});
afterAll(async () => (await browser)?.close());

export async function open(address: string, options: BrowserContextOptions = {}) {
  browser ??= launchChromium();
  page = await (await browser).newPage({ reducedMotion: "reduce", ...options });
  const { host } = new URL(address);
  troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(`dialog ${dialog.message()}`));
  page.on("console", (line) => /Content.Security|Trusted/.test(line.text()) && troubles.push(line.text()));
  page.on("request", (request) => request.url().includes(host) || troubles.push(request.url()));
  await page.goto(address);
}

export const serve = (...args: string[]) => startServer(["--fast", "--threads", "1", ...args]);

export async function saveModel(name: string, stories, options = {}) {
  const path = scratchPath(`${name}.moodcast`);
  await (await train(stories, { fast: true, threads: 1, ...options })).save(path);
  return path;
}

/** The example stories, each as two pages' readers took it. Those of the Bugle are the angrier. */
export async function twoAudiences(suffix = "") {
  return (await readCorpus("examples/stories.jsonl")).flatMap(({ id, title, votes, ...story }) => {
    const angry = votes.angry + Object.values(votes).reduce((sum, count) => sum + count) / 2;
    return [
      { ...story, id, title: `${title}${suffix}`, votes, audience: "Courier" },
      {
        ...story,
        id: `${id}b`,
        title: `Update: ${title}${suffix}`,
        votes: { ...votes, angry },
        audience: "Bugle",
      },
    ];
  });
}

export const textOf = (selector: string) => page.locator(`${selector}:visible`).first().innerText();
export const textsOf = (selector: string) => page.locator(`${selector}:visible`).allInnerTexts();
export const expectText = (selector: string) => expect.poll(() => textOf(selector), SOON);
export const expectAddress = () => expect.poll(() => decodeURIComponent(page.url()), SOON);
export const expectFocus = () =>
  expect.poll(() => page.evaluate("document.activeElement.innerText || document.activeElement.type"), SOON);
export const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).first();
export const press = (name: string | RegExp) => button(name).click();
export const visit = (name: string | RegExp) => page.getByRole("link", { name, exact: true }).first().click();
export const headline = (letter: string) => page.getByLabel(`Headline ${letter}`, { exact: true });
export const choose = (name: string, option: string) =>
  page.getByRole("combobox", { name: new RegExp(`^${name}`) }).selectOption(option);

/** Picks a file on the disk, or one that is made of `content`, after pressing the button that asks for it. */
export async function pick(
  name: string,
  content?: string | Uint8Array,
  asker: string | RegExp = /^Choose (a|another) file/,
) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(asker)]);
  await chooser.setFiles(content === undefined ? name : { name, mimeType: "", buffer: Buffer.from(content) });
}

export async function download(name: string) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(name)]);
  return {
    name: saved.suggestedFilename(),
    path: await saved.path(),
    text: await text(await saved.createReadStream()),
  };
}

/** Holds back the requests that match until the function that it returns is called. */
export async function hold(pattern: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

export async function expectAccessible() {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
}
