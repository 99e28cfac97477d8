/** 0, 1, …, count − 1. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The index of the largest value; ties go to the lowest index. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** Linearly interpolated quantile of values sorted in rising order. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = Math.floor(position);
  return sorted[below] + (sorted[Math.ceil(position)] - sorted[below]) * (position - below);
}

/** Non-negative weights scaled to sum to 1. All zeros become equal shares. */
export function toShares(weights: ArrayLike<number>): number[] {
  const total = sum(weights);
  const shares: number[] = new Array(weights.length);
  for (let at = 0; at < shares.length; at++) shares[at] = total > 0 ? weights[at] / total : 1 / shares.length;
  return shares;
}

export function softmax(scores: ArrayLike<number>): number[] {
  let largest = scores[0];
  for (let at = 1; at < scores.length; at++) largest = Math.max(largest, scores[at]);
  const shares: number[] = new Array(scores.length);
  let total = 0;
  for (let at = 0; at < shares.length; at++) {
    shares[at] = Math.exp(scores[at] - largest);
    total += shares[at];
  }
  for (let at = 0; at < shares.length; at++) shares[at] = total > 0 ? shares[at] / total : 1 / shares.length;
  return shares;
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}

/** Row `index` of a row-major matrix, as a view. */
export function rowOf<Matrix extends { subarray(start: number, end: number): unknown }>(
  matrix: Matrix,
  index: number,
  width: number,
): Matrix {
  return matrix.subarray(index * width, (index + 1) * width) as Matrix;
}

/** A copy of the given rows of a row-major matrix. */
export function takeRows(matrix: Float64Array, rows: readonly number[], width: number): Float64Array {
  const taken = new Float64Array(rows.length * width);
  for (let at = 0; at < rows.length; at++) {
    for (let column = 0; column < width; column++)
      taken[at * width + column] = matrix[rows[at] * width + column];
  }
  return taken;
}

/** `{ names[0]: values[0], … }` */
export function byName<Value>(names: readonly string[], values: ArrayLike<Value>): Record<string, Value> {
  return Object.fromEntries(names.map((name, at) => [name, values[at]]));
}
