/** The default tier: its speed in three languages beside a Transformers pipeline, its start-up, and its memory. */
import { packagePath } from "../../src/base/package.js";
import { fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { languageOf } from "../../src/text/language.js";
import { pipelineRate } from "../encoder-peers.js";
import { type Bench, type Figure, median, seconds, type Timing } from "../harness.js";
import { SERVE, withServer } from "../servers.js";

const HEADLINE = "Firefighters rescue a family and their dog from a flooded home";

function predictOn(bench: Bench, texts: string[], threads: number): Timing {
  const file = bench.texts("default.jsonl", texts);
  return bench.moodcast(["predict", "--input", file, "--threads", String(threads), "--format", "jsonl"]);
}

function besidePipeline(bench: Bench, what: string, texts: string[], ours: Timing): Figure {
  const [rate, theirs] = [texts.length / ours.seconds, pipelineRate(bench, texts)];
  return { what, moodcast: `${rate.toFixed(0)} a second`, peer: theirs.toFixed(1), ratio: rate / theirs };
}

async function millisecondsEach(work: (text: string) => Promise<unknown>, texts: string[]): Promise<string> {
  for (const text of texts.slice(-20)) await work(text);
  const started = performance.now();
  for (const text of texts.slice(0, 100)) await work(text);
  return `${((performance.now() - started) / 100).toFixed(1)} ms`;
}

export async function run(bench: Bench): Promise<Figure[]> {
  const posts = await readCorpus(bench.data("facebook-2016/test.jsonl"));
  const later = await readCorpus(bench.data("facebook-2017/test.jsonl.gz"));
  const english = [...new Set([...posts, ...later].map(fullText))].filter(
    (text) => languageOf(text) === "en",
  );
  const others = await readCorpus(bench.data("brighter/languages-train.jsonl.gz"));
  const [one, two] = [1, 2].map((threads) => predictOn(bench, english, threads));
  const figures = [besidePipeline(bench, `${english.length} English posts, one thread`, english, one)];
  for (const [language, code] of Object.entries({ Spanish: "esp", Chinese: "chn" })) {
    const texts = others.filter(({ id }) => id.startsWith(code)).map(fullText);
    figures.push(
      besidePipeline(
        bench,
        `${texts.length} ${language} posts, one thread`,
        texts,
        predictOn(bench, texts, 1),
      ),
    );
  }
  const cold = median(7, () => bench.moodcast(["predict", HEADLINE])).seconds;
  const bare = median(7, () => bench.time([process.execPath, "-e", "0"])).seconds;
  const { predict }: typeof import("../../src/index.js") = await import(packagePath("dist", "index.js"));
  const titles = posts.flatMap(({ title }) => title ?? []);
  const overHttp = (url: string): Promise<string> =>
    millisecondsEach(async (text) => {
      const request = { method: "POST", headers: { "content-type": "application/json" } };
      return (await fetch(`${url}/predict`, { ...request, body: JSON.stringify({ texts: [text] }) })).json();
    }, titles);
  return [
    ...figures,
    {
      what: "two threads against one",
      moodcast: seconds(two.seconds),
      peer: seconds(one.seconds),
      ratio: one.seconds / two.seconds,
    },
    {
      what: "peak memory on one thread; on two",
      moodcast: [one, two].map((run) => `${run.peakMegabytes.toFixed(0)} MB`).join("; "),
    },
    {
      what: "one headline, cold, beside `node -e 0`",
      moodcast: `${seconds(cold)}, ${(cold / bare).toFixed(1)}× its time`,
      peer: seconds(bare),
    },
    { what: "one headline, library", moodcast: await millisecondsEach((text) => predict([text]), titles) },
    {
      what: "the same, explained",
      moodcast: await millisecondsEach((text) => predict([text], { explain: true }), titles.slice(200)),
    },
    {
      what: "one headline, HTTP",
      moodcast: await withServer(
        SERVE.filter((word) => word !== "--fast"),
        overHttp,
      ),
    },
  ];
}
