/** The same `--fast` jobs through the library, HTTP and the command, beside fastText: one text and many, short and long. */
import { packagePath } from "../../src/base/package.js";
import { fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type Bench, type Figure, median, race, seconds } from "../harness.js";
import { trainPostPeer } from "../post-peers.js";
import { SERVE, withServer } from "../servers.js";

type Job = "predict" | "analyze" | "similar";

/** The median call, among at least three and a second's worth, after one to warm up. */
async function warmSeconds(work: () => Promise<unknown>): Promise<number> {
  await work();
  const times: number[] = [];
  for (let total = 0; times.length < 3 || total < 1; total += times[times.length - 1]) {
    const started = performance.now();
    await work();
    times.push((performance.now() - started) / 1000);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** The peer's times with its models loaded, and as a whole command. */
type Peer = (file: string, input: string) => [warm: number, cold: number];

/** `similar` has its peers in the `search` suite. */
async function trainPeers(bench: Bench): Promise<Partial<Record<Job, Peer>>> {
  const [english, chinese] = ["facebook-2016/train.jsonl", "sina-2012/february.jsonl"].map((corpus, at) => {
    const model = bench.scratch(`surfaces-${at}.fasttext`);
    bench.peer("tfidf.py", ["fasttext", model, bench.data(corpus)]);
    return model;
  });
  const posts = await trainPostPeer(bench, "fasttext");
  const time = (
    file: string,
    input: string,
    models: string[],
    [script, ...args]: string[],
  ): [number, number] => {
    const env = input.includes("unspaced") ? { UNSPACED_CHINESE: "1" } : {};
    return [
      Number(bench.peer("warm.py", [file, ...models], 1, env).stdout),
      median(3, () => bench.peer(script, [...args, file], 1, env)).seconds,
    ];
  };
  return {
    predict: (file, input) => {
      const model = input.includes("Chinese") ? chinese : english;
      return time(file, input, [model], ["tfidf.py", "predict", model]);
    },
    analyze: (file, input) =>
      time(file, input, [`${posts}.topic`, `${posts}.emotion`], ["analyze.py", "run", "fasttext", posts]),
  };
}

export async function run(bench: Bench): Promise<Figure[]> {
  const library: typeof import("../../src/index.js") = await import(packagePath("dist", "index.js"));
  const textsOf = async (file: string): Promise<string[]> =>
    (await readCorpus(bench.data(file))).map(fullText);
  const [posts, articles, comments] = [
    await textsOf("facebook-2016/test.jsonl"),
    await textsOf("sina-2012/march.jsonl"),
    await textsOf("brighter/zh-dev.jsonl"),
  ];
  const unspaced = articles.map((article) => article.replaceAll(" ", ""));
  const longEnglish = Array.from({ length: 250 }, (_, row) => posts.slice(20 * row, 20 * row + 20).join(" "));
  const path = bench.scratch("surfaces.moodcast");
  bench.moodcast([
    "train",
    bench.data("facebook-2016/train.jsonl"),
    "--method",
    "network",
    "--set",
    "k=20",
    "--set",
    "sigma=0.2",
    "--out",
    path,
  ]);
  const model = await library.load(path);
  const peers = await trainPeers(bench);
  const cases: [Job, string, string[]][] = [
    ["predict", "one English post", posts.slice(0, 1)],
    ["predict", "5,334 English posts", posts],
    ["predict", "250 long English texts", longEnglish],
    ["predict", "one unspaced Chinese article", unspaced.slice(0, 1)],
    ["predict", "1,111 unspaced Chinese articles", unspaced],
    ["predict", "1,111 Chinese articles, already in words", articles],
    ["analyze", "one English post", posts.slice(0, 1)],
    ["analyze", "5,334 English posts", posts],
    ["analyze", "200 unspaced Chinese posts", comments],
    ["similar", "one post among 27,461", posts.slice(0, 1)],
    ["similar", "100 posts among 27,461", posts.slice(0, 100)],
  ];
  return withServer([...SERVE, "--model", path], async (url: string): Promise<Figure[]> => {
    const figures: Figure[] = [];
    for (const [job, input, texts] of cases) {
      const file = bench.texts("texts.jsonl", texts);
      const builtIn = input.includes("Chinese") ? "reactions-zh" : "reactions-en";
      const body = JSON.stringify({ texts, model: job === "predict" ? builtIn : undefined });
      const post = async (): Promise<unknown> => {
        const response = await fetch(`${url}/${job}`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body,
        });
        if (!response.ok) throw new Error(await response.text());
        return response.json();
      };
      const command = [
        job,
        "--input",
        file,
        "--format",
        "jsonl",
        ...(job === "similar" ? ["--model", path] : ["--fast"]),
      ];
      const called = await warmSeconds(() =>
        job === "similar" ? model.similar(texts) : library[job](texts, { fast: true }),
      );
      const posted = await warmSeconds(post);
      const started = median(3, () => bench.moodcast(command)).seconds;
      const [warm, cold] = peers[job]?.(file, input) ?? [];
      const beside = (surface: string, ours: number, theirs?: number): Figure => {
        const what = `${job}, ${input}: ${surface}`;
        return theirs ? race(what, ours, theirs) : { what, moodcast: seconds(ours) };
      };
      figures.push(beside("library", called, warm), beside("HTTP", posted), beside("command", started, cold));
    }
    return figures;
  });
}
