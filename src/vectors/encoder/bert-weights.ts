/** A BERT's weights as its graph takes them, from a publisher's floats or from a file that is already quantised. */
import type { Safetensors, Tensor } from "./safetensors.js";

/** Whole numbers, and the step between two of them for each output or word. */
export interface Quantised<Values = Int8Array> extends Tensor<Values> {
  scales: Float32Array;
}

export interface BertWeights {
  floats(name: string): Tensor;
  /** A linear layer's weights, as inputs by outputs. */
  matrix(layer: string): Quantised;
  /** What a linear layer's inputs must be divided by, to even out their sizes (SmoothQuant; Xiao et al., 2023). */
  smoothing(layer: string): Float32Array | undefined;
  /** The least and greatest smoothed input that a linear layer must tell apart, where training measured that. */
  range?(layer: string): Float32Array | undefined;
  /** A row for each word piece. If its bytes are unsigned, each holds two 4-bit values. */
  table(): Quantised<Int8Array | Uint8Array>;
}

export const BYTE_LEVELS = 127;
/** Processors without VNNI add pairs of products in 16 bits, which full 8-bit weights would overflow. */
const MATRIX_LEVELS = 63;
const TABLE = "embeddings.word_embeddings";
export const POSITIONS = "embeddings.position_embeddings.weight";
/** RoBERTa numbers a text's tokens from after its padding token. */
const ROBERTA_FIRST_POSITION = 2;

function quantiseRows({ shape, values }: Tensor, levels: number): Quantised {
  const [rows, columns] = shape;
  const bytes = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let peak = 0;
    for (let at = start; at < end; at++) peak = Math.max(peak, Math.abs(values[at]));
    scales[row] = peak / levels || 1;
    for (let at = start; at < end; at++) bytes[at] = Math.round(values[at] / scales[row]);
  }
  return { shape, values: bytes, scales };
}

function transposed({ shape: [rows, columns], values, scales }: Quantised): Quantised {
  const turned = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      turned[column * rows + row] = values[row * columns + column];
  }
  return { shape: [columns, rows], values: turned, scales };
}

/** Adds a low-rank update (LoRA; Hu et al., 2021) to `weights`. */
function addProduct({ shape: [rows, columns], values }: Tensor, up: Tensor, down: Tensor): void {
  const [rank] = down.shape;
  for (let row = 0; row < rows; row++) {
    for (let inner = 0; inner < rank; inner++) {
      const factor = up.values[row * rank + inner];
      for (let column = 0; column < columns; column++)
        values[row * columns + column] += factor * down.values[inner * columns + column];
    }
  }
}

function valuesIfAny(file: Safetensors | undefined, name: string): Float32Array | undefined {
  return file?.has(name) ? file.floats(name).values : undefined;
}

export function publishedWeights(file: Safetensors, isRoberta: boolean, adapters?: Safetensors): BertWeights {
  function floats(name: string): Tensor {
    // A model saved with a task's head has a prefix, and the first BERTs have TensorFlow's names.
    const older = name
      .replace("LayerNorm.weight", "LayerNorm.gamma")
      .replace("LayerNorm.bias", "LayerNorm.beta");
    const names = ["", "bert.", "roberta."].flatMap((prefix) => [prefix + name, prefix + older]);
    const { shape, values } = file.floats(names.find((known) => file.has(known)) ?? name);
    const skipped = isRoberta && name === POSITIONS ? ROBERTA_FIRST_POSITION : 0;
    return { shape: shape.with(0, shape[0] - skipped), values: values.subarray(skipped * (shape[1] ?? 0)) };
  }
  const smoothing = (layer: string): Float32Array | undefined =>
    valuesIfAny(adapters, `${layer.replace(/(key|value)$/, "query")}.smoothing`);
  function matrix(layer: string): Quantised {
    const weights = floats(`${layer}.weight`);
    if (adapters?.has(`${layer}.up`))
      addProduct(weights, adapters.floats(`${layer}.up`), adapters.floats(`${layer}.down`));
    const factors = smoothing(layer);
    for (let at = 0; factors && at < weights.values.length; at++)
      weights.values[at] *= factors[at % factors.length];
    return transposed(quantiseRows(weights, MATRIX_LEVELS));
  }
  return { floats, matrix, smoothing, table: () => quantiseRows(floats(`${TABLE}.weight`), BYTE_LEVELS) };
}

export function quantisedWeights(file: Safetensors): BertWeights {
  function matrix(layer: string): Quantised {
    const { shape, values } = file.bytes(`${layer}.weight`);
    const signed = new Int8Array(values.buffer, values.byteOffset, values.length);
    return { shape, values: signed, scales: file.floats(`${layer}.scales`).values };
  }
  function table(): Quantised<Int8Array | Uint8Array> {
    const signed = matrix(TABLE);
    const isPacked = signed.shape[1] < file.bytes(POSITIONS).shape[1];
    return isPacked ? { ...signed, values: file.bytes(`${TABLE}.weight`).values } : signed;
  }
  return {
    floats: (name) => file.floats(name),
    matrix,
    smoothing: (layer) => valuesIfAny(file, `${layer}.smoothing`),
    range: (layer) => valuesIfAny(file, `${layer}.range`),
    table,
  };
}
