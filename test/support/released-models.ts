// These files were written by the release that they are named for. Never make them again.
// The largest weight matrices were rounded before that release saved them, so that the files compress.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { load } from "moodcast";
import { expect, test } from "vitest";
import { scratchFile } from "./files.js";

/** The path of a scratch copy. */
export function releasedModel(format: string, name: string): string {
  return scratchFile(
    "old.moodcast",
    gunzipSync(readFileSync(join("test/fixtures", format, `${name}.moodcast.gz`))),
  );
}

export function testStoredForecasts(format: string, file: string): void {
  const { texts, forecasts } = JSON.parse(readFileSync(join("test/fixtures", format, file), "utf8"));
  test.each(Object.keys(forecasts))("%s forecasts as it did when it was written", async (name) => {
    const rows = await (await load(releasedModel(format, name))).predict(texts);
    expect(rows.map(({ emotions }) => Object.values(emotions))).toEqual(
      forecasts[name].map((shares: number[]) => shares.map((share) => expect.closeTo(share, 5))),
    );
  });
}
