import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { COLON } from "./characters.js";

export interface Segmentation {
  words: string[];
  cost: number;
}

const NEWLINE = 0x0a;
const SPACE = 0x20;
const ZERO = 0x30;
/** Nodes below this stand for a first character, whose code they are. */
const FIRST_INNER_NODE = 0x10000;
/** A table with a slot for this many bytes of the file stays under two thirds full. */
const BYTES_A_SLOT = 3;

/**
 * Words with their costs, about −10 ln p, from `models/words/NAME.txt`. An entry is `key:cost`, or
 * `key:cost:spelling` where folding has changed the word. A line holds the entries that share a first
 * character, and joins the trie only once a text needs it, so opening a list takes almost no time.
 */
export class WordList {
  readonly #file: Buffer;
  /** For each first character whose line is loaded, the first slot and the size of its part of `#edges`. */
  readonly #parts = new Int32Array(2 * FIRST_INNER_NODE);
  /**
   * A hash table of the trie's edges, as parent and character. An inner node is named by its edge's slot.
   * A line's edges hash to the part of the table that matches its part of the file, so they lie close together.
   */
  readonly #edges: Int32Array;
  /** 0 for a node where no word ends. */
  readonly #costs: Uint8Array;
  /** Words are made once, and only if used. */
  readonly #words = new Map<number, string>();

  constructor(name: string) {
    this.#file = readFileSync(packagePath("models", "words", `${name}.txt`));
    const slots = Math.ceil(this.#file.length / BYTES_A_SLOT) + 1;
    this.#edges = new Int32Array(2 * slots);
    this.#costs = new Uint8Array(FIRST_INNER_NODE + slots);
  }

  /** The word's cost, or infinity if it is not listed. */
  costOf(word: string): number {
    const first = this.#first(word.charCodeAt(0));
    let node = first;
    for (let at = 1; node !== 0 && at < word.length; at++)
      node = this.#child(first, node, word.charCodeAt(at));
    return this.#costs[node] || Number.POSITIVE_INFINITY;
  }

  /**
   * The likeliest way to read unspaced characters, given by their codes, as a run of words.
   * A character that starts no word stands alone, at `strayCost`.
   */
  segment(codes: readonly number[], strayCost: number): Segmentation {
    const costs = this.#costs;
    // For the rest of the text from each position: its cost, and the node and end of its first word.
    const rest: number[] = new Array(3 * codes.length + 1);
    rest[3 * codes.length] = 0;
    for (let start = codes.length - 1; start >= 0; start--) {
      const first = this.#first(codes[start]);
      let node = first;
      let best = strayCost + rest[3 * start + 3];
      rest[3 * start + 1] = node;
      rest[3 * start + 2] = start + 1;
      for (
        let end = start + 1;
        node !== 0;
        node = end < codes.length ? this.#child(first, node, codes[end++]) : 0
      ) {
        if (costs[node] === 0 || costs[node] + rest[3 * end] > best) continue;
        best = costs[node] + rest[3 * end];
        rest[3 * start + 1] = node;
        rest[3 * start + 2] = end;
      }
      rest[3 * start] = best;
    }
    const words: string[] = [];
    for (let at = 0; at < codes.length; at = rest[3 * at + 2]) {
      let word = this.#words.get(rest[3 * at + 1]);
      if (word === undefined) {
        word = String.fromCharCode(...codes.slice(at, rest[3 * at + 2]));
        this.#words.set(rest[3 * at + 1], word);
      }
      words.push(word);
    }
    return { words, cost: rest[0] };
  }

  #first(code: number): number {
    if (this.#parts[2 * code + 1] === 0) this.#load(code);
    return code;
  }

  #child(first: number, node: number, code: number): number {
    const slot = this.#slotOf(first, node, code);
    return this.#edges[2 * slot] === 0 ? 0 : FIRST_INNER_NODE + slot;
  }

  /** Where an edge of the words that start with `first` is, or else the empty slot where it belongs. */
  #slotOf(first: number, node: number, code: number): number {
    const edges = this.#edges;
    const hash = Math.imul(Math.imul(node, 0x85ebca6b) ^ code, 0x9e3779b1) >>> 16;
    let slot = this.#parts[2 * first] + (Math.imul(hash, this.#parts[2 * first + 1]) >>> 16);
    while (edges[2 * slot] !== 0 && (edges[2 * slot] !== node || edges[2 * slot + 1] !== code)) {
      if (2 * ++slot === edges.length) slot = 0;
    }
    return slot;
  }

  /** Where the line for a first character starts and ends, with its newline, by bisection. UTF-8 sorts as its characters do. */
  #lineOf(code: number): [start: number, end: number] {
    const file = this.#file;
    const wanted = Buffer.from(String.fromCharCode(code));
    for (let low = 0, high = file.length - 1; low < high; ) {
      const start = file.lastIndexOf(NEWLINE, (low + high) >> 1) + 1;
      let order = 0;
      for (let at = 0; order === 0 && at < wanted.length; at++) order = file[start + at] - wanted[at];
      if (order === 0) return [start, file.indexOf(NEWLINE, start) + 1];
      if (order < 0) low = file.indexOf(NEWLINE, start) + 1;
      else high = start - 1;
    }
    return [0, 0];
  }

  #load(first: number): void {
    const [start, end] = this.#lineOf(first);
    this.#parts[2 * first] = start / BYTES_A_SLOT;
    this.#parts[2 * first + 1] = 1 + (end - start) / BYTES_A_SLOT;
    const edges = this.#edges;
    const line = this.#file.toString("utf8", start, end);
    for (let at = 1; at < line.length; at += 2) {
      let node = first;
      for (let code = line.charCodeAt(at); code !== COLON; code = line.charCodeAt(++at)) {
        const slot = this.#slotOf(first, node, code);
        edges[2 * slot] = node;
        edges[2 * slot + 1] = code;
        node = FIRST_INNER_NODE + slot;
      }
      let code = line.charCodeAt(++at);
      for (; code > SPACE && code !== COLON; code = line.charCodeAt(++at)) {
        this.#costs[node] = 10 * this.#costs[node] + code - ZERO;
      }
      if (code === COLON) {
        const spelling = at + 1;
        while (line.charCodeAt(at) > SPACE) at++;
        this.#words.set(node, line.slice(spelling, at));
      }
    }
  }
}

const opened: { english?: WordList; chinese?: WordList } = {};

export function wordList(name: keyof typeof opened): WordList {
  opened[name] ??= new WordList(name);
  return opened[name];
}
