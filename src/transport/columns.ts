import { type Heap, padToLanes } from "../compute/heap.js";
import type { Bags } from "./bags.js";
import type { TransportKernel } from "./kernel.js";

/** Columns that go into the table together: a cache line of each row. */
export const COLUMNS_AT_ONCE = 64;
/** The cache may be as large as the stories' own arrays. */
const [LEAST_BYTES, BYTES_PER_ENTRY] = [48e6, 8];

/**
 * Measuring a query word against every story word is the dearest step of a search, and queries share
 * most of their words, so the columns of the words used most recently are kept.
 */
export class ColumnCache {
  readonly #kernel: TransportKernel;
  /** By vector row, least recently used first. */
  readonly #addresses = new Map<number, number>();
  readonly #unused: number[] = [];
  readonly #columns: Uint32Array;
  readonly #newWords: Int32Array;
  readonly #newColumns: Uint32Array;

  constructor(heap: Heap, kernel: TransportKernel, { rowOfWord, words, vectors }: Bags) {
    this.#kernel = kernel;
    this.#columns = heap.allocate(Uint32Array, COLUMNS_AT_ONCE);
    this.#newWords = heap.allocate(Int32Array, COLUMNS_AT_ONCE);
    this.#newColumns = heap.allocate(Uint32Array, COLUMNS_AT_ONCE);
    const length = padToLanes(rowOfWord.length + 1, 64);
    const bytes = Math.max(LEAST_BYTES, BYTES_PER_ENTRY * words.length);
    const capacity = Math.max(COLUMNS_AT_ONCE, Math.min(vectors.words.length, Math.floor(bytes / length)));
    const start = heap.allocate(Uint8Array, capacity * length).byteOffset;
    for (let slot = capacity - 1; slot >= 0; slot--) this.#unused.push(start + slot * length);
    // Spare columns of the table are copied too, from wherever these point.
    this.#columns.fill(start);
  }

  /** Fills the kernel's table for the query whose words are these `rows` of the vectors, and these kernel `words`. */
  fillTable(rows: readonly number[], words: Int32Array): void {
    for (let first = 0; first < rows.length; first += COLUMNS_AT_ONCE) {
      const count = Math.min(COLUMNS_AT_ONCE, rows.length - first);
      let newCount = 0;
      for (let column = 0; column < count; column++) {
        const row = rows[first + column];
        let address = this.#addresses.get(row);
        if (address === undefined) {
          address = this.#unused.pop() ?? this.#evict();
          this.#newWords[newCount] = words[first + column];
          this.#newColumns[newCount++] = address;
        }
        this.#addresses.delete(row);
        this.#addresses.set(row, address);
        this.#columns[column] = address;
      }
      this.#kernel.measureColumns(this.#newWords.byteOffset, this.#newColumns.byteOffset, newCount);
      this.#kernel.placeColumns(this.#columns.byteOffset, first, padToLanes(count, 16));
    }
  }

  #evict(): number {
    const [[row, address]] = this.#addresses;
    this.#addresses.delete(row);
    return address;
  }
}
