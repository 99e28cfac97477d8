// The quick bounds. Under the usual tolls each word has one price, so the dual's value is a weighted sum
// over the story's words, which is cheap enough for every story.

import { sumLanes } from "../shared/floats";
import { Run } from "../shared/run";
import { stepLength } from "./coarse";
import { weighBytes } from "./lanes";
import { rowCount, rowWords, supplies, wanted } from "./pair";
import { meanToll, prices, stayingPrices, usualTolls } from "./prices";
import { width } from "./query";
import { amounts, inverseTotals, starts, words } from "./stories";
import { table } from "./table";

/** In steps: more than the f32 sums of the largest problem can be off by. */
const ROUNDING_ALLOWANCE: f64 = 0.1;

/** A bound in steps, as a distance that is safe to prune by. */
export function toDistance(steps: f64): f64 {
  return (steps - ROUNDING_ALLOWANCE) * stepLength;
}

/** Reads the start of each story, in a loop whose cache misses can overlap. The result only keeps the reads alive. */
export function fetchStories(stories: Run<i32>, count: i32): f64 {
  let total: f64 = 0;
  for (let place = 0; place < count; place++) {
    const first = starts[stories[place]];
    const last = starts[stories[place] + 1];
    total += inverseTotals[stories[place]] + (amounts[first] + amounts[last]) + (words[first] + words[last]);
  }
  return total;
}

/** Writes a lower bound for each of `count` stories: NaN, which no limit admits, for one with no words. */
export function scan(bounds: Run<f64>, stories: Run<i32>, count: i32): void {
  const storyWords = words;
  const storyAmounts = amounts;
  const wordPrices = stayingPrices;
  for (let place = 0; place < count; place++) {
    const story = stories[place];
    const first = starts[story];
    const end = starts[story + 1];
    let paid: f32 = 0;
    for (let entry = first; entry < end; entry++) paid += storyAmounts[entry] * wordPrices[storyWords[entry]];
    bounds[place] = first < end ? toDistance(paid * inverseTotals[story] - meanToll) : NaN;
  }
}

/** The pair's dual value under the usual tolls, in steps. The bounds that follow add to it. */
export function usualValue(): f64 {
  let paid: f64 = 0;
  for (let row = 0; row < rowCount; row++) paid += supplies[row] * prices[rowWords[row]];
  let refunded = f32x4.splat(0);
  for (let column = 0; column < width; column += 4) {
    refunded = f32x4.add(refunded, f32x4.mul(wanted.lanes(column), usualTolls.lanes(column)));
  }
  return paid - sumLanes(refunded);
}

/** What the columns must add so that each attracts at least one of the pair's rows. */
export function columnSurcharge(): f64 {
  const stride = width;
  const rows = rowWords;
  const count = rowCount;
  let surcharge = f32x4.splat(0);
  for (let column = 0; column < stride; column += 32) {
    const cells = table.at(column);
    let left = i8x16.splat(-1);
    let right = left;
    for (let row = 0; row < count; row++) {
      const at = cells + rows[row] * stride;
      left = i8x16.min_u(left, v128.load(at));
      right = i8x16.min_u(right, v128.load(at, 16));
    }
    surcharge = f32x4.add(surcharge, inline.always(weighBytes(left, wanted.at(column))));
    if (column + 16 < stride)
      surcharge = f32x4.add(surcharge, inline.always(weighBytes(right, wanted.at(column + 16))));
  }
  return sumLanes(surcharge);
}
