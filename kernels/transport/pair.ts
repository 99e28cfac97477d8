// The transport problem between the query and one story, without the mass that they share.
// Costs are a metric, so shared mass stays where it is, and its free cells no longer weaken the bounds.

import { Run, unplaced } from "../shared/run";
import { take } from "./layout";
import { columnOfWord, queryShares, width } from "./query";
import { amounts, inverseTotals, longestStory, starts, words } from "./stories";

/** A difference of shares smaller than this is rounding. */
const NEGLIGIBLE: f64 = 1e-13;

/** The story words with mass left to send. */
export let rowCount: i32;
export let rowWords: Run<i32> = unplaced<i32>();
export let supplies: Run<f64> = unplaced<f64>();
/** What each column still lacks. It is closed unless that is more than `NEGLIGIBLE`. */
export let demands: Run<f64> = unplaced<f64>();

/** `demands` for the SIMD loops, and 0 where closed. */
export let wanted: Run<f32> = unplaced<f32>();

export function layOutPair(): void {
  wanted = take<f32>(width);
  rowWords = take<i32>(longestStory);
  supplies = take<f64>(longestStory);
  // Room for column −1, which saves `cancelSharedMass` a branch that it could not predict.
  demands = changetype<Run<f64>>(take<f64>(width + 2).at(2));
}

function demandEverything(): void {
  for (let column = 0; column < width; column += 2) demands.setLanes(column, queryShares.lanes(column));
}

function roundDemands(): void {
  for (let column = 0; column < width; column += 4) {
    const low = f32x4.demote_f64x2_zero(demands.lanes(column));
    const high = f32x4.demote_f64x2_zero(demands.lanes(column + 2));
    const demand = v128.shuffle<f64>(low, high, 0, 2);
    wanted.setLanes(column, v128.and(demand, f32x4.gt(demand, f32x4.splat(NEGLIGIBLE as f32))));
  }
}

export function isOpen(column: i32): bool {
  return wanted[column] > 0;
}

export function keepSharedMass(story: i32): void {
  demandEverything();
  roundDemands();
  rowCount = starts[story + 1] - starts[story];
  for (let row = 0; row < rowCount; row++) {
    rowWords[row] = words[starts[story] + row];
    supplies[row] = amounts[starts[story] + row] * inverseTotals[story];
  }
}

export function cancelSharedMass(story: i32): void {
  const shares = queryShares;
  const lacking = demands;
  demandEverything();
  const inverseTotal = inverseTotals[story];
  const end = starts[story + 1];
  let rows = 0;
  for (let entry = starts[story]; entry < end; entry++) {
    const word = words[entry];
    const column = columnOfWord[word] as i32;
    const surplus = amounts[entry] * inverseTotal - shares[column];
    lacking[column] = -surplus;
    rowWords[rows] = word;
    supplies[rows] = surplus;
    rows += i32(surplus > NEGLIGIBLE);
  }
  rowCount = rows;
  roundDemands();
}
