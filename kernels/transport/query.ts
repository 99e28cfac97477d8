// The text being searched for. Its words are the columns of every matrix; a story's words are the rows.

import { Run, unplaced } from "../shared/run";

/** The host writes these two before each query. */
export let queryWords: Run<i32> = unplaced<i32>();
/** Entry −1 is 0, and stands for every word that the query lacks. */
export let queryShares: Run<f64> = unplaced<f64>();
export let columnCount: i32 = 0;
/** `columnCount`, rounded up to whole registers of bytes. */
export let width: i32;
/** Each word's column, or −1. */
export let columnOfWord: Run<i16> = unplaced<i16>();

export function attachQuery(words: Run<i32>, shares: Run<f64>, columns: Run<i16>): void {
  queryWords = words;
  queryShares = shares;
  columnOfWord = columns;
}

export function setColumnCount(wordCount: i32): void {
  columnCount = wordCount;
  width = (wordCount + 15) & ~15;
  for (let column = columnCount; column < width; column++) queryShares[column] = 0;
}
