/** Sentence encoding on one thread, in processor seconds, without the time to load the model. */
import { writeFileSync } from "node:fs";
import { fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { embeddedVectors } from "../../src/vectors/embedded.js";
import {
  E5_SMALL,
  type EncoderIdentity,
  MULTILINGUAL_MINILM,
  openEncoder,
  resolveEncoder,
} from "../../src/vectors/encoder/index.js";
import { type Bench, type Figure, race, seconds } from "../harness.js";

const POSTS = 400;
const PEER_FILES: Record<string, string> = {
  "32-bit": "onnx/model.onnx",
  "8-bit": "onnx/model_quantized.onnx",
};

async function processorSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function encodingSeconds(identity: EncoderIdentity, texts: string[]): Promise<number> {
  const encoder = await openEncoder(identity);
  return processorSeconds(() => encoder.encode(texts));
}

export async function run(bench: Bench): Promise<Figure[]> {
  // With the vector cache on, a second run would only time the disk.
  delete process.env.MOODCAST_EMBEDDING_CACHE;
  const textsOf = async (file: string): Promise<string[]> =>
    (await readCorpus(bench.data(file))).slice(0, POSTS).map(fullText);
  const figures: Figure[] = [
    {
      what: "Load the English embedded vectors",
      moodcast: seconds(await processorSeconds(() => embeddedVectors("en"))),
    },
  ];
  const posts = await textsOf("facebook-2016/test.jsonl");
  const postsFile = bench.scratch("posts.json");
  writeFileSync(postsFile, JSON.stringify(posts));

  const ours = await encodingSeconds(await resolveEncoder("sentence-transformers/all-MiniLM-L6-v2"), posts);
  for (const [precision, file] of Object.entries(PEER_FILES)) {
    const { stdout } = bench.peer("encode.py", ["Xenova/all-MiniLM-L6-v2", file, postsFile]);
    figures.push(
      race(
        `${POSTS} Facebook posts, all-MiniLM-L6-v2, against its ${precision} ONNX export in Python`,
        ours,
        Number(stdout),
      ),
    );
  }
  figures.push(
    {
      what: "The same posts, default English encoder",
      moodcast: seconds(await encodingSeconds(E5_SMALL, posts)),
    },
    {
      what: `${POSTS} Chinese posts, default multilingual encoder`,
      moodcast: seconds(await encodingSeconds(MULTILINGUAL_MINILM, await textsOf("brighter/zh-train.jsonl"))),
    },
  );
  return figures;
}
