/** Time and peak memory of each command as the corpus grows tenfold, twice. */
import { rmSync, writeFileSync } from "node:fs";
import type { Document } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { splicedPosts } from "../corpora.js";
import { type Bench, type Figure, seconds } from "../harness.js";

const SIZES = [10_000, 100_000, 1_000_000];
const TEN_WEEKS_MS = 70 * 86_400_000;
const FEED_ITEMS = 100;

function spreadOverWeeks(posts: Document[]): Document[] {
  return posts.map((post, row) => ({
    ...post,
    time: new Date((row / posts.length) * TEN_WEEKS_MS + Date.UTC(2020, 0)).toISOString(),
  }));
}

/** A first round of `watch`, on a new feed and an archive of the posts. */
function watching(bench: Bench, posts: Document[]): string[] {
  const [feed, archive] = [bench.scratch("feed.xml"), bench.jsonl("archive.jsonl", posts)];
  const items = posts
    .slice(0, FEED_ITEMS)
    .map(({ id, text }) => `<item><guid>new-${id}</guid><title>${text.replace(/[<&]/g, " ")}</title></item>`);
  writeFileSync(feed, `<rss version="2.0"><channel><title>Posts</title>${items.join("")}</channel></rss>`);
  rmSync(`${archive}.alerts`, { force: true });
  return ["watch", feed, "--fast", "--once", "--alert", "angry>0.5", "--out", archive];
}

/** The commands for one corpus. `train` comes first, since the others read its model. */
function commandsFor(bench: Bench, posts: Document[]): Record<string, string[]> {
  const corpus = bench.jsonl("scale.jsonl", posts);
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
    events: ["events", "--fast", corpus],
    report: ["report", "--fast", bench.jsonl("dated.jsonl", spreadOverWeeks(posts))],
    "watch, one round": watching(bench, posts),
  };
}

export async function run(bench: Bench): Promise<Figure[]> {
  const posts = await readCorpus(bench.data("reddit-topics/train.jsonl.gz"));
  const cells = new Map<string, string[]>();
  for (const size of SIZES) {
    // One fewer, so that `add` has room under the limit.
    for (const [name, command] of Object.entries(commandsFor(bench, splicedPosts(posts, size - 1)))) {
      const timing = bench.moodcast(command);
      const cell = `${seconds(timing.seconds)}, ${timing.peakMegabytes.toFixed(0)} MB`;
      // The suite is long, so each figure is shown as it comes.
      console.error(`${size} posts, ${name}: ${cell}`);
      cells.set(name, [...(cells.get(name) ?? []), cell]);
    }
  }
  return Array.from(cells, ([what, row]) => ({ what, moodcast: row.join(" → ") }));
}
