import { beforeAll, expect, test } from "vitest";
import type { Server } from "../support/server.js";
import { DESK, expectAccessible, HOSTILE, open, PHONE, page, SOON } from "./support.js";
import { FILE_INPUT, STOPS, serveHostileModel } from "./tour.js";

let server: Server;

beforeAll(async () => {
  server = await serveHostileModel();
});

/** Tabs to the first control that matches, and presses Enter on it. */
async function enter(selector: string) {
  const target = await page.locator(selector).first().elementHandle();
  const isAhead = await target.evaluate(
    (control) => document.activeElement.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const hasFocus = () => target.evaluate((control) => control === document.activeElement);
  for (let presses = 0; !(await hasFocus()); presses++) {
    if (presses > 80) throw new Error(`The keyboard does not reach ${selector}.`);
    await page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
  }
  await page.keyboard.press("Enter");
}

test.each([
  ["light", 1440, DESK],
  ["dark", 1440, DESK],
  ["light", 390, PHONE],
  ["dark", 390, PHONE],
] as const)(
  "%s at %i px, the keyboard reaches every view, which is accessible, fits, and shows a script as text",
  async (colorScheme, _, screen) => {
    await open(`${server.url}/#draft?model=papers`, { colorScheme, ...screen });
    for (const { control, file, part } of STOPS) {
      await enter(control);
      if (file) await page.locator(FILE_INPUT).setInputFiles(file);
      await expect.poll(() => page.locator(part).first().textContent(), SOON).toContain(HOSTILE);
      expect(await page.locator("main script, main img[onerror]").count()).toBe(0);
      await expectAccessible();
    }
  },
);
