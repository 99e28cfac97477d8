/** Counts of words and word pairs, and a mean vector from each table. Each block has unit length. */

import { firstAtLeast, range, sum } from "../../compute/arrays.js";
import { padToLanes } from "../../compute/heap.js";
import { isStopWord } from "../../text/stop-words.js";
import { idsOf, indexWords, type TokenTable, textCount, tokensOf } from "../../text/token-table.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import { contentWords, knownIds } from "../content-words.js";
import { maskList } from "../masking.js";
import { type SparseVector, scaleToUnitLength, stackRows, tally } from "../sparse.js";
import type { Examples } from "./solver.js";

export interface Ngrams {
  words: string[];
  /** Each pair as `first * words.length + second`. Their columns follow the words'. */
  pairs: Float64Array;
}

export interface SvmFeatures {
  counts: SparseVector;
  means: Float32Array;
}

/** The n-grams of up to `longest` words. A pair seen only once would add size and nothing else. */
export function ngramsOf(tokens: TokenTable, longest: number): Ngrams {
  if (longest === 0) return { words: [], pairs: new Float64Array() };
  const table = contentWords(tokens);
  const seen = new Float64Array(table.ids.length);
  let length = 0;
  for (let text = 0; longest > 1 && text < textCount(table); text++) {
    const ids = idsOf(table, text);
    for (let at = 1; at < ids.length; at++) seen[length++] = ids[at - 1] * table.vocabulary.length + ids[at];
  }
  const sorted = seen.subarray(0, length).sort();
  const pairs = sorted.filter((pair, at) => pair === sorted[at + 1] && pair !== sorted[at - 1]);
  return { words: table.vocabulary, pairs };
}

/** `columns` has the column that each had before. */
export function maskNgrams(plain: Ngrams): { ngrams: Ngrams; columns: number[] } {
  const { words, order } = maskList(plain.words);
  const { length } = words;
  const places = new Int32Array(length);
  for (const [place, word] of order.entries()) places[word] = place;
  const pairs = plain.pairs.map((pair) => places[Math.floor(pair / length)] * length + places[pair % length]);
  const pairOrder = range(pairs.length).sort((a, b) => pairs[a] - pairs[b]);
  return {
    ngrams: { words, pairs: pairs.sort() },
    columns: order.concat(pairOrder.map((pair) => length + pair)),
  };
}

function positionIn(sorted: Float64Array, value: number): number {
  const place = firstAtLeast(sorted, value);
  return sorted[place] === value ? place : -1;
}

export class FeatureReader {
  readonly #ngrams: Ngrams;
  readonly #wordIndex: Map<string, number>;
  readonly #tables: (WordVectors & { index: Map<string, number> })[];
  readonly #denseWidth: number;

  constructor(ngrams: Ngrams, tables: readonly WordVectors[]) {
    this.#ngrams = ngrams;
    this.#wordIndex = indexWords(ngrams.words);
    this.#tables = tables.map((table) => ({ ...table, index: indexWords(table.words) }));
    this.#denseWidth = padToLanes(sum(tables.map(({ dimensions }) => dimensions)));
  }

  read(tokens: readonly string[]): SvmFeatures {
    const content = tokens.filter((token) => !isStopWord(token));
    return { counts: this.#count(content), means: this.#average(content) };
  }

  readAll(tokens: TokenTable): Examples {
    const denseWidth = this.#denseWidth;
    const dense = new Float32Array(textCount(tokens) * denseWidth);
    const width = this.#ngrams.words.length + this.#ngrams.pairs.length;
    const sparse = stackRows(textCount(tokens), width, 2 * tokens.ids.length, (row) => {
      const { counts, means } = this.read(tokensOf(tokens, row));
      dense.set(means, row * denseWidth);
      return counts;
    });
    return { sparse, dense, denseWidth };
  }

  #count(tokens: readonly string[]): SparseVector {
    const { words, pairs } = this.#ngrams;
    const columns: number[] = [];
    let previous: number | undefined;
    for (const token of tokens) {
      const id = this.#wordIndex.get(token);
      if (id !== undefined) {
        columns.push(id);
        const pair = previous === undefined ? -1 : positionIn(pairs, previous * words.length + id);
        if (pair >= 0) columns.push(words.length + pair);
      }
      previous = id;
    }
    const counts = tally(columns);
    scaleToUnitLength(counts.values);
    return counts;
  }

  #average(tokens: readonly string[]): Float32Array {
    const means = new Float32Array(this.#denseWidth);
    let start = 0;
    for (const { index, dimensions, values } of this.#tables) {
      const block = means.subarray(start, start + dimensions);
      for (const id of knownIds(index, tokens)) {
        for (let axis = 0; axis < dimensions; axis++) block[axis] += values[id * dimensions + axis];
      }
      scaleToUnitLength(block);
      start += dimensions;
    }
    return means;
  }
}
