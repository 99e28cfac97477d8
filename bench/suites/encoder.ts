/** Sentence encoding on one thread beside other runtimes, in processor seconds, without the time to load a model. */
import { fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { type EncoderIdentity, openEncoder, resolveEncoder } from "../../src/vectors/encoder/index.js";
import { ENCODER_PEERS } from "../encoder-peers.js";
import { type Bench, type Figure, race } from "../harness.js";

const PEER_LAYERS = 6;

/** The English encoder without its last layer, which has the very shape of the peers' model. */
function likeThePeers(): EncoderIdentity {
  const weights = Buffer.from(shippedEncoder("english").weights);
  const key = 'num_hidden_layers\\": ';
  weights.write(String(PEER_LAYERS), weights.indexOf(key) + key.length);
  return { name: "cut", revision: "cut", weights };
}

async function encodingSeconds(identity: EncoderIdentity, texts: string[]): Promise<number> {
  const encoder = await openEncoder(identity);
  const before = process.cpuUsage();
  await encoder.encode(texts);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export async function run(bench: Bench): Promise<Figure[]> {
  // With the vector cache on, a second run would only time the disk.
  delete process.env.MOODCAST_EMBEDDING_CACHE;
  const posts = (await readCorpus(bench.data("facebook-2016/test.jsonl"))).map(fullText);
  const ours = {
    "the English encoder": await encodingSeconds(shippedEncoder("english"), posts),
    [`its first ${PEER_LAYERS} layers`]: await encodingSeconds(likeThePeers(), posts),
    "all-MiniLM-L6-v2": await encodingSeconds(
      await resolveEncoder("sentence-transformers/all-MiniLM-L6-v2"),
      posts,
    ),
  };
  return Object.entries(ENCODER_PEERS).flatMap(([peer, encode]) => {
    const theirs = encode(bench, bench.texts("posts.jsonl", posts), bench.scratch("vectors.bin"));
    return Object.entries(ours).map(([name, time]) =>
      race(`${posts.length} posts, ${name}, against ${peer}`, time, theirs),
    );
  });
}
