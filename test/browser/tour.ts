import { expect } from "vitest";
import { scratchFile } from "../support/files.js";
import { HOSTILE, page, SOON, serve, twoAudiences } from "./support.js";

const POSTS = `author,text\n${HOSTILE},I love this team ${HOSTILE}\nana,Third cancelled flight this week 😡\n`;

/** A server whose one model has a script in every title, and was trained over HTTP, so that it has a verdict. */
export async function serveHostileModel() {
  const server = await serve();
  const body = (await twoAudiences(` ${HOSTILE}`)).map((story) => JSON.stringify(story)).join("\n");
  const { upload } = (await server.call("/train/uploads?name=papers.jsonl", { body })).body;
  const { id } = (await server.post("/train", { model: "papers", upload })).body;
  await expect
    .poll(async () => (await server.get(`/train/jobs?id=${id}`)).body.state, { timeout: 100_000 })
    .toBe("done");
  return server;
}

/** Tabs to the first control that matches, and presses Enter on it. */
async function enter(selector: string, text = "") {
  const target = page.locator(`${selector}:visible`, { hasText: text }).first();
  await target.waitFor();
  const isAhead = await target.evaluate(
    (control) => document.activeElement.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  for (
    let presses = 0;
    !(await target.evaluate((control) => control === document.activeElement));
    presses++
  ) {
    if (presses > 80) throw new Error(`The keyboard does not reach ${selector} ${text}.`);
    await page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
  }
  await page.keyboard.press("Enter");
}

/** Goes through every view by keyboard, from Draft, and calls `check` on each once it shows the users' text. */
export async function tour(check: () => Promise<void>) {
  const stops: [() => Promise<unknown>, string][] = [
    [() => enter("button", "Try an example"), ".findings:not(.stale)"],
    [() => enter("nav a", "My audience"), ".model"],
    [() => enter("nav a", "Report"), ".report"],
    [() => enter("nav a", "Network"), ".sidebar"],
    [() => enter(".sidebar .entry"), ".sidebar:has(.scores)"],
    [() => enter(".sidebar .entry"), ".marker"],
    [() => enter("nav a", "Trends"), "button.event-row"],
    [
      async () => {
        await enter("nav a", "Posts");
        await page
          .locator("[aria-label=Posts] input[type=file]")
          .setInputFiles(scratchFile("posts.csv", POSTS));
        await enter("summary", "The columns");
      },
      ".drop-zone:has(.post) .first-rows",
    ],
  ];
  for (const [go, part] of stops) {
    await go();
    await expect.poll(() => page.locator(`${part}:visible`).first().textContent(), SOON).toContain(HOSTILE);
    expect(await page.locator("main script, main img[onerror]").count()).toBe(0);
    await check();
  }
}
