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
/** With a slot for this many of its bytes, no line fills its part of the table. */
const BYTES_A_SLOT = 3;
/** A node's facts: the cost of the word that ends there or 0, whether longer words go on, and its place in `#words`. */
const [COST, GOES_ON, WORD_SHIFT] = [0xff, 0x100, 9];

/** A line's part has under 2¹⁵ slots, so 15 bits tell its inner nodes apart. */
function keyOf(first: number, parent: number, code: number): number {
  return parent === first ? code : ((parent | 0x8000) << 16) | code;
}

/**
 * Words with their costs, about −10 ln p, from `models/words/NAME.txt`. An entry is `key:cost`, or
 * `key:cost:spelling` where folding has changed the word. A line holds the entries that share a first
 * character, and joins the trie only once a text needs it, so opening a list takes almost no time.
 */
export class WordList {
  readonly #file: Buffer;
  /** For each first character whose line is loaded, the first node and the size of its part of `#nodes`. */
  readonly #parts = new Int32Array(2 * FIRST_INNER_NODE);
  /**
   * Each node's key and facts, side by side, since cache misses are most of a lookup's cost.
   * A line's inner nodes hash, by parent and character, to the part that matches its part of the file.
   */
  readonly #nodes: Int32Array;
  /** Words are made once, and only if used. */
  readonly #words: string[] = [""];

  constructor(name: string) {
    this.#file = readFileSync(packagePath("models", "words", `${name}.txt`));
    this.#nodes = new Int32Array(2 * (FIRST_INNER_NODE + Math.ceil(this.#file.length / BYTES_A_SLOT)));
  }

  /** The word's cost, or infinity if it is not listed. */
  costOf(word: string): number {
    const first = this.#first(word.charCodeAt(0));
    let node = first;
    for (let at = 1; node !== 0 && at < word.length; at++)
      node = this.#child(first, node, word.charCodeAt(at));
    return this.#nodes[2 * node + 1] & COST || Number.POSITIVE_INFINITY;
  }

  /**
   * The likeliest way to read unspaced characters, given by their codes, as a run of words.
   * A character that starts no word stands alone, at `strayCost`.
   */
  segment(codes: readonly number[], strayCost: number): Segmentation {
    const nodes = this.#nodes;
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
        const cost = nodes[2 * node + 1] & COST;
        if (cost === 0 || cost + rest[3 * end] > best) continue;
        best = cost + rest[3 * end];
        rest[3 * start + 1] = node;
        rest[3 * start + 2] = end;
      }
      rest[3 * start] = best;
    }
    const words: string[] = [];
    for (let at = 0; at < codes.length; at = rest[3 * at + 2]) {
      const node = rest[3 * at + 1];
      if (nodes[2 * node + 1] >> WORD_SHIFT === 0)
        this.#name(node, String.fromCharCode(...codes.slice(at, rest[3 * at + 2])));
      words.push(this.#words[nodes[2 * node + 1] >> WORD_SHIFT]);
    }
    return { words, cost: rest[0] };
  }

  #name(node: number, word: string): void {
    this.#nodes[2 * node + 1] |= (this.#words.push(word) - 1) << WORD_SHIFT;
  }

  #first(code: number): number {
    if (this.#parts[2 * code] === 0) this.#load(code);
    return code;
  }

  #child(first: number, parent: number, code: number): number {
    if ((this.#nodes[2 * parent + 1] & GOES_ON) === 0) return 0;
    const node = this.#slotOf(first, keyOf(first, parent, code));
    return this.#nodes[2 * node] === 0 ? 0 : node;
  }

  /** The node with that key among the words that start with `first`, or else the empty slot where it belongs. */
  #slotOf(first: number, key: number): number {
    const nodes = this.#nodes;
    const start = this.#parts[2 * first];
    const size = this.#parts[2 * first + 1];
    let slot = start + (Math.imul(Math.imul(key, 0x9e3779b1) >>> 16, size) >>> 16);
    while (nodes[2 * slot] !== 0 && nodes[2 * slot] !== key) if (++slot === start + size) slot = start;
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
    this.#parts[2 * first] = FIRST_INNER_NODE + start / BYTES_A_SLOT;
    this.#parts[2 * first + 1] = (end - start) / BYTES_A_SLOT;
    const nodes = this.#nodes;
    const line = this.#file.toString("utf8", start, end);
    for (let at = 1; at < line.length; at += 2) {
      let node = first;
      for (let code = line.charCodeAt(at); code !== COLON; code = line.charCodeAt(++at)) {
        const key = keyOf(first, node, code);
        nodes[2 * node + 1] |= GOES_ON;
        node = this.#slotOf(first, key);
        nodes[2 * node] = key;
      }
      let cost = 0;
      let code = line.charCodeAt(++at);
      for (; code > SPACE && code !== COLON; code = line.charCodeAt(++at)) cost = 10 * cost + code - ZERO;
      nodes[2 * node + 1] |= cost;
      if (code === COLON) {
        const spelling = at + 1;
        while (line.charCodeAt(at) > SPACE) at++;
        this.#name(node, line.slice(spelling, at));
      }
    }
  }
}

const opened: { english?: WordList; chinese?: WordList } = {};

export function wordList(name: keyof typeof opened): WordList {
  opened[name] ??= new WordList(name);
  return opened[name];
}
