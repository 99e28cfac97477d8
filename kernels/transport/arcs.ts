// The cells that the solver works on. Most never matter, so a cell gets its full-precision cost
// only when its cost in steps cannot rule it out.

import { Run, unplaced } from "../shared/run";
import { tolls } from "./dual";
import { take } from "./layout";
import { isOpen, rowCount, rowWords } from "./pair";
import { queryWords, width } from "./query";
import { longestStory, wordDistance } from "./stories";
import { rowOf } from "./table";

export let arcCount: i32;
export let arcRows: Run<u16> = unplaced<u16>();
export let arcColumns: Run<u16> = unplaced<u16>();
/** Whole numbers, so that the solver needs no tolerance. */
export let arcCosts: Run<i64> = unplaced<i64>();
/** A power of two that turns a distance into a cost. */
export let costScale: f64;
/** A bit for each cell: it is an arc already, or its column is closed. */
let settled: Run<u16> = unplaced<u16>();

export function layOutArcs(scale: f64): void {
  const cells = (longestStory as i64) * width;
  costScale = scale;
  settled = take<u16>(cells >> 4);
  arcRows = take<u16>(cells);
  arcColumns = take<u16>(cells);
  arcCosts = take<i64>(cells);
}

export function clearArcs(): void {
  arcCount = 0;
  const blocks = width >> 4;
  for (let block = 0; block < blocks; block++) {
    let closed = 0;
    for (let bit = 0; bit < 16; bit++) closed |= i32(!isOpen(16 * block + bit)) << bit;
    for (let row = 0; row < rowCount; row++) settled[row * blocks + block] = closed as u16;
  }
}

export function costOf(row: i32, column: i32): i64 {
  return (wordDistance(rowWords[row], queryWords[column]) * costScale) as i64;
}

/** Gives costs to the arcs from `first` on. */
export function measureArcs(first: i32): void {
  for (let arc = first; arc < arcCount; arc++)
    arcCosts[arc] = inline.always(costOf(arcRows[arc], arcColumns[arc]));
}

/** Adds the row's cells whose steps and toll come to at most `limit`. */
export function addArcs(row: i32, limit: i32): void {
  if (limit < 0) return;
  const cells = rowOf(rowWords[row]);
  const limits = i8x16.splat(min(limit, 255) as i8);
  for (let first = 0; first < width; first += 16) {
    const block = (row * width + first) >> 4;
    const steps = i8x16.add_sat_u(v128.load(cells + first), tolls.lanes(first));
    let fresh = i8x16.bitmask(i8x16.le_u(steps, limits)) & ~(settled[block] as i32);
    settled[block] |= fresh as u16;
    for (; fresh !== 0; fresh &= fresh - 1) {
      const column = first + ctz(fresh);
      arcRows[arcCount] = row as u16;
      arcColumns[arcCount++] = column as u16;
    }
  }
}
