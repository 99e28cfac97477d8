// Tolls that suit a typical story suit any story fairly well, so they are folded into the table once a query.
// After that, the steps from a word to a column are at least `prices[word] + cell − usualTolls[column]`.

import { Run, unplaced } from "../shared/run";
import { cheapestCell } from "./dual";
import { take } from "./layout";
import { neededCount, neededWords } from "./needed";
import { columnCount, queryShares, queryWords, width } from "./query";
import { storyWordCount } from "./stories";
import { rowOf } from "./table";

/** The least that a word pays to move to another word of the query, toll included. */
export let prices: Run<f32> = unplaced<f32>();
/** The same for a word that may also stay where it is. */
export let stayingPrices: Run<f32> = unplaced<f32>();
export let usualTolls: Run<f32> = unplaced<f32>();
/** The usual tolls, weighted by the query's shares. */
export let meanToll: f64;
let noTolls: Run<u8> = unplaced<u8>();

export function layOutPrices(): void {
  prices = take<f32>(storyWordCount);
  stayingPrices = take<f32>(storyWordCount);
  usualTolls = take<f32>(width);
  noTolls = take<u8>(width);
}

/** Adds the tolls to a word's row, and moves the row's least cell into its price. */
function fold(word: i32, tolls: Run<u8>): void {
  const cells = rowOf(word);
  const least = inline.always(cheapestCell(cells, tolls));
  for (let column = 0; column < width; column += 16) {
    v128.store(
      cells + column,
      i8x16.sub(i8x16.add_sat_u(v128.load(cells + column), tolls.lanes(column)), least),
    );
  }
  prices[word] += i8x16.extract_lane_u(least, 0) as f32;
}

/** Lowers every row to start at 0, which leaves room in its bytes for tolls. */
export function lowerRows(): void {
  for (let column = 0; column < width; column++) noTolls[column] = column < columnCount ? 0 : 255;
  for (let at = 0; at < neededCount; at++) {
    const word = neededWords[at];
    prices[word] = 0;
    inline.always(fold(word, noTolls));
  }
}

export function foldInTolls(tolls: Run<u8>): void {
  // Once shared mass is cancelled, no word moves to itself.
  for (let column = 0; column < columnCount; column++) {
    if (queryWords[column] < storyWordCount) store<u8>(rowOf(queryWords[column]) + column, 255);
  }
  for (let at = 0; at < neededCount; at++) {
    const word = neededWords[at];
    inline.always(fold(word, tolls));
    stayingPrices[word] = prices[word];
  }
  meanToll = 0;
  for (let column = 0; column < width; column++) {
    usualTolls[column] = tolls[column] as f32;
    meanToll += queryShares[column] * tolls[column];
    const word = column < columnCount ? queryWords[column] : storyWordCount;
    if (word < storyWordCount) stayingPrices[word] = min(prices[word], usualTolls[column]);
  }
}
