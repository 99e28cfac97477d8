// Softmax regression with an elastic-net penalty, by proximal stochastic dual coordinate ascent
// (Shalev-Shwartz and Zhang, 2014). It has no learning rate, and settles in a few passes.

import { addScaled, dot } from "../shared/floats";

/** A row whose duals would move less than this is not worth a pass over its weights. */
const NEGLIGIBLE_STEP: f32 = 1e-3;

/** Makes a feature of typical value count once in a tally. */
const TALLY_UNIT: f32 = 6;

/** Filled in by src/models/linear/solver.ts: counts and addresses, 32 bits each. */
@unmanaged
class Layout {
  labels: i32;
  lanes: i32;
  /** Entries are (feature, value) pairs. Row `r` has those from `starts[r]` to `starts[r + 1]`. */
  starts: usize;
  entries: usize;
  /** Each of the first `words` features brings along its own entries, its character n-grams. */
  words: i32;
  gramStarts: usize;
  grams: usize;
  /** What each feature's values are multiplied by. */
  scales: usize;
  /** `columns` more values a row. Each column's weights have their own prior variance, and no L1 penalty. */
  columns: i32;
  dense: usize;
  variances: usize;
  weights: usize;
  denseWeights: usize;
  offsets: usize;
  targets: usize;
  importance: usize;
  duals: usize;
  /** Scratch: one row's (weight address, value) pairs, its columns times their variances, two rows of lanes. */
  expanded: usize;
  scaled: usize;
  scores: usize;
  step: usize;
}

/** Writes out a row's entries and their n-grams, and returns where they end. */
function expand(layout: Layout, row: i32): usize {
  const width: usize = layout.lanes << 2;
  const weights = layout.weights;
  const end = layout.entries + (load<usize>(layout.starts + (row << 2), 4) << 3);
  let out = layout.expanded;
  for (let at = layout.entries + (load<usize>(layout.starts + (row << 2)) << 3); at < end; at += 8) {
    const feature = load<i32>(at);
    const value = load<f32>(at, 4);
    const scale = load<f32>(layout.scales + (feature << 2));
    if (scale === 0 && feature >= layout.words) continue;
    store<usize>(out, weights + (feature as usize) * width);
    store<f32>(out, value * scale, 4);
    out += 8;
    if (feature >= layout.words) continue;
    const bounds = layout.gramStarts + (feature << 2);
    const last = layout.grams + (load<usize>(bounds, 4) << 3);
    for (let gram = layout.grams + (load<usize>(bounds) << 3); gram < last; gram += 8, out += 8) {
      store<usize>(out, weights + load<usize>(gram) * width);
      store<f32>(out, value * load<f32>(gram, 4) * load<f32>(layout.scales + (load<usize>(gram) << 2)), 4);
    }
  }
  return out;
}

function score(layout: Layout, row: i32, end: usize, threshold: f32, out: usize): void {
  const width: usize = layout.lanes << 2;
  const columns = layout.columns;
  const dense = layout.dense + (((row as usize) * columns) << 2);
  const above = f32x4.splat(threshold);
  const below = f32x4.splat(-threshold);
  for (let lane: usize = 0; lane < width; lane += 16) {
    let sum = v128.load(layout.offsets + (row as usize) * width + lane);
    for (let at = layout.expanded; at < end; at += 8) {
      // What is stored is the weight before the L1 penalty has shrunk it.
      const stored = v128.load(load<usize>(at) + lane);
      const weight = f32x4.sub(stored, f32x4.pmin(f32x4.pmax(stored, below), above));
      sum = f32x4.add(sum, f32x4.mul(weight, v128.load32_splat(at, 4)));
    }
    v128.store(out + lane, sum);
  }
  for (let label = 0; label < layout.labels; label++) {
    const at = out + (label << 2);
    store<f32>(at, load<f32>(at) + dot(dense, layout.denseWeights + ((label * columns) << 2), columns));
  }
}

function softmax(scores: usize, count: i32): void {
  const end = scores + (count << 2);
  let largest = load<f32>(scores);
  for (let at = scores; at < end; at += 4) largest = max(largest, load<f32>(at));
  let total: f32 = 0;
  for (let at = scores; at < end; at += 4) {
    store<f32>(at, Mathf.exp(max<f32>(load<f32>(at) - largest, -30)));
    total += load<f32>(at);
  }
  for (let at = scores; at < end; at += 4) store<f32>(at, load<f32>(at) / total);
}

/**
 * One Newton step on a row's duals, which at the optimum are `cost * (targets - shares)`.
 * Returns the largest change. The scores are overwritten.
 */
