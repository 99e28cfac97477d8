/** Accuracy beside speed on Facebook's 2016 test posts, for each tier and each peer. It redraws the README's chart. */
import { writeFileSync } from "node:fs";
import { packagePath } from "../../src/base/package.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { ENCODER_PEERS, pipelineRate } from "../encoder-peers.js";
import type { Bench, Figure, Timing } from "../harness.js";
import { averagePearson } from "../scores.js";
import { type Standing, tradeoffChart } from "../tradeoff-chart.js";

const TIERS: Record<string, string[]> = {
  moodcast: [],
  "moodcast --fast": ["--fast"],
  "moodcast --accurate": ["--accurate"],
};
const WORD_PEERS: Record<string, string> = { fasttext: "fastText", ridge: "scikit-learn TF-IDF" };
/** A linear head on a frozen encoder has few weights, so every this-many-th row is enough for it. */
const HEAD_STRIDE = 3;

export async function run(bench: Bench): Promise<Figure[]> {
  const training = await readCorpus(
    ["facebook-2016/train.jsonl", "facebook-2017/train.jsonl.gz"].map((file) => bench.data(file)),
  );
  const test = await readCorpus(bench.data("facebook-2016/test.jsonl"));
  const posts = bench.texts("posts.jsonl", test.map(fullText));
  const voted = (name: string, rows: Document[]): string =>
    bench.jsonl(
      name,
      rows.map((row) => ({ text: fullText(row), votes: row.votes })),
    );
  const standingOf = (name: string, { stdout, seconds }: Pick<Timing, "stdout" | "seconds">): Standing => ({
    name,
    rate: test.length / seconds,
    ap: averagePearson(stdout.split("\n"), test),
  });

  const standings = Object.entries(TIERS).map(([name, flags]) => {
    const command = ["predict", ...flags, "--threads", "1", "--format", "jsonl"];
    // The first run of `--accurate` downloads its encoder.
    bench.moodcast([...command, "A headline to warm up on"]);
    return standingOf(name, bench.moodcast([...command, "--input", posts]));
  });
  for (const [tool, name] of Object.entries(WORD_PEERS)) {
    const model = bench.scratch(`tradeoff.${tool}`);
    bench.peer("tfidf.py", [tool, model, voted("voted.jsonl", training)]);
    standings.push(standingOf(name, bench.peer("tfidf.py", ["predict", model, posts])));
  }
  const sample = voted(
    "head.jsonl",
    training.filter((_, row) => row % HEAD_STRIDE === 0),
  );
  const [known, unknown] = [bench.scratch("known.bin"), bench.scratch("unknown.bin")];
  ENCODER_PEERS["8-bit ONNX Runtime"](bench, sample, known);
  for (const [name, encode] of Object.entries(ENCODER_PEERS)) {
    const seconds = encode(bench, posts, unknown);
    standings.push(standingOf(name, { ...bench.peer("head.py", [sample, known, unknown]), seconds }));
  }
  standings.push({ name: "Transformers pipeline", rate: pipelineRate(bench, test.map(fullText)) });

  writeFileSync(packagePath("docs", "images", "tradeoff.svg"), tradeoffChart(standings));
  return standings.map(({ name, rate, ap }) => ({
    what: name,
    moodcast: `${rate.toFixed(0)} posts a second${ap ? `, AP ${ap.toFixed(3)}` : ""}`,
  }));
}
