import type { Tier } from "../inference/built-ins.js";

export const TIER_NAMES = ["fast", "default", "accurate"] as const;
export type TierName = (typeof TIER_NAMES)[number];

/** The library's options for each tier that a request may choose. */
export const TIERS: Record<TierName, Required<Tier>> = {
  fast: { fast: true, accurate: false },
  default: { fast: false, accurate: false },
  accurate: { fast: false, accurate: true },
};
