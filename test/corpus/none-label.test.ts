import { readCorpus, train } from "moodcast";
import { expect, test } from "vitest";

const OPTIONS = {
  method: "linear",
  fast: true,
  threads: 1,
  reporter: { note() {}, warn() {}, progress() {} },
};

function corpus(mark: number, header = "text,anger,joy") {
  const rows = ["today", "again", "here", "now"].flatMap((word) => [
    `What a rotten awful delay ${word},${mark},0`,
    `What a lovely happy garden ${word},0,${mark}`,
    `The ferry leaves at nine ${word},0,0`,
  ]);
  return readCorpus({ name: "a.csv", bytes: Buffer.from([header, ...rows].join("\n")) });
}

test("in columns of 0 and 1, rows of zeros teach none, and are scored as none", async () => {
  const model = await train(await corpus(1), OPTIONS);
  expect(await model.predict(["The ferry leaves at nine"])).toMatchObject([
    { top: "none", labels: ["none"] },
  ]);
  const unseen = [{ text: "At nine the ferry leaves", votes: { anger: 0, joy: 0 } }];
  expect(await model.evaluate(unseen, OPTIONS)).toMatchObject({ n: 1, acc1: 1 });
});

test("among counts, or beside a neutral column, they are rows without votes", async () => {
  expect((await train(await corpus(7), OPTIONS)).info.labels).toEqual(["anger", "joy"]);
  expect((await train(await corpus(1, "text,anger,neutral"), OPTIONS)).info.labels).toEqual([
    "anger",
    "neutral",
  ]);
});
