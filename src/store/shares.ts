import { argmax } from "../compute/arrays.js";

/** A share is a whole number of these parts. */
export const SHARE_STEPS = 1e9;

const templates = new WeakMap<readonly string[], Record<string, number>>();

/** Shares by label, rounded to nine decimals. The top one takes up the rounding, so they still sum to 1. */
export function sharesByLabel(names: readonly string[], shares: readonly number[]): Record<string, number> {
  // Copying a template gives every row the same hidden class, and lets a label be called `__proto__`.
  const template = templates.get(names) ?? Object.fromEntries(names.map((name) => [name, 0.5]));
  templates.set(names, template);
  const byLabel = { ...template };
  let unspent = SHARE_STEPS;
  for (let label = 0; label < names.length; label++) {
    const steps = Math.floor(shares[label] * SHARE_STEPS);
    byLabel[names[label]] = steps / SHARE_STEPS;
    unspent -= steps;
  }
  const top = argmax(shares);
  byLabel[names[top]] = (Math.floor(shares[top] * SHARE_STEPS) + unspent) / SHARE_STEPS;
  return byLabel;
}
