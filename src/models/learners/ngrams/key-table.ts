import { Heap } from "../../../compute/heap.js";
import type { WordsKernel } from "./kernel.js";

/** A hash table of features' keys, in one bare array, so that a stored one needs only a copy to be ready. */
export class KeyTable {
  /** 0 marks an empty slot, and is never a key. */
  readonly keys: Int32Array;
  readonly #kernel: WordsKernel;

  constructor(size: number, heap: Heap = new Heap()) {
    this.keys = heap.allocate(Int32Array, size);
    this.#kernel = heap.kernel("words");
  }

  static copyOf(keys: Int32Array, heap?: Heap): KeyTable {
    const table = new KeyTable(keys.length, heap);
    table.keys.set(keys);
    return table;
  }

  /** The slot that holds `key`, or else the empty one where it belongs. */
  slotOf(key: number): number {
    return this.#kernel.slotOf(this.keys.byteOffset, this.keys.length, key);
  }
}

/** Numbers keys in the order in which they are first seen, and counts them. */
export class FeatureCounter {
  readonly keys: number[] = [];
  readonly counts: number[] = [];
  #table = new KeyTable(4096);
  #numbers = new Int32Array(4096);

  /** Returns the key's number. */
  count(key: number, times: number = 1): number {
    const slot = this.#table.slotOf(key);
    if (this.#table.keys[slot] !== 0) {
      this.counts[this.#numbers[slot]] += times;
      return this.#numbers[slot];
    }
    this.#table.keys[slot] = key;
    this.#numbers[slot] = this.keys.push(key) - 1;
    if (4 * this.keys.length > 3 * this.#numbers.length) this.#enlarge();
    return this.counts.push(times) - 1;
  }

  /** The key's number, or −1. */
  find(key: number): number {
    const slot = this.#table.slotOf(key);
    return this.#table.keys[slot] === 0 ? -1 : this.#numbers[slot];
  }

  #enlarge(): void {
    const { keys } = this.#table;
    const table = new KeyTable(2 * keys.length);
    const numbers = new Int32Array(2 * keys.length);
    for (let old = 0; old < keys.length; old++) {
      if (keys[old] === 0) continue;
      const slot = table.slotOf(keys[old]);
      table.keys[slot] = keys[old];
      numbers[slot] = this.#numbers[old];
    }
    this.#table = table;
    this.#numbers = numbers;
  }
}
