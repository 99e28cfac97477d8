/** The network's shape, and where each layer's weights lie in one flat array. */
import { padToLanes } from "../../compute/heap.js";
import type { Random } from "../../compute/random.js";

export interface Shape {
  /** How many of a text's first words it reads. */
  words: number;
  dimensions: number;
  labels: number;
}

export interface LayerWeights {
  inputs: number;
  outputs: number;
  /** `outputs`, padded to whole registers. The padding's weights stay zero. */
  width: number;
  /** Where its `inputs` rows of weights start. */
  weights: number;
  biases: number;
}

export interface WeightLayout {
  first: LayerWeights;
  second: LayerWeights;
  output: LayerWeights;
  /** Last, as it has nearly all the weights. */
  dense: LayerWeights;
  /** The dense layer has a block of rows for each position of the second pooling. */
  positions: number;
  size: number;
}

/** The zero rows before a text's words. */
export const MARGIN = 2;
const FIRST = { window: 3, channels: 18 } as const;
export const SECOND = { window: 4, channels: 300 } as const;
export const HIDDEN_UNITS = 500;

/** How many rows of each stage lie behind the first `positions` outputs of the second pooling. */
export function rowsBehind(positions: number): {
  input: number;
  first: number;
  pooled: number;
  second: number;
} {
  const second = 2 * positions;
  const pooled = second + SECOND.window - 1;
  return { input: 2 * pooled + FIRST.window - 1, first: 2 * pooled, pooled, second };
}

export function layoutOf({ words, dimensions, labels }: Shape): WeightLayout {
  let size = 0;
  const layer = (inputs: number, outputs: number): LayerWeights => {
    const width = padToLanes(outputs);
    const biases = size;
    size += (inputs + 1) * width;
    return { inputs, outputs, width, biases, weights: biases + width };
  };
  // Each position more reads four rows more.
  const positions = Math.max(1, Math.ceil((words + 2 * MARGIN - rowsBehind(0).input) / 4));
  const first = layer(FIRST.window * dimensions, FIRST.channels);
  const second = layer(SECOND.window * first.width, SECOND.channels);
  const output = layer(HIDDEN_UNITS, labels);
  const dense = layer(positions * SECOND.channels, HIDDEN_UNITS);
  return { first, second, output, dense, positions, size };
}

/** Glorot's uniform start, with biases of zero. */
export function initialWeights(shape: Shape, random: Random): Float32Array {
  const { first, second, output, dense, size } = layoutOf(shape);
  const values = new Float32Array(size);
  const fill = ({ inputs, outputs, width, weights }: LayerWeights, fans: number): void => {
    const limit = Math.sqrt(6 / fans);
    for (let row = weights; row < weights + inputs * width; row += width) {
      for (let at = row; at < row + outputs; at++) values[at] = limit * (2 * random.fraction() - 1);
    }
  };
  fill(first, FIRST.window * (shape.dimensions + FIRST.channels));
  fill(second, SECOND.window * (FIRST.channels + SECOND.channels));
  // The padding channels lead nowhere, so they never get a gradient.
  for (let row = 0; row < second.inputs; row++) {
    const start = second.weights + row * second.width;
    if (row % first.width >= first.outputs) values.fill(0, start, start + second.width);
  }
  fill(output, output.inputs + output.outputs);
  fill(dense, dense.inputs + dense.outputs);
  return values;
}
