import type { ModelInfo } from "./contract.js";

/** The first and last of the times that are known. */
export function periodOf(times: Float64Array): ModelInfo["period"] {
  let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const time of times) {
    if (time < first) first = time;
    if (time > last) last = time;
  }
  return first > last ? undefined : [new Date(first).toISOString(), new Date(last).toISOString()];
}
