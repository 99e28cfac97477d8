/** The default method's training, from file to saved model: on a few hundred rows, and with `--fast` on many. */
import { availableParallelism } from "node:os";
import { readCorpus } from "../../src/corpus/read.js";
import { type Bench, type Figure, median, race, seconds } from "../harness.js";
import { averagePearson } from "../scores.js";

const [FEW_ROWS, LATER_ROWS] = [500, 1000];

async function besideSetFit(bench: Bench): Promise<Figure[]> {
  const posts = (await readCorpus(bench.data("facebook-2017/test.jsonl.gz")))
    .sort((a, b) => `${a.time}`.localeCompare(`${b.time}`))
    .map(({ title, text, votes, id }) => ({ id, title, text, votes }));
  const later = posts.slice(-LATER_ROWS);
  const files = [bench.jsonl("few.jsonl", posts.slice(0, FEW_ROWS)), bench.jsonl("later.jsonl", later)];
  const model = bench.scratch("few.moodcast");
  const training = bench.moodcast(["train", files[0], "--out", model]);
  const ours = bench
    .moodcast(["predict", "--model", model, "--input", files[1], "--format", "jsonl"])
    .stdout.split("\n");
  const [time, ...theirs] = bench.torchPeer("few_shot.py", files, availableParallelism()).stdout.split("\n");
  const [moodcast, peer] = [ours, theirs].map((lines) => averagePearson(lines, later).toFixed(3));
  return [
    race(`${FEW_ROWS} Facebook posts, against SetFit`, training.seconds, Number(time)),
    { what: `AP on ${LATER_ROWS} later ones`, moodcast, peer },
  ];
}

export async function run(bench: Bench): Promise<Figure[]> {
  const [posts, model] = [bench.data("facebook-2016/train.jsonl"), bench.scratch("trained.moodcast")];
  const facebook = bench.moodcast(["train", "--fast", posts, "--out", model]);
  const peer = bench.peer("tfidf.py", ["search", bench.scratch("searched"), posts], availableParallelism());
  const reddit = median(3, () =>
    bench.moodcast(["train", "--fast", bench.data("reddit-topics/train.jsonl.gz"), "--out", model]),
  );
  return [
    ...(await besideSetFit(bench)),
    race(
      "27,461 Facebook posts, against TF-IDF and ridge with a five-fold search of three penalties",
      facebook.seconds,
      peer.seconds,
    ),
    {
      what: "114,890 Reddit posts",
      moodcast: `${seconds(reddit.seconds)}, ${Math.round(reddit.peakMegabytes)} MB`,
    },
  ];
}
