/**
 * Caches of `derive(text.slice(start, end))` that do not cut the slice. A repeated word then costs no
 * allocation, and comes back as the same string, whose hash a `Map` need not compute again.
 * A newcomer evicts whatever had its slot, so memory is bounded and no input can slow them down.
 * Keys lie beside their values, since a lookup's cost is the memory that it touches.
 */

const LONGEST_SPAN = 48;
/** As many letters as two small integers hold, at five bits each. */
export const PACKED_LETTERS = 12;

export class SpanCache<Value> {
  readonly #derive: (span: string) => Value;
  readonly #shift: number;
  readonly #entries: unknown[];

  constructor(slotBits: number, derive: (span: string) => Value) {
    this.#derive = derive;
    this.#shift = 32 - slotBits;
    this.#entries = new Array(3 << slotBits);
  }

  get(text: string, start: number, end: number): Value {
    const length = end - start;
    if (length > LONGEST_SPAN) return this.#derive(text.slice(start, end));
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    const entries = this.#entries;
    const slot = 3 * (hash >>> this.#shift);
    if (entries[slot] === hash >> 2) {
      const known = entries[slot + 1] as string;
      let same = 0;
      while (
        known.length === length &&
        same < length &&
        known.charCodeAt(same) === text.charCodeAt(start + same)
      )
        same++;
      if (same === length) return entries[slot + 2] as Value;
    }
    // A copy, because a long slice would keep its whole text alive.
    const span = length < 13 ? text.slice(start, end) : text.slice(start, end).split("").join("");
    const value = this.#derive(span);
    entries[slot] = hash >> 2;
    entries[slot + 1] = span;
    entries[slot + 2] = value;
    return value;
  }
}

/** The lower-case letters that two numbers hold. */
function unpackLetters(low: number, high: number, length: number): string {
  const codes: number[] = new Array(length);
  for (let back = 0; back < length; back++) {
    const bits = back < PACKED_LETTERS / 2 ? low >> (5 * back) : high >> (5 * (back - PACKED_LETTERS / 2));
    codes[length - 1 - back] = 0x60 + (bits & 31);
  }
  return String.fromCharCode(...codes);
}

/** For words of plain letters that the caller has packed into two numbers, so that no text need be compared. */
export class PackedCache {
  readonly #derive: (word: string) => string;
  readonly #shift: number;
  readonly #entries: unknown[];

  constructor(slotBits: number, derive: (word: string) => string) {
    this.#derive = derive;
    this.#shift = 32 - slotBits;
    this.#entries = new Array(3 << slotBits);
  }

  get(low: number, high: number, length: number): string {
    const entries = this.#entries;
    const slot = 3 * (Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> this.#shift);
    if (entries[slot] !== low || entries[slot + 1] !== high) {
      // Not a slice: one cut from a text with an emoji would take two bytes a letter, which slows every later step.
      entries[slot + 2] = this.#derive(unpackLetters(low, high, length));
      entries[slot] = low;
      entries[slot + 1] = high;
    }
    return entries[slot + 2] as string;
  }
}
