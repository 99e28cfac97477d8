/** The default method's training with `--fast`, from file to saved model. */
import { availableParallelism } from "node:os";
import { type Bench, type Figure, median, race, seconds } from "../harness.js";

export function run(bench: Bench): Figure[] {
  const [posts, model] = [bench.data("facebook-2016/train.jsonl"), bench.scratch("trained.moodcast")];
  const facebook = bench.moodcast(["train", "--fast", posts, "--out", model]);
  const peer = bench.peer("tfidf.py", ["search", bench.scratch("searched"), posts], availableParallelism());
  const reddit = median(3, () =>
    bench.moodcast(["train", "--fast", bench.data("reddit-topics/train.jsonl.gz"), "--out", model]),
  );
  return [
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
