// Word Mover's Distance from one query to stored stories: bounds of rising cost, then an exact solver.

import { layOutArcs } from "./arcs";
import { layOutQueryPanels } from "./coarse";
import { dualValue, layOutDual, tolls } from "./dual";
import { layoutEnd, startLayout } from "./layout";
import { forgetTolls, layOutMemo, recallTolls, rememberTolls } from "./memo";
import { cancelSharedMass, keepSharedMass, layOutPair } from "./pair";
import { foldInTolls, layOutPrices, lowerRows } from "./prices";
import { setColumnCount } from "./query";
import { columnSurcharge, toDistance, usualValue } from "./scan";
import { solvePair } from "./simplex";
import { clearTolls, improveTolls, layOutSinkhorn, massScale } from "./sinkhorn";
import { layOutStart } from "./start";
import { layOutTable } from "./table";
import { layOutTree } from "./tree";

export { addToPanel, attachPanels, measureColumns, measureRows } from "./coarse";
export { attachNeeded, needAllWords, needWordsOf } from "./needed";
export { attachQuery } from "./query";
export { fetchStories, scan } from "./scan";
export { addSparseWord, listBest, scoreDenseWords } from "./shortlist";
export { writeMoves } from "./simplex";
export { attachStories, attachVectors } from "./stories";
export { placeColumns } from "./table";

/** The heat of each Sinkhorn step, a hexadecimal digit each, from the left. */
const TYPICAL_HEATS: i32 = 0x222111;
const PAIR_HEATS: i32 = 0x211100;
const STEPS: i32 = 6;

/** Places a query's scratch arrays from `address` on, and returns where they end. */
export function layOut(address: usize, wordCount: i32, costScale: f64): f64 {
  startLayout(address);
  setColumnCount(wordCount);
  layOutPair();
  layOutDual();
  layOutSinkhorn();
  layOutMemo();
  layOutStart();
  layOutTree();
  layOutPrices();
  layOutTable();
  layOutQueryPanels();
  layOutArcs(costScale);
  return layoutEnd();
}

/** The best bound met while improving the pair's tolls, which stops once a bound passes `limit`. */
function climb(heats: i32, base: f64, limit: f64): f64 {
  clearTolls();
  const scale = massScale();
  let bound = toDistance(base + dualValue());
  for (let left = STEPS - 1; left >= 0 && bound <= limit; left--) {
    improveTolls(scale, (heats >> (4 * left)) & 15);
    bound = max(bound, toDistance(base + dualValue()));
  }
  return bound;
}

/** Once the needed words' rows are filled: finds the usual tolls, which `scan` uses and every pair starts from. */
export function calibrate(typicalStory: i32): void {
  forgetTolls();
  lowerRows();
  keepSharedMass(typicalStory);
  climb(TYPICAL_HEATS, 0, Infinity);
  foldInTolls(tolls);
}

/** A lower bound on the distance to a story. Work stops early once the bound passes `limit`. */
export function tighten(story: i32, limit: f64): f64 {
  cancelSharedMass(story);
  const base = usualValue();
  if (toDistance(base) > limit) return toDistance(base);
  const surcharged = toDistance(base + columnSurcharge());
  if (surcharged > limit) return surcharged;
  const bound = climb(PAIR_HEATS, base, limit);
  if (bound <= limit) rememberTolls(story);
  return bound;
}

export function solve(story: i32): f64 {
  cancelSharedMass(story);
  if (recallTolls(story)) dualValue();
  else climb(PAIR_HEATS, 0, Infinity);
  return solvePair();
}
