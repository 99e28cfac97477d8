// Sinkhorn steps (Cuturi 2013) raise the tolls of the columns that get too much, which lifts the dual.
// Any tolls give a true bound, so the steps are done roughly, in bytes.

import { Run, unplaced } from "../shared/run";
import { cheapest, slacks, tolls } from "./dual";
import {
  highFloats,
  leastFloat,
  lowFloats,
  packBytes,
  roundFloat,
  roundLanes,
  sumWholeLanes,
  zipHigh,
  zipLow,
} from "./lanes";
import { take } from "./layout";
import { rowCount, rowWords, supplies, wanted } from "./pair";
import { width } from "./query";
import { rowOf } from "./table";

/** The toll of a closed column, too high for any row to choose. */
const CLOSED: f32 = 1e6;
/** The heaviest word's mass in the 16-bit sums of `spreadRows`. */
const HEAVIEST: f32 = 30000;
/** Steps of toll for each doubling of a column's surplus, when cold. Sinkhorn's own is 2; 4 would diverge. */
const RATE: f32 = 3;
/** How many doublings one step may answer, since the sums see only a row's cheapest cells. */
const MOST_DOUBLINGS: f32 = 1.5;

let unroundedTolls: Run<f32> = unplaced<f32>();
let received: Run<u16> = unplaced<u16>();
let affinities: Run<u8> = unplaced<u8>();

export function layOutSinkhorn(): void {
  unroundedTolls = take<f32>(width);
  received = take<u16>(width);
  affinities = take<u8>(width);
}

function roundTolls(lowest: v128): void {
  for (let column = 0; column < width; column += 16) {
    const bytes = packBytes(
      roundLanes(f32x4.sub(unroundedTolls.lanes(column), lowest)),
      roundLanes(f32x4.sub(unroundedTolls.lanes(column + 4), lowest)),
      roundLanes(f32x4.sub(unroundedTolls.lanes(column + 8), lowest)),
      roundLanes(f32x4.sub(unroundedTolls.lanes(column + 12), lowest)),
    );
    tolls.setLanes(column, bytes);
  }
}

export function clearTolls(): void {
  for (let column = 0; column < width; column += 4) {
    const closed = f32x4.eq(wanted.lanes(column), f32x4.splat(0));
    unroundedTolls.setLanes(column, v128.and(f32x4.splat(CLOSED), closed));
  }
  roundTolls(f32x4.splat(0));
}

/** What turns a mass into the units of `received`. */
export function massScale(): f32 {
  let heaviest = f32x4.splat(0);
  for (let row = 0; row < rowCount; row++) heaviest = f32x4.pmax(heaviest, f32x4.splat(supplies[row] as f32));
  for (let column = 0; column < width; column += 4) heaviest = f32x4.pmax(heaviest, wanted.lanes(column));
  return -HEAVIEST / f32x4.extract_lane(leastFloat(f32x4.neg(heaviest)), 0);
}

/** Each row shares its mass among the columns that cost little more than its cheapest. */
function spreadRows(scale: f32, heat: i32): void {
  // Affinity halves every two steps of excess, or every four or eight when hotter.
  const decay = i8x16(127, 90, 64, 45, 32, 22, 16, 11, 8, 6, 4, 3, 2, 1, 1, 0);
  const mask = i8x16.splat((255 >> heat) as i8);
  const zeros = i8x16.splat(0);
  const columns = width;
  const columnTolls = tolls;
  const sums = received;
  const rowAffinities = affinities;
  for (let column = 0; column < columns; column += 8) sums.setLanes(column, i16x8.splat(0));
  for (let row = 0; row < rowCount; row++) {
    const cells = rowOf(rowWords[row]);
    const least = v128.load8_splat(cheapest.at(row));
    let total = i16x8.splat(0);
    for (let column = 0; column < columns; column += 16) {
      const excess = i8x16.sub(i8x16.add_sat_u(v128.load(cells + column), columnTolls.lanes(column)), least);
      const affinity = i8x16.swizzle(decay, v128.and(i16x8.shr_u(excess, heat), mask));
      rowAffinities.setLanes(column, affinity);
      total = i16x8.add(total, i16x8.extadd_pairwise_i8x16_u(affinity));
    }
    const totalAffinity = sumWholeLanes(i32x4.extadd_pairwise_i16x8_u(total)) as f32;
    const factor = i16x8.splat(roundFloat(((supplies[row] as f32) * scale * 128) / totalAffinity) as i16);
    for (let column = 0; column < columns; column += 16) {
      const affinity = rowAffinities.lanes(column);
      const low = i16x8.q15mulr_sat_s(zipLow(zeros, affinity), factor);
      const high = i16x8.q15mulr_sat_s(zipHigh(zeros, affinity), factor);
      const at = sums.at(column);
      v128.store(at, i16x8.add_sat_u(v128.load(at), low));
      v128.store(at, i16x8.add_sat_u(v128.load(at, 16), high), 16);
    }
  }
}

/** Moves four tolls by the logarithm of what their columns received over what they want. */
function adjustTolls(column: i32, got: v128, slack: v128, scale: f32, rate: f32): v128 {
  const want = f32x4.mul(wanted.lanes(column), f32x4.splat(scale));
  // The bits of a float are close to its base-2 logarithm, times 2²³.
  const change = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(got, want)), f32x4.splat(rate / 8388608));
  const most = f32x4.splat(MOST_DOUBLINGS * rate);
  const bounded = f32x4.pmin(f32x4.pmax(change, f32x4.neg(f32x4.add(most, slack))), most);
  const toll = f32x4.add(unroundedTolls.lanes(column), v128.and(bounded, f32x4.gt(want, f32x4.splat(0))));
  unroundedTolls.setLanes(column, toll);
  return toll;
}

/** One Sinkhorn step from what the last `dualValue` found. A `heat` of 0 is finest; 2 moves tolls furthest. */
export function improveTolls(scale: f32, heat: i32): void {
  const rate = RATE * ((1 << heat) as f32);
  spreadRows(scale, heat);
  let lowest = f32x4.splat(CLOSED);
  for (let column = 0; column < width; column += 8) {
    const got = received.lanes(column);
    const slack = v128.load8x8_u(slacks.at(column));
    lowest = f32x4.pmin(
      lowest,
      inline.always(adjustTolls(column, lowFloats(got), lowFloats(slack), scale, rate)),
    );
    lowest = f32x4.pmin(
      lowest,
      inline.always(adjustTolls(column + 4, highFloats(got), highFloats(slack), scale, rate)),
    );
  }
  roundTolls(leastFloat(lowest));
}
