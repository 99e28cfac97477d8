// Looks words up in a list, and finds the likeliest words in a run of characters.

import { Run } from "../shared/run";
import { childOf, costAt, rootOf, warm } from "./trie";

export { attachTrie, nodeCount, spellingAt } from "./trie";

/** The cost of the word that `count` characters spell, or 0 if it is not listed. */
export function costOf(codes: Run<u16>, count: i32): i32 {
  const first = rootOf(codes[0]);
  let node = first;
  for (let at = 1; node !== 0 && at < count; at++) node = childOf(first, node, codes[at]);
  return costAt(node);
}

/**
 * For the rest of the run from each position, writes three numbers to `rest`: its least cost, and the node and
 * the end of its first word. A character that starts no word stands alone, at `strayCost`.
 * The result only keeps alive the reads that warm the cache.
 */
export function segment(codes: Run<u16>, count: i32, strayCost: i32, rest: Run<i32>): i32 {
  let warmed = 0;
  for (let at = 1; at < count; at++) warmed ^= inline.always(warm(codes[at - 1], codes[at]));
  rest[3 * count] = 0;
  for (let start = count - 1; start >= 0; start--) {
    const first = inline.always(rootOf(codes[start]));
    let best = strayCost + rest[3 * start + 3];
    let bestNode = first;
    let bestEnd = start + 1;
    for (let node = first, end = start + 1; node !== 0; end++) {
      const cost = costAt(node);
      const total = cost + rest[3 * end];
      const isBetter = (i32(cost !== 0) & i32(total <= best)) !== 0;
      best = select(total, best, isBetter);
      bestNode = select(node, bestNode, isBetter);
      bestEnd = select(end, bestEnd, isBetter);
      node = end < count ? inline.always(childOf(first, node, codes[end])) : 0;
    }
    rest[3 * start] = best;
    rest[3 * start + 1] = bestNode;
    rest[3 * start + 2] = bestEnd;
  }
  return warmed;
}
