// Places one query's scratch arrays, one after another.

import { Run } from "../shared/run";

/** 64 bits, so that a layout past 4 GB is reported to the host rather than wrapped around. */
let free: u64 = 0;

export function startLayout(address: usize): void {
  free = address as u64;
}

export function layoutEnd(): f64 {
  return free as f64;
}

/** Scratch space, not zeroed. The host backs it with memory once the layout is complete. */
export function take<T>(length: i64): Run<T> {
  const run = changetype<Run<T>>(free as usize);
  free += (((length as u64) << alignof<T>()) + 63) & ~63;
  return run;
}
