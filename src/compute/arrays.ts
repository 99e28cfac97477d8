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

/** The first place from `start` up to `end` whose value is `least` or more, in values sorted in rising order. */
export function firstAtLeast(
  sorted: ArrayLike<number>,
  least: number,
  start: number = 0,
  end: number = sorted.length,
): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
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

const templates = new WeakMap<readonly string[], Record<string, unknown>>();

/** `{ names[0]: values[0], … }`. */
export function byName<Value>(names: readonly string[], values: ArrayLike<Value>): Record<string, Value> {
  // Copying a template gives every row the same hidden class, and lets a label be called `__proto__`.
  let template = templates.get(names);
  if (template === undefined) {
    template = Object.fromEntries(names.map((name) => [name, null]));
    templates.set(names, template);
  }
  const named = { ...template } as Record<string, Value>;
  for (let at = 0; at < names.length; at++) named[names[at]] = values[at];
  return named;
}

export function concatenate<View extends { set(values: ArrayLike<number>, at?: number): void }>(
  type: new (length: number) => View,
  first: ArrayLike<number>,
  second: ArrayLike<number>,
): View {
  const joined = new type(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}
