/** The HTML pages that the commands write. */
import { pathToFileURL } from "node:url";
import { compare, comparisonReport, profile, profileReport } from "moodcast";
import { expect, test } from "vitest";
import { range } from "../../src/compute/arrays.js";
import { models, postOf } from "../posts/support.js";
import { plantedCorpus } from "../support/corpora.js";
import { scratchFile } from "../support/files.js";
import { expectAccessible, open, PHONE, page } from "./support.js";

const POSTS = range(48).map((row) => ({
  author: row % 4 ? "a commuter with a long name" : "bo",
  time: new Date(Date.UTC(2024, row % 12, 15)).toISOString(),
  text: postOf(row % 5 ? "sport" : "travel", row % 12 < 6 ? "joy" : "anger"),
}));

const PAGES = {
  profiles: async () => profileReport(await profile(POSTS, models)),
  comparison: async () =>
    comparisonReport(await compare(plantedCorpus(), { methods: ["prior", "swat"], fast: true, threads: 1 })),
};

const background = () => page.evaluate("getComputedStyle(document.querySelector('section')).backgroundColor");

test.each(Object.keys(PAGES))("the %s page is readable on a dark phone, and prints light", async (name) => {
  await open(pathToFileURL(scratchFile("report.html", await PAGES[name]())).href, {
    ...PHONE,
    colorScheme: "dark",
  });
  await expectAccessible();
  expect(await background()).toBe("rgb(30, 29, 26)");

  const sizes = await page
    .locator("svg:visible")
    .evaluateAll((charts) =>
      charts.map((chart) => Number.parseFloat(getComputedStyle(chart).fontSize) * chart.getScreenCTM().a),
    );
  expect(sizes.length).toBeGreaterThan(0);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(10);
  for (const title of await page.locator(".prose tbody th:visible").all()) {
    expect((await title.boundingBox()).width).toBeGreaterThan(300);
  }
  const shifts = await page.locator(".scroll:visible").evaluateAll((frames) =>
    frames.map((frame) => {
      frame.scrollLeft = 1000;
      return (
        frame.querySelector("tbody th").getBoundingClientRect().left - frame.getBoundingClientRect().left
      );
    }),
  );
  expect(Math.min(...shifts)).toBeGreaterThanOrEqual(0);

  await page.emulateMedia({ media: "print" });
  expect(await background()).toBe("rgb(255, 255, 255)");
});
