// Open addressing over 32-bit feature hashes. 0 marks an empty slot, and is never a key.
// Keys are u32 throughout: the optimiser sign-extends a loaded i32 even where the code casts it first.

import { Run } from "../shared/run";

/** The first slot to try. It scales the hash to any size with no division. */
export function homeOf(key: u32, size: i32): i32 {
  return (((key as u64) * (size as u64)) >> 32) as i32;
}

/** A bit for each of four slots that holds the key or nothing. */
function stops(slots: v128, wanted: v128): i32 {
  return i32x4.bitmask(v128.or(i32x4.eq(slots, wanted), i32x4.eq(slots, i32x4.splat(0))));
}

/** The slot that holds `key`, or else the empty one where it belongs. Eight at a time seldom need a second look. */
export function slotOf(keys: Run<u32>, size: i32, key: u32): i32 {
  const wanted = i32x4.splat(key);
  let first = homeOf(key, size);
  while (true) {
    const slot = first + ctz(stops(keys.lanes(first), wanted) | (stops(keys.lanes(first + 4), wanted) << 4));
    if (slot < min(first + 8, size)) return slot;
    first = first + 8 < size ? first + 8 : 0;
  }
}
