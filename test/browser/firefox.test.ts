import { expect, test } from "vitest";
import { launchFirefox } from "./browsers.js";
import { open, page, useBrowser } from "./support.js";
import { serveHostileModel, tour } from "./tour.js";

test("every view works in Firefox", async () => {
  const server = await serveHostileModel();
  useBrowser(launchFirefox);
  await open(`${server.url}/#draft?model=papers`);
  await tour(async () => {
    expect(await page.locator("[role=alert]:visible").allInnerTexts()).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
  });
});