function solveRow(layout: Layout, row: i32, cost: f32, squares: f32): f32 {
  const offset: usize = ((row as usize) * layout.lanes) << 2;
  const end: usize = layout.labels << 2;
  softmax(layout.scores, layout.labels);
  let pull: f32 = 0;
  let give: f32 = 0;
  for (let at: usize = 0; at < end; at += 4) {
    const share = load<f32>(layout.scores + at);
    const implied = load<f32>(layout.targets + offset + at) - load<f32>(layout.duals + offset + at) / cost;
    // The share will land between these two, so the larger bounds the curvature and the step cannot overshoot.
    const curvature = max(share, implied);
    const damping: f32 = 1 / (1 + squares * cost * curvature);
    const free = cost * (implied - share) * damping;
    store<f32>(layout.step + at, free);
    store<f32>(layout.scores + at, curvature * damping);
    pull += free;
    give += curvature * damping;
  }
  let largest: f32 = 0;
  for (let at: usize = 0; at < end; at += 4) {
    const step = load<f32>(layout.step + at) - (load<f32>(layout.scores + at) * pull) / give;
    store<f32>(layout.step + at, step);
    largest = max(largest, abs(step));
  }
  return largest;
}

function update(layout: Layout, row: i32, end: usize): void {
  const width: usize = layout.lanes << 2;
  const columns = layout.columns;
  addScaled(layout.duals + (row as usize) * width, layout.step, 1, layout.lanes);
  for (let lane: usize = 0; lane < width; lane += 16) {
    const step = v128.load(layout.step + lane);
    for (let at = layout.expanded; at < end; at += 8) {
      const weight = load<usize>(at) + lane;
      v128.store(weight, f32x4.add(v128.load(weight), f32x4.mul(step, v128.load32_splat(at, 4))));
    }
  }
  for (let label = 0; label < layout.labels; label++) {
    const step = load<f32>(layout.step + (label << 2));
    addScaled(layout.denseWeights + ((label * columns) << 2), layout.scaled, step, columns);
  }
}

/** The row's squared length under the prior, which is how far its scores move for a unit step. */
function squaresOf(layout: Layout, row: i32, end: usize): f32 {
  const dense = layout.dense + (((row as usize) * layout.columns) << 2);
  for (let at: usize = 0; at < (layout.columns as usize) << 2; at += 16) {
    v128.store(layout.scaled + at, f32x4.mul(v128.load(dense + at), v128.load(layout.variances + at)));
  }
  let squares = dot(dense, layout.scaled, layout.columns);
  for (let at = layout.expanded; at < end; at += 8) squares += load<f32>(at, 4) * load<f32>(at, 4);
  return squares;
}

/** One pass over `count` rows. */
export function ascend(layout: Layout, rows: usize, count: i32, cost: f32, threshold: f32): void {
  for (let position = 0; position < count; position++) {
    const row = load<i32>(rows + (position << 2));
    const end = expand(layout, row);
    score(layout, row, end, threshold, layout.scores);
    const rowCost = cost * load<f32>(layout.importance + (row << 2));
    const step = solveRow(layout, row, rowCost, squaresOf(layout, row, end));
    if (step > NEGLIGIBLE_STEP * min<f32>(cost, 1)) update(layout, row, end);
  }
}

/** Adds each row's targets to the weights of every feature that it has, the more the larger its value. */
export function tallyRows(layout: Layout, rows: usize, count: i32): void {
  for (let position = 0; position < count; position++) {
    const row = load<i32>(rows + (position << 2));
    const targets = layout.targets + (((row as usize) * layout.lanes) << 2);
    const end = expand(layout, row);
    for (let at = layout.expanded; at < end; at += 8)
      addScaled(load<usize>(at), targets, TALLY_UNIT * load<f32>(at, 4), layout.lanes);
  }
}

/** Writes a row of lanes to `out` for each of `count` rows. */
export function scoreRows(layout: Layout, rows: usize, count: i32, threshold: f32, out: usize): void {
  for (let position = 0; position < count; position++, out += layout.lanes << 2) {
    const row = load<i32>(rows + (position << 2));
    score(layout, row, expand(layout, row), threshold, out);
  }
}

/** Adds to each of `count` rows of `out` its words' `vectors`, weighted as its entries are. */
export function poolRows(
  out: usize,
  starts: usize,
  entries: usize,
  count: i32,
  vectors: usize,
  words: i32,
  columns: i32,
): void {
  const width: usize = columns << 2;
  for (let row = 0; row < count; row++, out += width) {
    const end = entries + (load<usize>(starts + (row << 2), 4) << 3);
    for (let at = entries + (load<usize>(starts + (row << 2)) << 3); at < end; at += 8) {
      const feature = load<i32>(at);
      if (feature < words) addScaled(out, vectors + (feature as usize) * width, load<f32>(at, 4), columns);
    }
  }
}
