// The exact solver: network simplex on a short list of arcs, which grows until no other cell could help.
// It has no iteration limit and no tolerance.

import { Run } from "../shared/run";
import { addArcs, arcColumns, arcCosts, arcCount, arcRows, costScale, measureArcs } from "./arcs";
import { stepLength } from "./coarse";
import { tolls } from "./dual";
import { isOpen, rowCount, rowWords } from "./pair";
import { prices, usualTolls } from "./prices";
import { queryWords, width } from "./query";
import { GRAIN_BITS, GRAINS, startPlan } from "./start";
import { flows, next, parents, pivot, plantRoot, potentials, root } from "./tree";

/** Each pivot takes the best of this many arcs. */
const BLOCK: i32 = 96;

function pivotUntilOptimal(): void {
  const count = arcCount;
  const columnPotentials = potentials;
  const rowPotentials = changetype<Run<i64>>(potentials.at(width));
  const rows = arcRows;
  const columns = arcColumns;
  const costs = arcCosts;
  let arc = 0;
  for (let fruitless = 0; fruitless < count; ) {
    const end = min(arc + BLOCK, count);
    fruitless += end - arc;
    let best = -1;
    let lowest: i64 = 0;
    for (; arc < end; arc++) {
      const reduced = costs[arc] - rowPotentials[rows[arc]] + columnPotentials[columns[arc]];
      best = select(arc, best, reduced < lowest);
      lowest = select(reduced, lowest, reduced < lowest);
    }
    if (arc === count) arc = 0;
    if (best < 0) continue;
    pivot(width + rows[best], columns[best], lowest);
    fruitless = 0;
  }
}

function stepsOf(node: i32): f64 {
  return (potentials[node] as f64) / (costScale * stepLength);
}

/** Adds every cell whose reduced cost might be negative, going by the table. False if there is none. */
function addDoubtfulArcs(): bool {
  let lowest = Infinity;
  for (let column = 0; column < width; column++) {
    if (isOpen(column)) lowest = min(lowest, stepsOf(column) - usualTolls[column]);
  }
  for (let column = 0; column < width; column++) {
    if (isOpen(column)) tolls[column] = min(255, stepsOf(column) - usualTolls[column] - lowest) as u8;
  }
  const before = arcCount;
  for (let row = 0; row < rowCount; row++) {
    addArcs(row, floor(min(255, stepsOf(width + row) - prices[rowWords[row]] - lowest)) as i32);
  }
  measureArcs(before);
  return arcCount > before;
}

/** The mass on the arc above a node, without the perturbation. */
function massAbove(node: i32): f64 {
  return (((flows[node] + (1 << (GRAIN_BITS - 1))) >> GRAIN_BITS) as f64) / GRAINS;
}

function distanceAbove(node: i32): f64 {
  return (abs(potentials[node] - potentials[parents[node]]) as f64) / costScale;
}

/** The least cost of the pair. The tolls only decide how soon it is found. */
export function solvePair(): f64 {
  if (!startPlan()) {
    plantRoot(0);
    return 0;
  }
  do pivotUntilOptimal();
  while (addDoubtfulArcs());
  let total: f64 = 0;
  for (let node = next[root]; node !== root; node = next[node])
    total += massAbove(node) * distanceAbove(node);
  return total;
}

/** Writes the last solution's moves as query word, story word, mass and distance. Returns their count. */
export function writeMoves(out: Run<f64>): i32 {
  let count = 0;
  for (let node = next[root]; node !== root; node = next[node], count++) {
    out[4 * count] = queryWords[min(node, parents[node])];
    out[4 * count + 1] = rowWords[max(node, parents[node]) - width];
    out[4 * count + 2] = massAbove(node);
    out[4 * count + 3] = distanceAbove(node);
  }
  return count;
}
