import type { DenseKernel } from "../../compute/dense.js";

/** The functions of `kernels/linear`, for `heap.kernel("linear")`. Arrays are passed by address. */
export interface LinearKernel extends Pick<DenseKernel, "addScaled" | "dot"> {
  ascend(layout: number, rows: number, count: number, cost: number, threshold: number): void;
  tallyRows(layout: number, rows: number, count: number): void;
  scoreRows(layout: number, rows: number, count: number, threshold: number, out: number): void;
  poolRows(
    out: number,
    starts: number,
    entries: number,
    count: number,
    vectors: number,
    words: number,
    columns: number,
  ): void;
}

/** The functions of `kernels/words`, which documents them. */
export interface WordsKernel {
  slotOf(keys: number, size: number, key: number): number;
  attachBag(...arrays: number[]): void;
  fillBag(keys: number, denied: number, emphases: number, count: number, size: number): number;
  addPhrase(key: number, first: number, second: number, amount: number): void;
  countPhrases(): number;
  attachRows(keys: number, size: number, rows: number, labels: number, sums: number): void;
  addRows(features: number, amounts: number, count: number, starts: number): number;
}
