// A pair's dual. Each column charges a toll, and each row pays its cheapest cost plus toll.
// Whatever the tolls are, that is a feasible dual, so its value is a true lower bound.

import { sumLanes } from "../shared/floats";
import { Run, unplaced } from "../shared/run";
import { leastByte, weighBytes } from "./lanes";
import { take } from "./layout";
import { rowCount, rowWords, supplies, wanted } from "./pair";
import { width } from "./query";
import { longestStory } from "./stories";
import { rowOf } from "./table";

export let tolls: Run<u8> = unplaced<u8>();
/** Each row's cheapest cell, toll included. */
export let cheapest: Run<u8> = unplaced<u8>();
/** How far each column's toll could fall before any row would prefer it. */
export let slacks: Run<u8> = unplaced<u8>();

export function layOutDual(): void {
  tolls = take<u8>(width);
  cheapest = take<u8>(longestStory);
  slacks = take<u8>(width);
}

/** A table row's least cost plus toll, in every lane. */
export function cheapestCell(cells: usize, columnTolls: Run<u8>): v128 {
  const columns = width;
  let least = i8x16.splat(-1);
  for (let column = 0; column < columns; column += 16) {
    least = i8x16.min_u(least, i8x16.add_sat_u(v128.load(cells + column), columnTolls.lanes(column)));
  }
  return inline.always(leastByte(least));
}

/** The dual's value at the present tolls, in steps, beyond the pair's `usualValue`. */
export function dualValue(): f64 {
  const columns = width;
  const columnTolls = tolls;
  const columnSlacks = slacks;
  for (let column = 0; column < columns; column += 16) columnSlacks.setLanes(column, i8x16.splat(-1));
  let paid: f64 = 0;
  for (let row = 0; row < rowCount; row++) {
    const cells = rowOf(rowWords[row]);
    const least = inline.always(cheapestCell(cells, columnTolls));
    for (let column = 0; column < columns; column += 16) {
      const excess = i8x16.sub(i8x16.add_sat_u(v128.load(cells + column), columnTolls.lanes(column)), least);
      columnSlacks.setLanes(column, i8x16.min_u(columnSlacks.lanes(column), excess));
    }
    const steps = i8x16.extract_lane_u(least, 0);
    cheapest[row] = steps;
    paid += supplies[row] * (steps as f64);
  }
  let refunded = f32x4.splat(0);
  for (let column = 0; column < columns; column += 16) {
    refunded = f32x4.add(refunded, inline.always(weighBytes(columnTolls.lanes(column), wanted.at(column))));
    refunded = f32x4.sub(refunded, inline.always(weighBytes(columnSlacks.lanes(column), wanted.at(column))));
  }
  return paid - sumLanes(refunded);
}
