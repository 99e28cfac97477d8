import { argmax, byName } from "../compute/arrays.js";

/** A share is a whole number of these parts. */
export const SHARE_STEPS = 1e9;

/** Shares by label, rounded to nine decimals. The top one takes up the rounding, so they still sum to 1. */
export function sharesByLabel(names: readonly string[], shares: readonly number[]): Record<string, number> {
  const rounded: number[] = new Array(shares.length);
  let unspent = SHARE_STEPS;
  for (let label = 0; label < shares.length; label++) {
    const steps = Math.floor(shares[label] * SHARE_STEPS);
    rounded[label] = steps / SHARE_STEPS;
    unspent -= steps;
  }
  const top = argmax(shares);
  rounded[top] = (Math.floor(shares[top] * SHARE_STEPS) + unspent) / SHARE_STEPS;
  return byName(names, rounded);
}
