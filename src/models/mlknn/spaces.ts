/** Training points, dense or sparse, that can be ranked by Euclidean distance from a query. */
import { rowOf } from "../../compute/arrays.js";
import type { DenseKernel } from "../../compute/dense.js";
import { Heap, padToLanes } from "../../compute/heap.js";
import { addDotProducts, type SparseRows, type SparseVector, sparseRow, transposeRows } from "../sparse.js";

export interface Space<Point> {
  readonly size: number;
  pointAt(index: number): Point;
  dot(query: Point, index: number): number;
  /** For each query in turn, a score for every point, higher when nearer. It lasts until the next is asked for. */
  closeness(queries: readonly Point[]): Iterable<Float32Array>;
}

/** Queries that share one pass over the points. */
const BATCH = 16;

/** Ranks by q·x − ½‖x‖², which falls as the distance grows and is one matrix product. */
export function denseSpace(points: Float32Array, dimensions: number): Space<ArrayLike<number>> {
  const heap = new Heap();
  const { multiply } = heap.kernel<DenseKernel>("dense");
  const size = points.length / dimensions;
  const stride = padToLanes(size, 16);
  const byAxis = heap.allocate(Float32Array, dimensions * stride);
  const offsets = new Float32Array(stride);
  for (let at = 0; at < points.length; at++) {
    const point = Math.floor(at / dimensions);
    byAxis[(at % dimensions) * stride + point] = points[at];
    offsets[point] -= points[at] ** 2 / 2;
  }
  const batch = heap.allocate(Float32Array, BATCH * dimensions);
  const scores = heap.allocate(Float32Array, BATCH * stride);
  return {
    size,
    pointAt: (index: number) => rowOf(points, index, dimensions),
    dot: (query: ArrayLike<number>, index: number) =>
      rowOf(points, index, dimensions).reduce((total, value, axis) => total + value * query[axis], 0),
    *closeness(queries: readonly ArrayLike<number>[]): Generator<Float32Array> {
      for (let first = 0; first < queries.length; first += BATCH) {
        const count = Math.min(BATCH, queries.length - first);
        for (let row = 0; row < count; row++) {
          batch.set(queries[first + row], row * dimensions);
          scores.set(offsets, row * stride);
        }
        multiply(
          scores.byteOffset,
          batch.byteOffset,
          byAxis.byteOffset,
          count,
          dimensions,
          stride,
          dimensions,
          1,
        );
        for (let row = 0; row < count; row++) yield scores.subarray(row * stride, row * stride + size);
      }
    },
  };
}

/** For points of unit length, which the dot product ranks. An inverted index visits only shared words. */
export function sparseSpace(points: SparseRows): Space<SparseVector> {
  const postings = transposeRows(points);
  const size = postings.width;
  const scores = new Float32Array(size);
  return {
    size,
    pointAt: (index: number) => sparseRow(points, index),
    dot(query: SparseVector, index: number): number {
      let total = 0;
      for (let entry = 0, at = points.starts[index]; at < points.starts[index + 1]; at++) {
        while (query.columns[entry] < points.columns[at]) entry++;
        if (query.columns[entry] === points.columns[at]) total += query.values[entry] * points.values[at];
      }
      return total;
    },
    *closeness(queries: readonly SparseVector[]): Generator<Float32Array> {
      for (const query of queries) {
        addDotProducts(scores.fill(0), postings, query);
        yield scores;
      }
    },
  };
}
