import { Random } from "../../src/compute/random.js";
import { FILLER, THEMES } from "../support/corpora.js";

const WIDTH = 16;
const WORDS = ["[UNK]", "[CLS]", "[SEP]", "a", "query", ":", ...Object.values(THEMES).flat(), ...FILLER];

function shapes() {
  const all: Record<string, number[]> = {};
  const add = (name: string, ...shape: number[]) =>
    Object.assign(all, { [`${name}.weight`]: shape, [`${name}.bias`]: [WIDTH] });
  add("embeddings.word_embeddings", WORDS.length, WIDTH);
  add("embeddings.position_embeddings", 64, WIDTH);
  add("embeddings.token_type_embeddings", 2, WIDTH);
  add("embeddings.LayerNorm", WIDTH);
  for (const layer of ["encoder.layer.0", "encoder.layer.1"]) {
    for (const part of ["query", "key", "value"]) add(`${layer}.attention.self.${part}`, WIDTH, WIDTH);
    for (const part of ["attention.output", "intermediate", "output"])
      add(`${layer}.${part}.dense`, WIDTH, WIDTH);
    for (const part of ["attention.output", "output"]) add(`${layer}.${part}.LayerNorm`, WIDTH);
  }
  return Object.entries(all);
}

function weights(rename: (name: string) => string) {
  const random = new Random(3);
  const index: Record<string, object> = {};
  const values: number[] = [];
  for (const [name, shape] of shapes()) {
    const start = values.length;
    for (let left = shape.reduce((a, b) => a * b); left > 0; left--) values.push(random.normal() / 2);
    index[rename(name)] = { dtype: "F32", shape, data_offsets: [4 * start, 4 * values.length] };
  }
  const header = Buffer.from(JSON.stringify(index));
  const pieces = [BigUint64Array.of(BigInt(header.length)), header, Float32Array.from(values)];
  return Buffer.concat(
    pieces.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  );
}

/** The files of a whole BERT with random weights, small enough to download and convert in no time. */
export function tinyEncoder(rename = (name: string) => name): Record<string, Buffer> {
  const json = (value: object) => Buffer.from(JSON.stringify(value));
  const vocab = Object.fromEntries(WORDS.map((word, id) => [word, id]));
  return {
    "config.json": json({
      model_type: "bert",
      num_hidden_layers: 2,
      num_attention_heads: 2,
      max_position_embeddings: 64,
    }),
    "model.safetensors": weights(rename),
    "tokenizer_config.json": json({ model_max_length: 32 }),
    "tokenizer.json": json({
      added_tokens: [],
      normalizer: { type: "Lowercase" },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
      decoder: null,
      model: { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab },
    }),
  };
}
