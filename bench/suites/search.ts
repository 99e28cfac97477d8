/**
 * Exact top-20 search, per query. moodcast's time is its whole command over all the queries. The peers
 * are too slow for that many, so they get a sample, and their start-up and loading are not counted.
 */
import { range } from "../../src/compute/arrays.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { isPunctuation } from "../../src/text/scanner.js";
import { tokenize } from "../../src/text/tokenizer.js";
import { type Bench, type Figure, median, race } from "../harness.js";
import { searchTop20, storeStories } from "../searching.js";

interface Job {
  name: string;
  stories: Document[];
  queries: Document[];
  vectors: string;
  /** How many queries the pruned peer gets. */
  sampleSize: number;
  long: boolean;
}

interface PeerReport {
  secondsPerQuery: number;
  distances: number[][];
}

/** The rows at evenly spaced quantiles of length, so that a few stand for all. */
function sampleByLength(queries: Document[], size: number): number[] {
  const byLength = range(queries.length).sort((a, b) => queries[a].text.length - queries[b].text.length);
  return range(size).map((place) => byLength[Math.floor(((place + 0.5) * queries.length) / size)]);
}

function measure(bench: Bench, { name, stories, queries, vectors, sampleSize, long }: Job): Figure[] {
  const [storyFile, queryFile] = [
    bench.jsonl("stories.jsonl", stories),
    bench.jsonl("queries.jsonl", queries),
  ];
  const askPeer = (tool: string, file: string): PeerReport =>
    JSON.parse(bench.peer("search.py", [tool, vectors, storyFile, file]).stdout);
  const model = storeStories(bench, storyFile, vectors, "whitespace");
  const ours = median(3, () => searchTop20(bench, model, queryFile));
  const perQuery = ours.seconds / queries.length;

  const sample = sampleByLength(queries, sampleSize);
  const pruned = askPeer(
    "pruned",
    bench.jsonl(
      "sample.jsonl",
      sample.map((row) => queries[row]),
    ),
  );
  const agrees = sample.every((row, place) =>
    pruned.distances[place].every(
      (theirs, rank) => Math.abs(theirs - ours.rows[row].neighbours[rank].distance) < 1e-4,
    ),
  );
  if (!agrees) throw new Error(`${name}: moodcast and the pruned peer found different neighbours.`);
  const figures = [
    race(`${name}, a query, one thread; NumPy + POT with pruning`, perQuery, pruned.secondsPerQuery),
  ];
  if (!long) return figures;

  const threaded = median(3, () => searchTop20(bench, model, queryFile, ["--threads", "2"]));
  return [
    ...figures,
    race(`${name}, a query, one thread; gensim`, perQuery, askPeer("gensim", queryFile).secondsPerQuery),
    race(`${name}, ${queries.length} queries, two threads; one thread`, threaded.seconds, ours.seconds),
  ];
}

/** Splits a post once, so that both sides search the same tokens. */
function split({ id, votes, ...post }: Document): Document {
  const words = tokenize(fullText(post), "standard").filter((token) => !isPunctuation(token));
  return { id, votes, text: words.join(" ") };
}

export async function run(bench: Bench): Promise<Figure[]> {
  const articles = await readCorpus(
    ["february", "march"].map((month) => bench.data(`sina-2012/${month}.jsonl`)),
  );
  const stored = articles.filter((_, row) => row % 6 !== 0);
  const posts = await readCorpus(bench.data("facebook-2016/train.jsonl"));
  const newPosts = await readCorpus(bench.data("facebook-2016/test.jsonl"));
  return [
    ...measure(bench, {
      name: `top 20 of ${stored.length} Sina articles`,
      stories: stored,
      queries: articles.filter((_, row) => row % 6 === 0),
      vectors: bench.data("vectors/sina-100d.bin"),
      sampleSize: 3,
      long: true,
    }),
    ...measure(bench, {
      name: `top 20 of ${posts.length} Facebook posts`,
      stories: posts.map(split),
      queries: newPosts.slice(0, 1500).map(split),
      vectors: bench.data("vectors/glove-20k-50d.txt.gz"),
      sampleSize: 7,
      long: false,
    }),
  ];
}
