// The tolls that a story's close bound ended with, kept so that its solve need not find them again.

import { Run, unplaced } from "../shared/run";
import { tolls } from "./dual";
import { take } from "./layout";
import { width } from "./query";

/** A story has the slot that its low bits name. Losing a slot only costs time. */
const SLOTS: i32 = 1024;

let owners: Run<i32> = unplaced<i32>();
let kept: Run<u8> = unplaced<u8>();

export function layOutMemo(): void {
  owners = take<i32>(SLOTS);
  kept = take<u8>(SLOTS * width);
}

export function forgetTolls(): void {
  for (let slot = 0; slot < SLOTS; slot++) owners[slot] = -1;
}

export function rememberTolls(story: i32): void {
  const slot = story & (SLOTS - 1);
  owners[slot] = story;
  for (let column = 0; column < width; column += 16)
    kept.setLanes(slot * width + column, tolls.lanes(column));
}

export function recallTolls(story: i32): bool {
  const slot = story & (SLOTS - 1);
  if (owners[slot] !== story) return false;
  for (let column = 0; column < width; column += 16)
    tolls.setLanes(column, kept.lanes(slot * width + column));
  return true;
}
