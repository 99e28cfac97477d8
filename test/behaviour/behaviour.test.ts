import { readFileSync } from "node:fs";
import { analyze, predict } from "moodcast";
import { expect, test } from "vitest";

/** The share of a file's texts that get one of their accepted, model-labelled answers. */
async function shareRight(file: string, answer: (texts: string[]) => Promise<(string | null)[]>) {
  const rows = readFileSync(`test/behaviour/${file}`, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  const answers = await answer(rows.map(([, , , text]) => text));
  return rows.filter(([, accepted], row) => accepted.split("|").includes(answers[row])).length / rows.length;
}

test("headlines whose reaction any reader knows", async () => {
  const tops = async (texts) => (await predict(texts)).map(({ top }) => top);
  expect(await shareRight("headlines.tsv", tops)).toBeGreaterThanOrEqual(0.88);
});

test("posts with negation, sarcasm, slang and emoji", async () => {
  const emotions = async (texts) => (await analyze(texts)).map(({ emotion }) => emotion);
  expect(await shareRight("posts.tsv", emotions)).toBeGreaterThanOrEqual(0.75);
});
