/** Whether short requests pass long ones, and whether the server's memory stays level. */
import { range } from "../../src/compute/arrays.js";
import { fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type Bench, type Figure, seconds } from "../harness.js";
import { memoryOf, post, SERVE, withServer } from "../servers.js";

const LONG_REQUESTS = 4;
const LONG_CHARACTERS = 45_000;
const SAMPLES = 200;

/** The median and the 95th percentile, in seconds. */
async function latencyOf(server: string, headlines: string[]): Promise<[number, number]> {
  const times: number[] = [];
  for (const text of headlines) {
    const started = performance.now();
    await post(`${server}/predict`, { text });
    times.push((performance.now() - started) / 1000);
  }
  times.sort((a, b) => a - b);
  return [times[times.length >> 1], times[Math.floor(0.95 * times.length)]];
}

async function passingOf(server: string, texts: string[]): Promise<Figure> {
  const headlines = (round: number): string[] =>
    texts.slice(round * SAMPLES, (round + 1) * SAMPLES).map((text) => text.split("\n")[0]);
  let sent = 0;
  const explain = (): Promise<void> =>
    post(`${server}/predict`, {
      text: texts.slice(sent++).join(" ").slice(0, LONG_CHARACTERS),
      explain: true,
    });
  await Promise.all([latencyOf(server, headlines(0)), ...range(LONG_REQUESTS).map(explain)]);
  const idle = await latencyOf(server, headlines(1));
  let isMeasuring = true;
  const load = range(LONG_REQUESTS).map(async () => {
    while (isMeasuring) await explain();
  });
  const busy = await latencyOf(server, headlines(2));
  isMeasuring = false;
  await Promise.all(load);
  const compared = (at: number): string =>
    `${seconds(busy[at])} against ${seconds(idle[at])} idle (${(busy[at] / idle[at]).toFixed(1)}×)`;
  return {
    what: "A headline to /predict, while four 45 KB explain requests run",
    moodcast: `median ${compared(0)}; 95th percentile ${compared(1)}`,
  };
}

export async function run(bench: Pick<Bench, "data">): Promise<Figure[]> {
  const texts = (await readCorpus(bench.data("facebook-2016/test.jsonl"))).map(fullText);
  const passing = await withServer(
    SERVE.filter((word) => word !== "--fast"),
    (url) => passingOf(url, texts),
  );
  const memory = await withServer(SERVE, (url) => memoryOf(url, texts.slice(0, 1000), 100_000, 10));
  return [
    passing,
    {
      what: "Resident memory after each 100,000 distinct posts to /analyze, with --fast",
      moodcast: `${memory.join(", ")} MB`,
    },
  ];
}
