/** `analyze` on one thread beside two fastText models and two scikit-learn pipelines, from file to JSON Lines. */
import { counted } from "../../src/base/reporter.js";
import type { Document } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type Bench, type Figure, race, type Timing } from "../harness.js";
import { trainPostPeer } from "../post-peers.js";

/** scikit-learn gets a sample, to keep the suite short. */
const SAMPLE_POSTS = 100_000;

export async function run(bench: Bench): Promise<Figure[]> {
  const duel = async (
    tool: "fasttext" | "sklearn",
    posts: Document[],
  ): Promise<[ours: Timing, theirs: Timing]> => {
    const file = bench.texts(
      "posts.jsonl",
      posts.map(({ text }) => text),
    );
    const models = await trainPostPeer(bench, tool);
    return [
      bench.moodcast(["analyze", "--fast", "--input", file, "--threads", "1", "--format", "jsonl"]),
      bench.peer("analyze.py", ["run", tool, models, file]),
    ];
  };
  const posts = await readCorpus(bench.data("emoji-posts/posts.jsonl.gz"));
  const [all, fastText] = await duel("fasttext", posts);
  const [sample, scikitLearn] = await duel("sklearn", posts.slice(0, SAMPLE_POSTS));
  const [many, few] = [counted(posts.length, "post"), counted(SAMPLE_POSTS, "post")];
  return [
    race(`${many}, against two fastText models`, all.seconds, fastText.seconds),
    race(`${few}, against two scikit-learn pipelines`, sample.seconds, scikitLearn.seconds),
    {
      what: `peak memory for ${few}, and for ${many}`,
      moodcast: `${Math.round(sample.peakMegabytes)} MB, ${Math.round(all.peakMegabytes)} MB`,
    },
  ];
}
