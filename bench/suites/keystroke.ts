/** From a keystroke in the explorer's Draft to its explained forecast, against the same call in the library. */
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { packagePath } from "../../src/base/package.js";
import { quantile } from "../../src/compute/arrays.js";
import { predict } from "../../src/index.js";
import { launchChromium } from "../../test/browser/browsers.js";
import { type Figure, race } from "../harness.js";
import { SERVE, withServer } from "../servers.js";

const HEADLINE = "Officials ignored flood warnings";
const TYPED = " for years, says an inquiry";
/** The first keystrokes warm both sides up. */
const UNTIMED = 6;
const STORY_WORDS = 500;

function story(): string {
  const lines = readFileSync(packagePath("examples", "stories.jsonl"), "utf8").trim().split("\n");
  return lines
    .flatMap((line) => JSON.parse(line).text.split(" "))
    .slice(0, STORY_WORDS)
    .join(" ");
}

/** The median of `time`'s milliseconds over the keystrokes, in seconds. Each makes a text that no cache has. */
async function overKeystrokes(time: (key: string, title: string) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (const [at, key] of [...TYPED].entries())
    times.push(await time(key, HEADLINE + TYPED.slice(0, at + 1)));
  return quantile(Float64Array.from(times.slice(UNTIMED)).sort(), 0.5) / 1000;
}

function inLibrary(text: string, fast: boolean): Promise<number> {
  return overKeystrokes(async (_, title) => {
    const started = performance.now();
    await predict([{ title, text }], { explain: true, fast });
    return performance.now() - started;
  });
}

/** Timed by the page's own clock, from the key's event until the new forecast is in the document. */
async function inPage(page: Page, url: string, text: string): Promise<number> {
  await page.goto(`${url}/#draft`);
  await page.getByLabel(/^Story/).fill(text);
  await page.getByLabel("Headline A").fill(HEADLINE);
  await page.evaluate(`{
    const card = document.querySelector(".forecast");
    addEventListener("keydown", ({ timeStamp }) => { window.pressed = timeStamp; window.took = 0; });
    new MutationObserver(() => {
      if (card.ariaBusy === "false") window.took = performance.now() - window.pressed;
    }).observe(card, { attributeFilter: ["aria-busy"] });
  }`);
  return overKeystrokes(async (key) => {
    await page.locator(".findings:not(.stale):not(:has([aria-busy=true]))").waitFor();
    await page.keyboard.press(key);
    return page.evaluate<number>(
      `new Promise((resolve) => { const wait = setInterval(() => window.took && (clearInterval(wait), resolve(window.took)), 20); })`,
    );
  });
}

export async function run(): Promise<Figure[]> {
  const [text, browser] = [story(), await launchChromium()];
  try {
    const figures: Figure[] = [];
    for (const fast of [false, true]) {
      const command = SERVE.filter((flag) => fast || flag !== "--fast");
      const ours = await withServer(command, async (url) => inPage(await browser.newPage(), url, text));
      const what = `A keystroke to its explained forecast, with a 500-word story${fast ? ", `--fast`" : ""}; the peer is the library`;
      figures.push(race(what, ours, await inLibrary(text, fast)));
    }
    return figures;
  } finally {
    await browser.close();
  }
}
