// The steps from every story word to every query word. Any pair's cost matrix is some of its rows.
// `prices.ts` then moves part of each cell into its row's price and its column's toll.

import { Run, unplaced } from "../shared/run";
import { zipHigh, zipLow } from "./lanes";
import { take } from "./layout";
import { width } from "./query";
import { storyWordCount } from "./stories";

/** A row of `width` bytes for each word. */
export let table: Run<u8> = unplaced<u8>();
let halfway: Run<u8> = unplaced<u8>();

export function layOutTable(): void {
  halfway = take<u8>(256);
  table = take<u8>(((storyWordCount as i64) + 15) * width);
}

export function rowOf(word: i32): usize {
  return table.at(word * width);
}

/** Interleaves four registers byte by byte. Doing so twice transposes sixteen of them. */
function zipFour(out: usize, stride: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const oddLow = zipLow(first, third);
  const oddHigh = zipHigh(first, third);
  const evenLow = zipLow(second, fourth);
  const evenHigh = zipHigh(second, fourth);
  v128.store(out, zipLow(oddLow, evenLow));
  v128.store(out + stride, zipHigh(oddLow, evenLow));
  v128.store(out + 2 * stride, zipLow(oddHigh, evenHigh));
  v128.store(out + 3 * stride, zipHigh(oddHigh, evenHigh));
}

/** Sixteen columns of sixteen words become sixteen rows. */
function transposeBlock(columns: usize, word: usize, out: usize): void {
  const buffer = halfway.at(0);
  const stride = width as usize;
  for (let quarter: usize = 0; quarter < 4; quarter++) {
    const addresses = columns + 4 * quarter;
    const first = v128.load(load<usize>(addresses) + word);
    const second = v128.load(load<usize>(addresses, 16) + word);
    const third = v128.load(load<usize>(addresses, 32) + word);
    const fourth = v128.load(load<usize>(addresses, 48) + word);
    inline.always(zipFour(buffer + 64 * quarter, 16, first, second, third, fourth));
  }
  for (let quarter: usize = 0; quarter < 4; quarter++) {
    const at = buffer + 16 * quarter;
    const rows = out + 4 * quarter * stride;
    inline.always(
      zipFour(rows, stride, v128.load(at), v128.load(at, 64), v128.load(at, 128), v128.load(at, 192)),
    );
  }
}

/** Copies `count` columns, given by address, into the table from column `first` on. Both are multiples of 16. */
export function placeColumns(columns: Run<u32>, first: i32, count: i32): void {
  for (let word = 0; word < storyWordCount; word += 16) {
    for (let column = 0; column < count; column += 16) {
      transposeBlock(columns.at(column), word, rowOf(word) + first + column);
    }
  }
}
