/** The living network: events, and the cost of adding a story. */
import { copyFileSync } from "node:fs";
import { readCorpus } from "../../src/corpus/read.js";
import type { EventsReport } from "../../src/network/story-map.js";
import { type Bench, type Figure, median, race, seconds } from "../harness.js";
import { trainOnSina, UNTUNED } from "../searching.js";

function events(bench: Bench): Figure[] {
  const { model } = trainOnSina(bench, ["february", "march"], UNTUNED);
  const run = bench.moodcast(["events", "--method", "network", "--model", model, "--format", "json"]);
  const report: EventsReport = JSON.parse(run.stdout);
  return [
    { what: `events on 1,658 Sina articles (${report.events.length} found)`, moodcast: seconds(run.seconds) },
    {
      what: "their mean CMP, against shuffled events",
      moodcast: `${report.meanCmp?.toFixed(3)}`,
      peer: report.shuffledCmp?.toFixed(3),
    },
  ];
}

async function adding(bench: Bench): Promise<Figure[]> {
  const [story] = await readCorpus(bench.data("facebook-2016/test.jsonl"));
  const [trained, grown] = [bench.scratch("trained.moodcast"), bench.scratch("grown.moodcast")];
  return ["auto", "network"].map((method) => {
    const training = bench.moodcast([
      "train",
      bench.data("facebook-2016/train.jsonl"),
      "--fast",
      "--method",
      method,
      "--out",
      trained,
    ]);
    const addition = median(5, () => {
      copyFileSync(trained, grown);
      return bench.moodcast(["add", bench.jsonl("story.jsonl", [story]), "--model", grown]);
    });
    return race(
      `add one story to 27,461, against training ${method} afresh`,
      addition.seconds,
      training.seconds,
    );
  });
}

export async function run(bench: Bench): Promise<Figure[]> {
  return [...(await adding(bench)), ...events(bench)];
}
