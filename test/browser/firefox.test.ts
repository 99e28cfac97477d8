import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { locate } from "./browsers.js";
import { HOSTILE, SOON } from "./support.js";
import { FILE_INPUT, STOPS, serveHostileModel } from "./tour.js";

// Playwright needs a Firefox of its own build, and Puppeteer drives an ordinary one.
test("every view works in Firefox", async () => {
  const executablePath = locate("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  onTestFinished(() => browser.close());
  const [server, page] = await Promise.all([serveHostileModel(), browser.newPage()]);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${server.url}/#draft?model=papers`);
  for (const { control, file, part } of STOPS) {
    await page.locator(control).click();
    if (file) await (await page.waitForSelector(FILE_INPUT)).uploadFile(file);
    await expect.poll(() => page.$eval(part, ({ textContent }) => textContent), SOON).toContain(HOSTILE);
    expect(await page.$$("[role=alert], main script, main img[onerror]")).toHaveLength(0);
    expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
  }
  expect(errors).toEqual([]);
});
