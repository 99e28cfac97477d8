// A word list's file as a trie. A line holds the entries that share a first character, and joins the trie
// only once a text needs it, so opening a list takes almost no time. src/text/word-list.ts has the format.

import { Run, unplaced } from "../shared/run";

const NEWLINE: u8 = 0x0a;
const SPACE: u8 = 0x20;
const ZERO: u8 = 0x30;
const COLON: u8 = 0x3a;
/** Nodes below this stand for a first character, whose code they are. */
const FIRST_INNER_NODE: i32 = 0x10000;
/** With a slot for this many of its bytes, no line fills its part of the table. */
const BYTES_A_SLOT: i32 = 3;
/** A node's facts: the cost of the word that ends there or 0, whether longer words go on, and where its spelling is or 0. */
const COST: i32 = 0xff;
const GOES_ON: i32 = 0x100;
const SPELLING_SHIFT: i32 = 9;

let file: Run<u8> = unplaced<u8>();
let fileLength: i32;
/** For each first character whose line is loaded, the first node and the size of its part of `nodes`. */
let parts: Run<i32> = unplaced<i32>();
/**
 * Each node's key and facts, side by side, since cache misses are most of a lookup's cost.
 * A line's inner nodes hash, by parent and character, to the part that matches its part of the file.
 */
let nodes: Run<i32> = unplaced<i32>();

export function nodeCount(length: i32): i32 {
  return FIRST_INNER_NODE + length / BYTES_A_SLOT + 1;
}

export function attachTrie(ownFile: Run<u8>, length: i32, ownParts: Run<i32>, ownNodes: Run<i32>): void {
  file = ownFile;
  fileLength = length;
  parts = ownParts;
  nodes = ownNodes;
}

/** The lists have only ASCII and characters of three bytes. */
function widthAt(at: i32): i32 {
  return file[at] < 0x80 ? 1 : 3;
}

function codeAt(at: i32): i32 {
  const lead = file[at] as i32;
  if (lead < 0x80) return lead;
  return ((lead & 0xf) << 12) | (((file[at + 1] as i32) & 0x3f) << 6) | ((file[at + 2] as i32) & 0x3f);
}

/** A line's part has under 2¹⁵ slots, so 15 bits tell its inner nodes apart. */
function keyOf(first: i32, parent: i32, code: i32): i32 {
  return parent === first ? code : ((parent | 0x8000) << 16) | code;
}

function homeOf(first: i32, key: i32): i32 {
  return parts[2 * first] + ((((key * 0x9e3779b1) >>> 16) * parts[2 * first + 1]) >>> 16);
}

/** Reads where a word's second character would be. Such reads overlap, where those of a search wait for each other. */
export function warm(first: i32, second: i32): i32 {
  return nodes[2 * first + 1] ^ nodes[2 * homeOf(first, second)];
}

/** The node with that key among the words that start with `first`, or else the empty slot where it belongs. */
function slotOf(first: i32, key: i32): i32 {
  const start = parts[2 * first];
  const size = parts[2 * first + 1];
  let slot = homeOf(first, key);
  while (nodes[2 * slot] !== 0 && nodes[2 * slot] !== key) if (++slot === start + size) slot = start;
  return slot;
}

function endOfLine(start: i32): i32 {
  const newlines = i8x16.splat(NEWLINE);
  let at = start;
  while (!v128.any_true(i8x16.eq(file.lanes(at), newlines))) at += 16;
  return at + ctz(i8x16.bitmask(i8x16.eq(file.lanes(at), newlines))) + 1;
}

/** Where the line for a first character starts, or the file's end if it has none. */
function startOfLine(first: i32): i32 {
  let low = 0;
  for (let high = fileLength; low < high; ) {
    const middle = (low + high) >> 1;
    const next = middle === 0 ? 0 : endOfLine(middle - 1);
    if (next < fileLength && codeAt(next) < first) low = next + 1;
    else high = middle;
  }
  const start = low === 0 ? 0 : endOfLine(low - 1);
  return start < fileLength && codeAt(start) === first ? start : fileLength;
}

function loadLine(first: i32): void {
  const start = startOfLine(first);
  const end = start < fileLength ? endOfLine(start) : start;
  parts[2 * first] = FIRST_INNER_NODE + start / BYTES_A_SLOT;
  parts[2 * first + 1] = (end - start) / BYTES_A_SLOT;
  for (let at = start; at < end; at++) {
    let node = first;
    for (at += widthAt(at); file[at] !== COLON; at += widthAt(at)) {
      const key = keyOf(first, node, codeAt(at));
      nodes[2 * node + 1] |= GOES_ON;
      node = slotOf(first, key);
      nodes[2 * node] = key;
    }
    let cost = 0;
    for (at++; file[at] > SPACE && file[at] !== COLON; at++) cost = 10 * cost + file[at] - ZERO;
    nodes[2 * node + 1] |= file[at] === COLON ? cost | ((at + 1) << SPELLING_SHIFT) : cost;
    while (file[at] > SPACE) at++;
  }
}

/** The node of a word's first character. */
export function rootOf(first: i32): i32 {
  if (parts[2 * first] === 0) loadLine(first);
  return first;
}

/** 0 if no word goes on so. */
export function childOf(first: i32, parent: i32, code: i32): i32 {
  if ((nodes[2 * parent + 1] & GOES_ON) === 0) return 0;
  const node = inline.always(slotOf(first, keyOf(first, parent, code)));
  return nodes[2 * node] === 0 ? 0 : node;
}

/** 0 if no word ends at the node. */
export function costAt(node: i32): i32 {
  return nodes[2 * node + 1] & COST;
}

/** Where the file spells the node's word, or 0 if it is spelled as its key. */
export function spellingAt(node: i32): i32 {
  return nodes[2 * node + 1] >>> SPELLING_SHIFT;
}
