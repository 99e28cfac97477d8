import { argmax } from "../compute/arrays.js";
import type { Language } from "../text/language.js";
import type { Interval } from "./certainty.js";
import type { Evidence } from "./evidence.js";

/** A model's answer for one text. */
export interface Forecast {
  id: string;
  /** Each label's share. They sum to 1. */
  emotions: Record<string, number>;
  /** The label with the largest share, or null if the model has nothing to say about the text. */
  top: string | null;
  /** Every label that applies, largest share first. */
  labels: string[];
  /** The chance that `top` will be the most chosen. Null with no `top`, or from a model that held no rows out. */
  confidence: number | null;
  /** Each label's `[low, high]`, which holds the real share 80% of the time. Null where `confidence` is. */
  intervals: Record<string, Interval> | null;
  /** The audience that it is for. Without one, it is for the average. */
  audience?: string;
  /** The text's language, or null if it has no letters. */
  language: Language | null;
  /** Why `top` is null. `emotions` is then the model's prior. */
  reason?: string;
  /** The built-in that answered. */
  model?: string;
  evidence?: Evidence;
}

export interface ForecastOptions {
  /** Add the words and stories behind each forecast. @default false */
  explain?: boolean;
  /** Leave the shares unrounded, as scores that rank the smallest of them need. @default false */
  exact?: boolean;
}

/** A share is a whole number of these parts. */
const SHARE_STEPS = 1e9;

/** Shares rounded to nine decimals. The top one takes up the rounding, so they still sum to 1. */
export function roundShares(shares: readonly number[]): number[] {
  const rounded: number[] = new Array(shares.length);
  let unspent = SHARE_STEPS;
  for (let label = 0; label < shares.length; label++) {
    const steps = Math.floor(shares[label] * SHARE_STEPS);
    rounded[label] = steps / SHARE_STEPS;
    unspent -= steps;
  }
  const top = argmax(shares);
  rounded[top] = (Math.floor(shares[top] * SHARE_STEPS) + unspent) / SHARE_STEPS;
  return rounded;
}
