// Sums the stored rows of some features. The table is larger than the processor's cache, so each step runs
// over all the features before the next begins, which lets their reads from memory overlap.

import { Run, unplaced } from "../shared/run";
import { homeOf, slotOf } from "./table";

let keys: Run<u32> = unplaced<u32>();
let size: i32;
/** For each slot, a rarity and then a score for each label. */
let rows: Run<i16> = unplaced<i16>();
let labels: i32;
/** One for each label, padded to a multiple of four. */
let sums: Run<f64> = unplaced<f64>();

export function attachRows(
  storedKeys: Run<u32>,
  slots: i32,
  storedRows: Run<i16>,
  labelCount: i32,
  labelSums: Run<f64>,
): void {
  keys = storedKeys;
  size = slots;
  rows = storedRows;
  labels = labelCount;
  sums = labelSums;
}

/**
 * Adds to the sums each feature's row times its amount. `starts` is told where each row is, or −1.
 * The result only keeps alive the reads that warm the cache.
 */
export function addRows(features: Run<u32>, amounts: Run<f64>, count: i32, starts: Run<i32>): i32 {
  let warmed = 0;
  for (let at = 0; at < count; at++) warmed ^= keys[homeOf(features[at], size)];
  for (let at = 0; at < count; at++) {
    const slot = inline.always(slotOf(keys, size, features[at]));
    starts[at] = select(-1, slot * (labels + 1), keys[slot] === 0);
  }
  for (let at = 0; at < count; at++) warmed ^= rows[starts[at] + 1];
  for (let label = 0; label < labels; label += 4) {
    let low = sums.lanes(label);
    let high = sums.lanes(label + 2);
    for (let at = 0; at < count; at++) {
      // A feature without a row adds zeros, which is quicker than a branch that cannot be predicted.
      const steps = v128.andnot(
        v128.load16x4_s(rows.at(starts[at] + 1 + label)),
        i32x4.splat(starts[at] >> 31),
      );
      const amount = v128.load64_splat(amounts.at(at));
      low = f64x2.add(low, f64x2.mul(amount, f64x2.convert_low_i32x4_s(steps)));
      high = f64x2.add(
        high,
        f64x2.mul(amount, f64x2.convert_low_i32x4_s(v128.shuffle<i64>(steps, steps, 1, 1))),
      );
    }
    sums.setLanes(label, low);
    sums.setLanes(label + 2, high);
  }
  return warmed;
}
