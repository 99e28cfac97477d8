import type { ModelInfo } from "./contract.js";

/** The first and last of the times that are known. */
export function periodOf(times: Float64Array): ModelInfo["period"] {
  const known = times.filter((time) => !Number.isNaN(time)).sort();
  if (known.length === 0) return undefined;
  return [new Date(known[0]).toISOString(), new Date(known[known.length - 1]).toISOString()];
}
