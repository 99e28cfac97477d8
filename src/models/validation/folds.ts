/** Every way in which rows are divided into those that train and those that validate. */
import { range } from "../../compute/arrays.js";
import { Random } from "../../compute/random.js";

export interface Fold {
  train: number[];
  validation: number[];
}

/** Validates on `rows` from `start` up to `end`. Rows in time order are forecast only from earlier ones. */
export function foldBetween(rows: readonly number[], start: number, end: number, isTimed: boolean): Fold {
  return {
    train: [...rows.slice(0, start), ...(isTimed ? [] : rows.slice(end))],
    validation: rows.slice(start, end),
  };
}

/** Sets a share of the rows aside: the latest if all have times, or else a seeded draw. `scheme` says which. */
export function holdOut(times: Float64Array, share: number, seed: number): Fold & { scheme: string } {
  const order = new Random(seed).shuffle(range(times.length));
  const isTimed = !times.some(Number.isNaN);
  if (isTimed) order.sort((a, b) => times[a] - times[b]);
  return {
    ...foldBetween(order, order.length - Math.floor(share * order.length), order.length, isTimed),
    scheme: `${isTimed ? "the latest" : "a random"} ${Number((100 * share).toFixed(1))}% held out`,
  };
}

/** Deals the shuffled rows into `count` folds, so that each row validates once. */
export function randomFolds(rows: number, count: number, seed: number): Fold[] {
  const order = new Random(seed).shuffle(range(rows));
  return range(count).map((fold) => ({
    train: order.filter((_, at) => at % count !== fold),
    validation: order.filter((_, at) => at % count === fold),
  }));
}
