/** Time and peak memory of each command as the corpus grows tenfold, twice. */
import { readCorpus } from "../../src/corpus/read.js";
import { splicedPosts } from "../corpora.js";
import { type Bench, type Figure, seconds } from "../harness.js";

const SIZES = [10_000, 100_000, 1_000_000];

/** The commands for one corpus. `train` comes first, since the others read its model. */
function commandsFor(bench: Bench, corpus: string): Record<string, string[]> {
  const model = bench.scratch("scale.moodcast");
  const story = bench.jsonl("story.jsonl", [
    { id: "new", text: "A museum opens a room of sketches", label: "art" },
  ]);
  return {
    train: ["train", "--fast", corpus, "--out", model],
    predict: ["predict", "--fast", "--input", corpus, "--format", "csv", "--threads", "1"],
    analyze: ["analyze", "--fast", "--input", corpus, "--format", "csv", "--threads", "1"],
    profile: ["profile", "--fast", corpus, "--format", "csv"],
    evaluate: ["evaluate", "--include-seen", corpus, "--model", "topics-en-fast"],
    "compare, `prior` and `et`": ["compare", corpus, "--methods", "prior,et"],
    "vectors train, one epoch": [
      "vectors",
      "train",
      corpus,
      "--epochs",
      "1",
      "--out",
      bench.scratch("scale.bin"),
    ],
    info: ["info", model],
    "similar, one text": ["similar", "--model", model, "--input", story, "--threads", "1"],
    "add, one story": ["add", story, "--model", model],
    events: ["events", "--model", model],
  };
}

export async function run(bench: Bench): Promise<Figure[]> {
  const posts = await readCorpus(bench.data("reddit-topics/train.jsonl.gz"));
  const cells = new Map<string, string[]>();
  for (const size of SIZES) {
    // One fewer, so that `add` has room under the limit.
    const corpus = bench.jsonl("scale.jsonl", splicedPosts(posts, size - 1));
    for (const [name, command] of Object.entries(commandsFor(bench, corpus))) {
      const timing = bench.moodcast(command);
      const cell = `${seconds(timing.seconds)}, ${timing.peakMegabytes.toFixed(0)} MB`;
      // The suite is long, so each figure is shown as it comes.
      console.error(`${size} posts, ${name}: ${cell}`);
      cells.set(name, [...(cells.get(name) ?? []), cell]);
    }
  }
  return Array.from(cells, ([what, row]) => ({ what, moodcast: row.join(" → ") }));
}
