// Distances between words in whole "steps" of one byte, from 16-bit vectors, always rounded down.
// A distance past 255 steps is capped, which keeps it a lower bound.

import { dot } from "../shared/floats";
import { Run, unplaced } from "../shared/run";
import { packBytes, roundLanes, sumWholeLanes } from "./lanes";
import { take } from "./layout";
import { neededCount, neededWords } from "./needed";
import { columnCount, queryWords, width } from "./query";
import { dimensions, storyWordCount, vectors } from "./stories";
import { rowOf } from "./table";

/** The length of the longest 16-bit vector. The square of twice this still fits an i32. */
const COARSE_RADIUS: f32 = 20000;
/** Panels that are measured against several words while they stay in the cache. */
const PANELS_AT_ONCE: i32 = 8;

/** Sixteen story words a panel, side by side: their squared lengths, then each pair of dimensions. */
let panels: Run<i32> = unplaced<i32>();
/** The same of the query's words. */
let queryPanels: Run<i32> = unplaced<i32>();
/** Single words in the same form: a squared length, then the pairs. */
let probes: Run<i32> = unplaced<i32>();
/** A probe for each story word, made when it is first needed. */
let wordProbes: Run<i32> = unplaced<i32>();
let radius: f32;
/** Steps for each unit of a 16-bit vector. */
let stepsPerUnit: f32;
/** The distance that one step stands for. */
export let stepLength: f64;

function probeLength(): i32 {
  return 1 + (dimensions >> 1);
}

/** A query's vector may be longer than the radius. Pulling it in brings it nearer to every story word. */
function setProbe(target: Run<i32>, probe: i32, word: i32): void {
  const vector = vectors.at(word * dimensions);
  const scale = f32x4.splat(COARSE_RADIUS / max(radius, sqrt(dot(vector, vector, dimensions))));
  const first = probe * probeLength();
  let squares = i32x4.splat(0);
  for (let axis = 0; axis < dimensions; axis += 4) {
    const whole = roundLanes(f32x4.mul(v128.load(vector + 4 * axis), scale));
    v128.store64_lane(target.at(first + 1 + (axis >> 1)), i16x8.narrow_i32x4_s(whole, whole), 0);
    squares = i32x4.add(squares, i32x4.mul(whole, whole));
  }
  target[first] = sumWholeLanes(squares);
}

/** `storyRadius` is the length of the stories' longest vector. */
export function attachPanels(
  wordPanels: Run<i32>,
  spareProbes: Run<i32>,
  storyWordProbes: Run<i32>,
  storyRadius: f32,
  step: f64,
): void {
  panels = wordPanels;
  probes = spareProbes;
  wordProbes = storyWordProbes;
  radius = storyRadius;
  stepLength = step;
  stepsPerUnit = (storyRadius / COARSE_RADIUS / step) as f32;
}

export function layOutQueryPanels(): void {
  queryPanels = take<i32>((width as i64) * probeLength());
}

function placeInPanel(target: Run<i32>, place: i32, word: i32): void {
  setProbe(probes, 0, word);
  const first = (place & ~15) * probeLength() + (place & 15);
  for (let at = 0; at < probeLength(); at++) target[first + 16 * at] = probes[at];
}

export function addToPanel(word: i32): void {
  placeInPanel(panels, word, word);
}

function toSteps(products: v128, panelLengths: v128, probeLengths: v128, allowance: v128): v128 {
  const squared = i32x4.sub(i32x4.add(panelLengths, probeLengths), i32x4.add(products, products));
  const steps = f32x4.mul(f32x4.sqrt(f32x4.convert_i32x4_s(squared)), f32x4.splat(stepsPerUnit));
  return roundLanes(f32x4.sub(steps, allowance));
}

function toBytes(
  first: v128,
  second: v128,
  third: v128,
  fourth: v128,
  panel: usize,
  probe: usize,
  allowance: v128,
): v128 {
  const length = v128.load32_splat(probe);
  return packBytes(
    inline.always(toSteps(first, v128.load(panel), length, allowance)),
    inline.always(toSteps(second, v128.load(panel, 16), length, allowance)),
    inline.always(toSteps(third, v128.load(panel, 32), length, allowance)),
    inline.always(toSteps(fourth, v128.load(panel, 48), length, allowance)),
  );
}

