import { hashText } from "../compute/random.js";

/** A stable hash of 53 bits, for where two texts in a few billion must not be taken for each other. */
export function wideHash(text: string): number {
  return hashText(text) * 2 ** 21 + (hashText(`${text.length} ${text}`) >>> 11);
}
