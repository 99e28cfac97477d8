/** Trains the peers of `analyze`. */
import { fullText } from "../src/corpus/document.js";
import { readCorpus } from "../src/corpus/read.js";
import type { Bench } from "./harness.js";

/** The peers' speed hardly depends on how many rows they learned from. */
const TRAINING_STRIDE = 4;

async function trainingFile(bench: Bench, name: string, path: string): Promise<string> {
  const rows = (await readCorpus(bench.data(path))).filter((_, row) => row % TRAINING_STRIDE === 0);
  const labelled = rows.map((row) => ({ text: fullText(row), label: row.label ?? row.labels?.[0] }));
  return bench.jsonl(name, labelled);
}

/** Returns the prefix of the two models, whose names end in `.topic` and `.emotion`. */
export async function trainPostPeer(bench: Bench, tool: "fasttext" | "sklearn"): Promise<string> {
  bench.peer("analyze.py", [
    "train",
    tool,
    bench.scratch(tool),
    await trainingFile(bench, "topics.jsonl", "reddit-topics/train.jsonl.gz"),
    await trainingFile(bench, "emotions.jsonl", "goemotions/train.jsonl"),
  ]);
  return bench.scratch(tool);
}
