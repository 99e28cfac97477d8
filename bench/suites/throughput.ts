/** The `--fast` forecast from a cold start, and from file to JSON Lines on one thread beside its peers. */
import { range } from "../../src/compute/arrays.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type Bench, type Figure, median, race, seconds } from "../harness.js";

const HEADLINES = 100_000;
/** The peers' speed hardly depends on how many rows they learned from. */
const TRAINING_ROWS = 7000;
const COLD_RUNS = 11;
const PEERS: Record<string, string> = {
  ridge: "scikit-learn's TF-IDF and ridge, on word and character n-grams",
  words: "the same on words and word pairs only",
  fasttext: "fastText",
};

function coldStart(bench: Bench): Figure {
  const headline = "Firefighters rescue a family and their dog from a flooded home";
  const ours = median(COLD_RUNS, () => bench.moodcast(["predict", "--fast", headline])).seconds;
  const bare = median(COLD_RUNS, () => bench.time([process.execPath, "-e", "0"])).seconds;
  return {
    what: "one headline through the command, cold, beside `node -e 0`",
    moodcast: `${seconds(ours)}, ${(ours / bare).toFixed(1)}× its time`,
    peer: seconds(bare),
  };
}

export async function run(bench: Bench): Promise<Figure[]> {
  const posts = await readCorpus(
    ["train.jsonl", "test.jsonl", "other-pages.jsonl.gz"].map((file) => bench.data(`facebook-2016/${file}`)),
  );
  const titles = posts.flatMap(({ title }) => title ?? []);
  const headlines = bench.texts(
    "headlines.jsonl",
    range(HEADLINES).map((row) => titles[row % titles.length]),
  );
  const training = bench.jsonl("voted.jsonl", posts.slice(0, TRAINING_ROWS));
  const ours = median(3, () =>
    bench.moodcast(["predict", "--fast", "--input", headlines, "--threads", "1", "--format", "jsonl"]),
  );
  return [
    coldStart(bench),
    ...Object.entries(PEERS).map(([tool, name]) => {
      const model = bench.scratch(`reactions.${tool}`);
      bench.peer("tfidf.py", [tool, model, training]);
      return race(
        `100,000 headlines, against ${name}`,
        ours.seconds,
        median(3, () => bench.peer("tfidf.py", ["predict", model, headlines])).seconds,
      );
    }),
  ];
}
