/** Dense vectors as the rows that a regression or an MLP reads: centred, scaled, and led by a constant. */
import { padToLanes } from "../../compute/heap.js";

/** An encoder's vectors share a large common direction. Taking it out leaves what tells texts apart. */
export interface Scaler {
  centre: Float32Array;
  /** Brings the centred training vectors to a mean length of about 1. */
  scale: number;
}

/** The value of the column that stands for the biases. */
const CONSTANT = 0.1;

/** A row is the constant, the vector, and padding. */
export function columnsFor(dimensions: number): number {
  return padToLanes(1 + dimensions);
}

/** Copies vectors into consecutive rows of `matrix`. */
export function placeVectors(matrix: Float32Array, vectors: Float32Array, dimensions: number): void {
  for (let row = 0; row * dimensions < vectors.length; row++)
    matrix.set(vectors.subarray(row * dimensions, (row + 1) * dimensions), row * columnsFor(dimensions) + 1);
}

export function fitScaler(matrix: Float32Array, dimensions: number): Scaler {
  const columns = columnsFor(dimensions);
  const rows = matrix.length / columns;
  const centre = new Float64Array(dimensions);
  let squares = 0;
  for (let start = 1; start < matrix.length; start += columns) {
    for (let at = 0; at < dimensions; at++) {
      centre[at] += matrix[start + at] / rows;
      squares += matrix[start + at] ** 2 / rows;
    }
  }
  const variance = centre.reduce((rest, value) => rest - value * value, squares);
  return { centre: Float32Array.from(centre), scale: 1 / Math.sqrt(Math.max(variance, 1e-3)) };
}

export function applyScaler(matrix: Float32Array, { centre, scale }: Scaler): void {
  for (let start = 0; start < matrix.length; start += columnsFor(centre.length)) {
    matrix[start] = CONSTANT;
    for (let at = 0; at < centre.length; at++)
      matrix[start + 1 + at] = (matrix[start + 1 + at] - centre[at]) * scale;
  }
}

/** A linear layer over unscaled vectors, as the state of the encoder's regression. */
export function stateOfHead(
  matrix: Float32Array,
  biases: Float32Array,
): { scaler: Scaler; weights: Float32Array } {
  const dimensions = matrix.length / biases.length;
  const weights = new Float32Array(biases.length * columnsFor(dimensions));
  placeVectors(weights, matrix, dimensions);
  for (const [label, bias] of biases.entries()) weights[label * columnsFor(dimensions)] = bias / CONSTANT;
  return { scaler: { centre: new Float32Array(dimensions), scale: 1 }, weights };
}
