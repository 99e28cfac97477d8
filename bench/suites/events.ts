/** How well events match stories marked by keywords, how steady they are, and what the weekly report costs. */
import { availableParallelism } from "node:os";
import { train } from "../../src/api/train.js";
import { percent } from "../../src/base/reporter.js";
import { mean } from "../../src/compute/arrays.js";
import { readCorpus } from "../../src/corpus/read.js";
import type { NewsEvent } from "../../src/network/events.js";
import { type Bench, type Figure, race, seconds, type Timing } from "../harness.js";
import { bestF1, type MarkedSet, markStories, rowsOf, TEST, TUNING } from "../marked-stories.js";

const LARGE_STORY = 40;
const [STORED, ADDS] = [5000, 10];
const REPORTED = 8000;

async function matching(bench: Bench, name: string, sets: MarkedSet[]): Promise<Figure[]> {
  const scored: { size: number; scores: number[] }[] = [];
  const runs: Timing[][] = [];
  for (const set of sets) {
    const documents = rowsOf(set, await readCorpus(bench.data(set.file)));
    const path = bench.jsonl("events.jsonl", documents);
    const pair = [bench.moodcast(["events", path, "--format", "json"]), bench.peer("events.py", [path], 2)];
    const groups: string[][][] = pair.map(({ stdout }) =>
      JSON.parse(stdout).events.map(({ ids }: NewsEvent) => ids),
    );
    for (const story of markStories(set, documents))
      scored.push({ size: story.size, scores: groups.map((found) => bestF1(story, found)) });
    runs.push(pair);
  }
  const figureOf = (which: string, stories: typeof scored): Figure => {
    const [moodcast, peer] = [0, 1].map((side) => mean(stories.map(({ scores }) => scores[side])).toFixed(3));
    return { what: `mean best F1, ${stories.length} ${name} stories${which}`, moodcast, peer };
  };
  const [ours, theirs] = [0, 1].map((side) => mean(runs.map((pair) => pair[side].seconds)));
  return [
    figureOf("", scored),
    figureOf(
      ` of ${LARGE_STORY} posts or more`,
      scored.filter(({ size }) => size >= LARGE_STORY),
    ),
    race(`events, a ${name} file`, ours, theirs),
  ];
}

async function besideBertopic(bench: Bench): Promise<Figure[]> {
  const set = TEST[TEST.length - 1];
  const documents = (await readCorpus(bench.data(set.file))).slice(0, REPORTED);
  const path = bench.jsonl("events.jsonl", documents);
  const ours = bench.moodcast(["events", path, "--format", "json"]);
  const outputs = [ours, bench.torchPeer("topic_events.py", [path], availableParallelism())].map(
    ({ stdout }) => JSON.parse(stdout),
  );
  const stories = markStories(set, documents).filter(({ size }) => size > 0);
  const [moodcast, peer] = outputs.map(({ events }) => {
    const groups = events.map(({ ids }: NewsEvent) => ids);
    return mean(stories.map((story) => bestF1(story, groups))).toFixed(3);
  });
  return [
    race(`events on ${REPORTED} posts, against BERTopic`, ours.seconds, outputs[1].seconds),
    { what: `mean best F1 on their ${stories.length} stories`, moodcast, peer },
  ];
}

async function steadiness(bench: Bench): Promise<Figure> {
  const documents = await readCorpus(bench.data("facebook-2016/test.jsonl"));
  const model = await train(documents.slice(0, STORED), {
    method: "network",
    settings: { k: 20, sigma: 0.2 },
  });
  const keysNow = async (): Promise<string[]> =>
    (await model.events()).events.map(({ id, ids }) => `${id} ${ids}`);
  const kept: number[] = [];
  let before = await keysNow();
  for (const document of documents.slice(STORED, STORED + ADDS)) {
    await model.add([document]);
    const after = new Set(await keysNow());
    kept.push(before.filter((key) => after.has(key)).length / before.length);
    before = [...after];
  }
  return {
    what: `events that keep their id and stories after one add, mean and least of ${ADDS}`,
    moodcast: `${percent(mean(kept), 1)}, ${percent(Math.min(...kept), 1)}`,
  };
}

/** The test rows are five days long, so the last two are the period. No built-in has seen them. */
async function reporting(bench: Bench, flags: string[]): Promise<Figure> {
  const documents = await readCorpus(bench.data("facebook-2017/test.jsonl.gz"));
  const path = bench.jsonl("report.jsonl", documents.slice(-REPORTED));
  const training = bench.moodcast(["train", path, "--out", bench.scratch("report.moodcast"), ...flags]);
  const period = ["--since", "2017-02-25", "--by", "audience"];
  const report = bench.moodcast(["report", path, ...period, "--out", bench.scratch("report.html"), ...flags]);
  return {
    what: `${["report", ...flags].join(" ")} on ${REPORTED} stories, against train`,
    moodcast: `${seconds(report.seconds)} against ${seconds(training.seconds)}: ${(report.seconds / training.seconds).toFixed(2)} times`,
  };
}

export async function run(bench: Bench): Promise<Figure[]> {
  return [
    ...(await matching(bench, "test", TEST)),
    ...(await matching(bench, "tuning", TUNING)),
    ...(await besideBertopic(bench)),
    await steadiness(bench),
    await reporting(bench, []),
    await reporting(bench, ["--fast"]),
  ];
}
