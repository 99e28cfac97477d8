// The simplex basis: a spanning tree of the rows and open columns. Column `c` is node `c`, and row `r`
// is node `width + r`. A node holds the flow on the arc to its parent; flow runs from row to column.

import { Run, unplaced } from "../shared/run";
import { take } from "./layout";
import { width } from "./query";
import { longestStory } from "./stories";

export let parents: Run<i32> = unplaced<i32>();
export let flows: Run<i64> = unplaced<i64>();
/** On each arc of the tree, the row's potential less the column's is the arc's cost. */
export let potentials: Run<i64> = unplaced<i64>();
export let root: i32;
/** The nodes in preorder, as a ring, so that a subtree is the run of deeper nodes after its top. */
export let next: Run<i32> = unplaced<i32>();
let previous: Run<i32> = unplaced<i32>();
let depths: Run<i32> = unplaced<i32>();

export function layOutTree(): void {
  const nodes = width + longestStory;
  parents = take<i32>(nodes);
  flows = take<i64>(nodes);
  potentials = take<i64>(nodes);
  next = take<i32>(nodes);
  previous = take<i32>(nodes);
  depths = take<i32>(nodes);
}

function link(before: i32, after: i32): void {
  next[before] = after;
  previous[after] = before;
}

export function plantRoot(node: i32): void {
  root = node;
  depths[node] = 0;
  potentials[node] = 0;
  link(node, node);
}

/** Adds a node whose `parents` entry is in the tree already. */
export function attachLeaf(node: i32, cost: i64): void {
  const parent = parents[node];
  depths[node] = depths[parent] + 1;
  potentials[node] = potentials[parent] + (node < width ? -cost : cost);
  link(node, next[parent]);
  link(parent, node);
}

/**
 * Cuts off the subtree under `top` and hangs it from `anchor` by its node `hook`, with `flow` on the new arc.
 * The path from `hook` to `top` turns upside down, and the subtree's potentials move by `shift`.
 */
function rehang(top: i32, hook: i32, anchor: i32, flow: i64, shift: i64): void {
  const ring = next;
  const nodeDepths = depths;
  const nodePotentials = potentials;
  let parent = anchor;
  // The stem that moved last had its run of the ring between `before` and `following`. The moved nodes end at `tail`.
  let moved = -1;
  let before = previous[hook];
  let following = -1;
  let tail = -1;
  for (let stem = hook; moved !== top; ) {
    const oldDepth = depths[stem];
    const deeper = depths[parent] + 1 - oldDepth;
    let node = stem;
    if (moved >= 0) {
      link(before, following);
      before = previous[stem];
      link(tail, stem);
    }
    do {
      tail = node;
      nodeDepths[node] += deeper;
      nodePotentials[node] += shift;
      node = ring[node];
    } while (nodeDepths[node] > oldDepth);
    following = node;
    moved = stem;

    const oldParent = parents[stem];
    const oldFlow = flows[stem];
    parents[stem] = parent;
    flows[stem] = flow;
    parent = stem;
    flow = oldFlow;
    stem = oldParent;
  }
  link(before, following);
  link(tail, next[anchor]);
  link(anchor, hook);
}

/** Sends `amount` up the tree from `node` to its ancestor `apex`; a negative amount comes down. */
function sendUp(node: i32, apex: i32, amount: i64): void {
  if (node < width) amount = -amount;
  for (; node !== apex; node = parents[node], amount = -amount) flows[node] += amount;
}

/** Brings in the arc between two nodes, whose reduced cost is negative, and drops the arc that it empties. */
export function pivot(row: i32, column: i32, reducedCost: i64): void {
  // Flow falls on every other arc up from each end, so both climb two at a time. A row and a column are
  // never level: the paths have met once one stands on the other's parent. Nothing here branches on a flow.
  const nodeParents = parents;
  const nodeFlows = flows;
  let amount = i64.MAX_VALUE;
  let emptied = -1;
  let lower = depths[row] > depths[column] ? row : column;
  let upper = row + column - lower;
  for (let gap = depths[lower] - depths[upper]; gap > 1; gap -= 2) {
    emptied = select(lower, emptied, nodeFlows[lower] < amount);
    amount = min(amount, nodeFlows[lower]);
    lower = nodeParents[nodeParents[lower]];
  }
  while (true) {
    emptied = select(lower, emptied, nodeFlows[lower] < amount);
    amount = min(amount, nodeFlows[lower]);
    if (nodeParents[lower] === upper) break;
    const climbed = nodeParents[nodeParents[lower]];
    lower = upper;
    upper = climbed;
  }
  sendUp(column, upper, amount);
  sendUp(row, upper, -amount);
  if (emptied < width) rehang(emptied, column, row, amount, -reducedCost);
  else rehang(emptied, row, column, amount, reducedCost);
}
