/** How long a researcher waits for every reader-emotion method on Sina, with the report. */
import type { Comparison } from "../../src/index.js";
import { type Bench, type Figure, seconds } from "../harness.js";

export function run(bench: Bench): Figure[] {
  const corpus = [bench.data("sina-2012/february.jsonl"), "--test", bench.data("sina-2012/march.jsonl")];
  const timing = bench.moodcast([
    "compare",
    "--fast",
    ...corpus,
    "--report",
    bench.scratch("sina.html"),
    "--format",
    "json",
  ]);
  const { methods, failed }: Comparison = JSON.parse(timing.stdout);
  if (failed.length > 0) throw new Error(`${failed[0].name} failed: ${failed[0].error}`);
  return [
    {
      what: `compare, ${methods.length} methods on Sina with the report, all cores`,
      moodcast: `${seconds(timing.seconds)}, ${Math.round(timing.peakMegabytes)} MB`,
    },
    ...methods.map(({ name, trainSeconds, predictSeconds }) => ({
      what: `${name}: train, then predict`,
      moodcast: `${seconds(trainSeconds)}, ${seconds(predictSeconds)}`,
    })),
  ];
}
