/** A Bloom filter of a model's training rows, with one hash and eight bits a row. No text can be read back from it. */
import { sum } from "../../compute/arrays.js";
import { mixBits } from "../../compute/random.js";
import type { TokenTable } from "../../text/token-table.js";
import { wordKey } from "./ngrams/features.js";

/** Exports differ in what follows a title, so a row is recognised by its opening. */
const OPENING_TOKENS = 7;
const FALSE_POSITIVE_RATE = 1 - Math.exp(-1 / 8);

export function openingHashes({ vocabulary, ids, starts }: TokenTable): Uint32Array {
  const keys = vocabulary.map(wordKey);
  return Uint32Array.from(starts.subarray(1), (end, text) => {
    let hash = 0;
    for (let at = starts[text]; at < Math.min(end, starts[text] + OPENING_TOKENS); at++)
      hash = mixBits(hash + keys[ids[at]]);
    return hash;
  });
}

export function bloomFilterOf(tokens: TokenTable): Uint8Array {
  const hashes = openingHashes(tokens);
  const filter = new Uint8Array(hashes.length);
  for (const hash of hashes) filter[(hash >>> 3) % filter.length] |= 1 << (hash & 7);
  return filter;
}

/** The share of the rows that are in the filter, less so many standard errors of that estimate. */
export function shareSeen(filter: Uint8Array, hashes: Uint32Array, standardErrors: number): number {
  const found = sum(hashes.map((hash) => (filter[(hash >>> 3) % filter.length] >> (hash & 7)) & 1));
  const error = Math.sqrt((FALSE_POSITIVE_RATE * (1 - FALSE_POSITIVE_RATE)) / hashes.length);
  return (found / hashes.length - FALSE_POSITIVE_RATE - standardErrors * error) / (1 - FALSE_POSITIVE_RATE);
}
