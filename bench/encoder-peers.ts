/** The peers that run a sentence encoder or a pipeline, on one thread. Loading a model is never counted against them. */
import { packagePath } from "../src/base/package.js";
import type { Bench } from "./harness.js";
import { NODE_PEERS } from "./installation.js";

/** Writes the vectors of a file of texts, and returns the processor seconds that it took. */
type EncoderPeer = (bench: Bench, texts: string, vectors: string) => number;

/** The pipeline reads every this-many-th text, since it takes minutes on them all. */
const PIPELINE_STRIDE = 25;

/** Each runs all-MiniLM-L6-v2, which has the width and word pieces of the English encoder that ships, and a layer less. */
export const ENCODER_PEERS: Record<string, EncoderPeer> = {
  "8-bit ONNX Runtime": (bench, ...files) =>
    Number(bench.peer("encode.py", ["onnxruntime", ...files]).stdout),
  "transformers.js": (bench, ...files) => {
    const script = packagePath("bench", "peers", "transformers-js.ts");
    return Number(bench.time([process.execPath, "--import", "tsx", script, NODE_PEERS, ...files]).stdout);
  },
  "sentence-transformers": (bench, ...files) =>
    Number(bench.torchPeer("encode.py", ["sentence-transformers", ...files]).stdout),
};

/** Texts a second through a Transformers pipeline with DistilBERT. */
export function pipelineRate(bench: Bench, texts: string[]): number {
  const sample = texts.filter((_, row) => row % PIPELINE_STRIDE === 0);
  return sample.length / Number(bench.torchPeer("pipeline.py", [bench.texts("sample.jsonl", sample)]).stdout);
}
