import type { DenseKernel } from "../../../compute/dense.js";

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