/** Two probes by one panel at a time: eight sums, which is what stays in registers. */
function measureTwo(
  source: Run<i32>,
  upperProbe: usize,
  lowerProbe: usize,
  upperOut: usize,
  lowerOut: usize,
  from: i32,
  to: i32,
): void {
  // Rounding moved each vector by at most √dimensions / 2. The half step turns rounding into flooring.
  const allowance = f32x4.splat((sqrt(dimensions as f32) + 1) * stepsPerUnit + 0.5);
  const probeBytes = (probeLength() as usize) << 2;
  let panel = source.at(from * probeLength());
  for (let word = from; word < to; word += 16) {
    let a0 = i32x4.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    let pairs = panel + 64;
    for (let at: usize = 4; at < probeBytes; at += 4, pairs += 64) {
      const upper = v128.load32_splat(upperProbe + at);
      const lower = v128.load32_splat(lowerProbe + at);
      let lanes = v128.load(pairs);
      a0 = i32x4.add(a0, i32x4.dot_i16x8_s(upper, lanes));
      b0 = i32x4.add(b0, i32x4.dot_i16x8_s(lower, lanes));
      lanes = v128.load(pairs, 16);
      a1 = i32x4.add(a1, i32x4.dot_i16x8_s(upper, lanes));
      b1 = i32x4.add(b1, i32x4.dot_i16x8_s(lower, lanes));
      lanes = v128.load(pairs, 32);
      a2 = i32x4.add(a2, i32x4.dot_i16x8_s(upper, lanes));
      b2 = i32x4.add(b2, i32x4.dot_i16x8_s(lower, lanes));
      lanes = v128.load(pairs, 48);
      a3 = i32x4.add(a3, i32x4.dot_i16x8_s(upper, lanes));
      b3 = i32x4.add(b3, i32x4.dot_i16x8_s(lower, lanes));
    }
    v128.store(upperOut + word, inline.always(toBytes(a0, a1, a2, a3, panel, upperProbe, allowance)));
    v128.store(lowerOut + word, inline.always(toBytes(b0, b1, b2, b3, panel, lowerProbe, allowance)));
    panel = pairs;
  }
}

/** For each of `count` words, writes its steps to every story word at its address in `columns`. */
export function measureColumns(words: Run<i32>, columns: Run<u32>, count: i32): void {
  for (let probe = 0; probe < count; probe++) setProbe(probes, probe, words[probe]);
  for (let from = 0; from < storyWordCount; from += 16 * PANELS_AT_ONCE) {
    const to = min(from + 16 * PANELS_AT_ONCE, storyWordCount);
    for (let upper = 0; upper < count; upper += 2) {
      const lower = min(upper + 1, count - 1);
      measureTwo(
        panels,
        probes.at(upper * probeLength()),
        probes.at(lower * probeLength()),
        columns[upper],
        columns[lower],
        from,
        to,
      );
    }
  }
}

/** The other way about: writes each needed word's steps to the query's words, straight into its row of the table. */
export function measureRows(): void {
  for (let column = 0; column < width; column++)
    placeInPanel(queryPanels, column, queryWords[min(column, columnCount - 1)]);
  for (let at = 0; at < neededCount; at++) {
    if (wordProbes[neededWords[at] * probeLength()] === 0)
      setProbe(wordProbes, neededWords[at], neededWords[at]);
  }
  for (let at = 0; at < neededCount; at += 2) {
    const upper = neededWords[at];
    const lower = neededWords[min(at + 1, neededCount - 1)];
    measureTwo(
      queryPanels,
      wordProbes.at(upper * probeLength()),
      wordProbes.at(lower * probeLength()),
      rowOf(upper),
      rowOf(lower),
      0,
      width,
    );
  }
}
