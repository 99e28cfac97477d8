/** How smoothly the explorer's map pans and zooms. The layouts are made up, so that only drawing is timed. */
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "playwright-core";
import { byName } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import type { StoryMap } from "../../src/server/schemas/events.js";
import { launchChromium } from "../../test/browser/browsers.js";
import { type Figure, seconds } from "../harness.js";
import { SERVE, withServer } from "../servers.js";

const LABELS = ["love", "wow", "haha", "sad", "angry"];
const EVENT_SIZE = 50;
const LINKS_A_STORY = 3;
const GESTURE_MS = 3000;
const MOUSE_REPORT_MS = 10;

function madeUpMap(size: number): StoryMap {
  const random = new Random(1);
  const summary = { cohesion: null, threshold: 1, modularity: 1, unattached: 0, meanCmp: 1, shuffledCmp: 0 };
  const map: StoryMap = { ...summary, method: "network", labels: LABELS, events: [], stories: [], edges: [] };
  for (let id = 0; id < size / EVENT_SIZE; id++) {
    const [x, y] = [Math.sqrt(id) * Math.cos(2.4 * id), Math.sqrt(id) * Math.sin(2.4 * id)];
    const top = LABELS[id % LABELS.length];
    const votes = byName(
      LABELS,
      LABELS.map((label) => (label === top ? 0.6 : 0.1)),
    );
    const first = map.stories.length;
    for (let story = first; story < first + EVENT_SIZE; story++) {
      const place = { x: x + random.normal() / 4, y: y + random.normal() / 4 };
      const time = new Date(Date.UTC(2024, 0, 1, 0, 10 * story)).toISOString();
      map.stories.push({
        id: String(story),
        title: `Story ${story}`,
        time,
        votes,
        event: String(id),
        ...place,
      });
      for (let other = Math.max(first, story - LINKS_A_STORY); other < story; other++) {
        map.edges.push([other, story, random.below(100) / 100]);
      }
    }
    const scores = { emotions: votes, top, cmp: 1, cvp: 0, mn: 1, forecasts: 0 };
    map.events.push({
      id: String(id),
      central: String(first),
      size: EVENT_SIZE,
      title: `Event ${id}`,
      words: [`event ${id}`],
      ids: [],
      ...scores,
    });
  }
  return map;
}

/** Repeats `step` as a hand would, and counts the frames in which the events' names moved. */
async function framesPerSecond(page: Page, step: (elapsed: number) => Promise<void>): Promise<number> {
  await page.evaluate(`{
    window.moves = 0;
    window.watcher ??= new MutationObserver(() => { window.hasMoved = true; });
    watcher.observe(document.querySelector(".map"), { attributes: true, subtree: true });
    const count = () => { moves += window.hasMoved ? 1 : 0; window.hasMoved = false; requestAnimationFrame(count); };
    window.counting ??= requestAnimationFrame(count);
  }`);
  const started = performance.now();
  const steps: Promise<void>[] = [];
  // A hand does not wait for the page before it moves on.
  for (; performance.now() - started < GESTURE_MS; await pause(MOUSE_REPORT_MS)) {
    steps.push(step(performance.now() - started));
  }
  await Promise.all(steps);
  return (1000 * (await page.evaluate<number>("moves"))) / (performance.now() - started);
}

async function measure(page: Page, url: string, size: number): Promise<Figure> {
  const card = { name: "made-up", default: true, labels: LABELS, stories: size };
  const body = JSON.stringify(madeUpMap(size));
  await page.route("**/models?*", (route) => route.fulfill({ json: { models: [card] } }));
  await page.route("**/map?*", (route) => route.fulfill({ body }));
  const started = performance.now();
  await page.goto(`${url}/#network`);
  await page.locator(".place-name").first().waitFor();
  const opening = (performance.now() - started) / 1000;
  await page.mouse.move(450, 450);
  await page.mouse.down();
  const pan = await framesPerSecond(page, (elapsed) =>
    page.mouse.move(450 + 200 * Math.sin(elapsed / 300), 450 + 100 * Math.sin(elapsed / 450)),
  );
  await page.mouse.up();
  const zoom = await framesPerSecond(page, (elapsed) => page.mouse.wheel(0, elapsed % 1500 < 750 ? -40 : 40));
  await page.close();
  return {
    what: `The map of ${size.toLocaleString("en")} stories in headless Chromium`,
    moodcast: `opens in ${seconds(opening)}; pans at ${pan.toFixed(0)} and zooms at ${zoom.toFixed(0)} frames a second`,
  };
}

export function run(): Promise<Figure[]> {
  return withServer(SERVE, async (url) => {
    const browser = await launchChromium();
    try {
      const figures: Figure[] = [];
      for (const size of [10_000, 50_000]) {
        figures.push(
          await measure(await browser.newPage({ viewport: { width: 1280, height: 800 } }), url, size),
        );
      }
      return figures;
    } finally {
      await browser.close();
    }
  });
}
