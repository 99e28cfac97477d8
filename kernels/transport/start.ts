// The solver's first plan: fill the cells greedily, those that the tolls favour first.

import { Run, unplaced } from "../shared/run";
import { addArcs, arcColumns, arcCosts, arcCount, arcRows, clearArcs, costOf, measureArcs } from "./arcs";
import { cheapest, tolls } from "./dual";
import { take } from "./layout";
import { demands, isOpen, rowCount, rowWords, supplies } from "./pair";
import { width } from "./query";
import { longestStory } from "./stories";
import { rowOf } from "./table";
import { attachLeaf, flows, parents, plantRoot } from "./tree";

/** The whole of a text's mass is 2⁴⁸ grains. */
export const GRAINS: f64 = 281474976710656;
/** A grain is 2¹⁴ units of flow: more than twice the rows, which each get one unit extra. */
export const GRAIN_BITS: i64 = 14;
/** Cells within this many steps of their row's cheapest are the first arcs. */
const FIRST_ARC_STEPS: i32 = 8;
const RANKS: i32 = 32;

/** The mass that each node has yet to send or receive. */
let remaining: Run<i64> = unplaced<i64>();
/** The nodes in the order they ran out. Each is a child of one that ran out later. */
let spent: Run<i32> = unplaced<i32>();
let spentCount: i32;
let firstOfRank: Run<i32> = unplaced<i32>();

export function layOutStart(): void {
  remaining = take<i64>(width + longestStory);
  firstOfRank = take<i32>(RANKS);
  spent = take<i32>(width + longestStory);
}

/**
 * Makes the masses whole numbers that balance. The extra units leave no set of rows equal to a set of
 * columns (Orden's perturbation), so every pivot lowers the cost and the solver cannot cycle.
 */
function weighNodes(): bool {
  let excess: i64 = 0;
  let lastColumn = -1;
  for (let column = 0; column < width; column++) {
    remaining[column] = isOpen(column) ? ((demands[column] * GRAINS) as i64) << GRAIN_BITS : 0;
    excess -= remaining[column];
    if (isOpen(column)) lastColumn = column;
  }
  if (lastColumn < 0 || rowCount === 0) return false;
  for (let row = 0; row < rowCount; row++) {
    const mass = ((supplies[row] * GRAINS) as i64) << GRAIN_BITS;
    remaining[width + row] = mass + 1;
    excess += mass;
  }
  remaining[excess > 0 ? lastColumn : width] += abs(excess);
  remaining[lastColumn] += rowCount;
  return true;
}

function fill(row: i32, column: i32): void {
  const node = width + row;
  const amount = min(remaining[node], remaining[column]);
  if (amount === 0) return;
  remaining[node] -= amount;
  remaining[column] -= amount;
  const child = remaining[node] === 0 ? node : column;
  parents[child] = node + column - child;
  flows[child] = amount;
  spent[spentCount++] = child;
}

/** A cell with its toll, capped as the SIMD loops cap it. */
function stepsOf(row: i32, column: i32): i32 {
  return min(255, (load<u8>(rowOf(rowWords[row]) + column) as i32) + (tolls[column] as i32));
}

function cheapestUnfilledColumn(row: i32): i32 {
  let best = -1;
  let least = i32.MAX_VALUE;
  for (let column = 0; column < width; column++) {
    if (remaining[column] === 0) continue;
    const steps = stepsOf(row, column);
    if (steps < least) {
      least = steps;
      best = column;
    }
  }
  return best;
}

/**
 * Ranks a row's first arcs by how sure they are to carry flow. An arc can wait if it costs more than the row's
 * cheapest, if the row has other good choices, or if its column is heavy and so will have room later.
 */
function rankArcs(row: i32): void {
  const first = arcCount;
  const least = cheapest[row] as i32;
  addArcs(row, least + FIRST_ARC_STEPS);
  let choices = 0;
  for (let arc = first; arc < arcCount; arc++)
    choices += 16 >> ((stepsOf(row, arcColumns[arc]) - least) >> 1);
  // Twice the base-2 logarithm of the number of choices, each of which counted 16.
  const doubt = max(0, 23 - clz(min(choices, 1024) * min(choices, 1024)));
  for (let arc = first; arc < arcCount; arc++) {
    const column = arcColumns[arc];
    const heaviness = max(0, 12 - (clz(remaining[column]) as i32));
    const rank = min(RANKS - 1, stepsOf(row, column) - least + doubt + heaviness);
    // Until it is measured, an arc's cost holds the next arc of its rank.
    arcCosts[arc] = firstOfRank[rank];
    firstOfRank[rank] = arc;
  }
}

function fillFirstArcs(): void {
  for (let rank = 0; rank < RANKS; rank++) firstOfRank[rank] = -1;
  for (let row = 0; row < rowCount; row++) rankArcs(row);
  for (let rank = 0; rank < RANKS; rank++) {
    for (let arc = firstOfRank[rank]; arc >= 0; arc = arcCosts[arc] as i32)
      fill(arcRows[arc], arcColumns[arc]);
  }
  measureArcs(0);
}

/** Builds the first tree and the first arcs. False if there is nothing to move. */
export function startPlan(): bool {
  if (!weighNodes()) return false;
  clearArcs();
  spentCount = 0;
  fillFirstArcs();
  for (let row = 0; row < rowCount; row++) {
    while (remaining[width + row] > 0) fill(row, cheapestUnfilledColumn(row));
  }
  plantRoot(parents[spent[spentCount - 1]]);
  for (let at = spentCount - 1; at >= 0; at--) {
    const node = spent[at];
    attachLeaf(node, costOf(max(node, parents[node]) - width, min(node, parents[node])));
  }
  return true;
}
