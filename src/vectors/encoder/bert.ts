/**
 * BERT (Devlin et al., 2019) as an ONNX graph with 8-bit matrix products.
 *
 * The graph takes windows of one length, so it has no padding to mask. Activations are quantised on a fixed
 * scale, or else on each token's own, so a window's result does not depend on the others in its batch.
 */
import { type BertWeights, BYTE_LEVELS, POSITIONS } from "./bert-weights.js";
import { OnnxGraph } from "./onnx-graph.js";

/** The fields of a model's `config.json` that shape the graph. */
export interface BertConfig {
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps?: number;
}

interface Activations {
  bytes: string;
  step: string;
  zeroPoint: string;
  /** The largest magnitude in each token's row, where the rows were divided by it. */
  peaks?: string;
}

const TOKEN_INPUT = "input_ids";
export const TABLE_INPUT = "word_table";
const NIBBLE_VALUES = 16;
const LARGEST_BYTE = 255;

class BertGraph extends OnnxGraph {
  readonly #config: BertConfig;
  readonly #weights: BertWeights;
  readonly #lastAxis: string = this.constant(BigInt64Array.of(-1n));

  constructor(config: BertConfig, weights: BertWeights) {
    super();
    this.#config = config;
    this.#weights = weights;
  }

  embed(lendsTable: boolean): string {
    const ids = this.wholeNumberInput(TOKEN_INPUT);
    const { values, shape, scales } = this.#weights.table();
    const segments = this.#weights.floats("embeddings.token_type_embeddings.weight");
    const width = segments.shape[1];
    const table = lendsTable ? this.byteInput(TABLE_INPUT, values) : this.constant(values, shape);
    const rows = this.apply("Cast", [this.apply("Gather", [table, ids])], { to: 1n });
    const words = this.apply("Mul", [
      values instanceof Uint8Array ? this.#unpack(rows) : rows,
      this.apply("Gather", [this.constant(scales, [scales.length, 1]), ids]),
    ]);
    const positions = this.apply("Gather", [this.#floats(POSITIONS), this.wholeNumberInput("position_ids")]);
    const firstSegment = this.constant(segments.values.slice(0, width));
    return this.#addAndNormalise([words, firstSegment, positions], "embeddings");
  }

  /** A row's low nibbles and then its high ones, centred on zero. */
  #unpack(bytes: string): string {
    const base = this.constant(Float32Array.of(NIBBLE_VALUES), []);
    const high = this.apply("Floor", [this.apply("Div", [bytes, base])]);
    const low = this.apply("Sub", [bytes, this.apply("Mul", [high, base])]);
    const middle = this.constant(Float32Array.of((NIBBLE_VALUES - 1) / 2), []);
    return this.apply("Sub", [this.apply("Concat", [low, high], { axis: 2n }), middle]);
  }

  layer(input: string, name: string): string {
    const projections = ["query", "key", "value"].map((part) => `${name}.attention.self.${part}`);
    const quantised = this.#quantise(input, projections[0]);
    const attention = this.fused(
      "MultiHeadAttention",
      projections.map((part) => this.#multiply(quantised, part)),
      { num_heads: BigInt(this.#config.num_attention_heads) },
    );
    const attended = this.#output(attention, input, `${name}.attention.output`);
    const widened = this.fused("Gelu", [this.#linear(attended, `${name}.intermediate.dense`)]);
    return this.#output(widened, attended, `${name}.output`);
  }

  /** A product with ones, since the runtime's own sums add in an order that depends on the batch. */
  sumOverTokens(states: string): string {
    const ones = this.apply("Cast", [this.apply("Equal", [TOKEN_INPUT, TOKEN_INPUT])], { to: 1n });
    return this.apply("MatMul", [
      this.apply("Unsqueeze", [ones, this.constant(BigInt64Array.of(1n))]),
      states,
    ]);
  }

  #output(input: string, residual: string, name: string): string {
    return this.#addAndNormalise([this.#linear(input, `${name}.dense`), residual], name);
  }

  #linear(input: string, name: string): string {
    return this.#multiply(this.#quantise(input, name), name);
  }

  #addAndNormalise(terms: string[], name: string): string {
    const total = terms.reduce((left, right) => this.apply("Add", [left, right]));
    return this.apply(
      "LayerNormalization",
      [total, this.#floats(`${name}.LayerNorm.weight`), this.#floats(`${name}.LayerNorm.bias`)],
      { epsilon: this.#config.layer_norm_eps ?? 1e-12 },
    );
  }

  /** A fixed range takes one pass over the activations, where finding and applying each token's takes five. */
  #quantise(raw: string, layer: string): Activations {
    const factors = this.#weights.smoothing(layer);
    const range = this.#weights.range?.(layer);
    if (range) {
      const step = (range[1] - range[0]) / LARGEST_BYTE;
      const evened = factors
        ? this.apply("Mul", [raw, this.constant(factors.map((factor) => 1 / factor))])
        : raw;
      return this.#toBytes(evened, step, Math.round(-range[0] / step));
    }
    const input = factors ? this.apply("Div", [raw, this.constant(factors)]) : raw;
    const peaks = this.apply("ReduceMax", [this.apply("Abs", [input]), this.#lastAxis]);
    return { ...this.#toBytes(this.apply("Div", [input, peaks]), 1 / BYTE_LEVELS, BYTE_LEVELS + 1), peaks };
  }

  #toBytes(input: string, size: number, zero: number): Activations {
    const [step, zeroPoint] = [
      this.constant(Float32Array.of(size), []),
      this.constant(Uint8Array.of(zero), []),
    ];
    return { bytes: this.apply("QuantizeLinear", [input, step, zeroPoint]), step, zeroPoint };
  }

  #multiply({ bytes, step, zeroPoint, peaks }: Activations, name: string): string {
    const { values, shape, scales } = this.#weights.matrix(name);
    const inputs = [bytes, this.constant(values, shape), step, this.constant(scales), zeroPoint];
    const bias = this.#floats(`${name}.bias`);
    if (!peaks) return this.fused("MatMulIntegerToFloat", [...inputs, "", bias]);
    return this.apply("Add", [this.apply("Mul", [this.fused("MatMulIntegerToFloat", inputs), peaks]), bias]);
  }

  #floats(name: string): string {
    const { values, shape } = this.#weights.floats(name);
    return this.constant(values, shape);
  }
}

/**
 * An ONNX file that gives the sum of a window's token vectors at the middle layer and at the last. Sentence
 * encoders are tuned to match subjects, and their last layers drop some of the tone that the middle one holds.
 * With `lendsTable`, it asks for the word table as an input, which spares the runtime three copies of it.
 */
export function buildBert(config: BertConfig, weights: BertWeights, lendsTable: boolean = false): Uint8Array {
  const graph = new BertGraph(config, weights);
  const states = [graph.embed(lendsTable)];
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    states.push(graph.layer(states[layer], `encoder.layer.${layer}`));
  }
  const read = [config.num_hidden_layers >> 1, config.num_hidden_layers];
  return graph.serialise(read.map((layer) => graph.sumOverTokens(states[layer])));
}
