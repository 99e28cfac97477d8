import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { Heap } from "../compute/heap.js";

export interface Segmentation {
  words: string[];
  cost: number;
}

/** The functions of `kernels/segment`, which documents them. */
interface SegmentKernel {
  nodeCount(fileLength: number): number;
  attachTrie(file: number, length: number, parts: number, nodes: number): void;
  costOf(codes: number, count: number): number;
  segment(codes: number, count: number, strayCost: number, rest: number): number;
  spellingAt(node: number): number;
}

const SPACE = 0x20;
const CHARACTER_CODES = 0x10000;
const FIRST_CAPACITY = 256;

/**
 * Words with their costs, about −10 ln p, from `models/words/NAME.txt`. An entry is `key:cost`, or
 * `key:cost:spelling` where folding has changed the word. A line holds the entries that share a first character.
 */
export class WordList {
  readonly #heap = new Heap();
  readonly #kernel: SegmentKernel = this.#heap.kernel("segment");
  readonly #file: Uint8Array;
  /** Each node's place in `#words`, or 0. Words are made once, and only if used. */
  readonly #places: Int32Array;
  readonly #words: string[] = [""];
  #codes: Uint16Array = this.#heap.allocate(Uint16Array, FIRST_CAPACITY);
  #rest: Int32Array = this.#heap.allocate(Int32Array, 3 * FIRST_CAPACITY + 1);

  constructor(name: string) {
    const heap = this.#heap;
    const file = heap.copy(Uint8Array, readFileSync(packagePath("models", "words", `${name}.txt`)));
    const count = this.#kernel.nodeCount(file.length);
    const [parts, nodes] = [
      heap.allocate(Int32Array, 2 * CHARACTER_CODES),
      heap.allocate(Int32Array, 2 * count),
    ];
    this.#kernel.attachTrie(file.byteOffset, file.length, parts.byteOffset, nodes.byteOffset);
    this.#file = file;
    this.#places = new Int32Array(count);
  }

  /** The word's cost, or infinity if it is not listed. */
  costOf(word: string): number {
    const count = this.#write(word, 0, word.length);
    return (count > 0 && this.#kernel.costOf(this.#codes.byteOffset, count)) || Number.POSITIVE_INFINITY;
  }

  /**
   * The likeliest way to read part of a text as a run of words, its spaces aside. A character that starts no
   * word stands alone, at `strayCost`. `folds` has the code to read in place of each, or 0.
   */
  segment(text: string, start: number, end: number, strayCost: number, folds?: Uint16Array): Segmentation {
    const count = this.#write(text, start, end, folds);
    const rest = this.#rest;
    this.#kernel.segment(this.#codes.byteOffset, count, strayCost, rest.byteOffset);
    const words: string[] = [];
    for (let at = 0; at < count; at = rest[3 * at + 2]) {
      const node = rest[3 * at + 1];
      this.#places[node] ||= this.#words.push(this.#spell(node, at, rest[3 * at + 2])) - 1;
      words.push(this.#words[this.#places[node]]);
    }
    return { words, cost: rest[0] };
  }

  /** Gives the kernel the characters, and returns their number. */
  #write(text: string, start: number, end: number, folds?: Uint16Array): number {
    if (end - start > this.#codes.length) {
      this.#codes = this.#heap.allocate(Uint16Array, 2 * (end - start));
      this.#rest = this.#heap.allocate(Int32Array, 3 * this.#codes.length + 1);
    }
    const codes = this.#codes;
    let count = 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      codes[count] = folds?.[code] || code;
      count += Number(code !== SPACE);
    }
    return count;
  }

  #spell(node: number, start: number, end: number): string {
    const from = this.#kernel.spellingAt(node);
    if (from === 0) return String.fromCharCode(...this.#codes.subarray(start, end));
    const rest = this.#file.subarray(from);
    return Buffer.from(
      rest.subarray(
        0,
        rest.findIndex((byte) => byte <= SPACE),
      ),
    ).toString();
  }
}

const opened: { english?: WordList; chinese?: WordList } = {};

export function wordList(name: keyof typeof opened): WordList {
  opened[name] ??= new WordList(name);
  return opened[name];
}
