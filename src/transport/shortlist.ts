/**
 * The quick index behind `candidates`. A near story nearly always shares much of its mass with the query,
 * rare words above all, and the rest of it is made of words that are not far from anything.
 */
import { LIMITS } from "../base/limits.js";
import { firstAtLeast, sum } from "../compute/arrays.js";
import { Heap, padToLanes } from "../compute/heap.js";
import type { Bag, Bags } from "./bags.js";
import type { TransportKernel } from "./kernel.js";
import type { Scope } from "./scope.js";

/** For a word in more than this share of the stories, a byte for every story is quicker than a list. */
const DENSE_SHARE = 1 / 24;
/** The score of a whole text in common. A score is a byte, and the rest of it is for rarity and head starts. */
const WHOLE_TEXT = 200;
/** A word counts this much more for each factor of e by which it is rarer than the dense ones, up to a limit. */
const [RARITY_BONUS, MOST_BONUS] = [0.2, 0.8];
/** A story of average remoteness starts 25 ahead of one that is 30% more remote. */
const [HEAD_START, NO_HEAD_START] = [85, 1.3];

function toByte(value: number): number {
  return Math.max(1, Math.min(255, (value + 0.5) | 0));
}

/** An inverted index from each word to its share of each story. */
export class Shortlist {
  readonly #bags: Bags;
  readonly #heap = new Heap();
  readonly #kernel: TransportKernel = this.#heap.kernel("transport");
  /** `WHOLE_TEXT`, or more where texts are so long that a word's share would round to nothing. */
  readonly #scale: number;
  readonly #dense: (Uint8Array | undefined)[];
  /** Any other word `w` has the postings from `#starts[w]` up to `#starts[w + 1]`. */
  readonly #starts: Int32Array;
  readonly #postings: Int32Array;
  readonly #headStarts: Uint8Array;
  readonly #scores: Uint8Array;
  readonly #listed: Int32Array;
  readonly #denseAddresses: Uint32Array = this.#heap.allocate(Uint32Array, LIMITS.transportWords);
  readonly #denseShares: Uint8Array = this.#heap.allocate(Uint8Array, LIMITS.transportWords);
  readonly #tallies: Int32Array = this.#heap.allocate(Int32Array, 256);

  /** `remoteness` is how far each word lies from the corpus's words; 1 is average. */
  constructor(bags: Bags, remoteness: Float32Array) {
    const [heap, { storyCount, words, rowOfWord }] = [this.#heap, bags];
    this.#bags = bags;
    this.#scale = Math.max(WHOLE_TEXT, (2 * words.length) / storyCount);
    this.#headStarts = heap.allocate(Uint8Array, padToLanes(storyCount, 64));
    this.#scores = heap.allocate(Uint8Array, this.#headStarts.length);
    this.#listed = heap.allocate(Int32Array, storyCount);
    const frequencies = new Int32Array(rowOfWord.length);
    for (let entry = 0; entry < words.length; entry++) frequencies[words[entry]]++;
    this.#dense = Array.from(frequencies, (frequency) =>
      frequency > DENSE_SHARE * storyCount ? heap.allocate(Uint8Array, storyCount) : undefined,
    );
    this.#starts = new Int32Array(rowOfWord.length + 1);
    for (const [word, frequency] of frequencies.entries()) {
      this.#starts[word + 1] = this.#starts[word] + (this.#dense[word] ? 0 : frequency);
    }
    this.#postings = heap.allocate(Int32Array, this.#starts[rowOfWord.length]);
    this.#invert(remoteness);
  }

  /**
   * The `size` best-scoring stories of the scope, in their stored order.
   * Undefined if the query's words occur under `needed` times, which is too little to go by.
   */
  pick(query: Bag, size: number, needed: number, { below, among, skip }: Scope): Int32Array | undefined {
    const [scores, listed, tallies] = [this.#scores, this.#listed, this.#tallies.fill(0)];
    const end = Math.min(below ?? scores.length, this.#bags.storyCount);
    if (this.#score(query, end) < needed) return undefined;
    scores.fill(0, end, padToLanes(end, 64));
    if (skip !== undefined) scores[skip] = 0;
    if (among) for (let story = 0; story < end; story++) if (among[story] === 0) scores[story] = 0;
    const length = this.#kernel.listBest(listed.byteOffset, scores.byteOffset, end, size, tallies.byteOffset);
    return listed.subarray(0, length);
  }

  /** Scores the stories before `end`. Returns about how often the query's words occur. */
  #score({ rows, amounts }: Bag, end: number): number {
    const [kernel, scores, { wordOfRow, storyCount }] = [this.#kernel, this.#scores.byteOffset, this.#bags];
    const unit = this.#scale / sum(amounts);
    const rare: [word: number, share: number][] = [];
    let denseCount = 0;
    for (const [column, row] of rows.entries()) {
      const word = wordOfRow[row];
      if (word < 0) continue;
      const [dense, share] = [this.#dense[word], toByte(amounts[column] * unit)];
      if (dense) {
        this.#denseAddresses[denseCount] = dense.byteOffset;
        this.#denseShares[denseCount++] = share;
      } else rare.push([word, share]);
    }
    const [addresses, shares] = [this.#denseAddresses.byteOffset, this.#denseShares.byteOffset];
    kernel.scoreDenseWords(scores, this.#headStarts.byteOffset, end, addresses, shares, denseCount);

    let occurrences = denseCount * DENSE_SHARE * storyCount;
    for (const [word, share] of rare) {
      const start = this.#starts[word];
      const length = this.#starts[word + 1] - start;
      const bonus = Math.min(MOST_BONUS, RARITY_BONUS * Math.log((DENSE_SHARE * storyCount) / length));
      kernel.addSparseWord(
        scores,
        this.#postings.byteOffset + 4 * start,
        firstAtLeast(this.#postings, end << 8, start, start + length) - start,
        share,
        256 * (1 + bonus),
      );
      occurrences += length;
    }
    return occurrences;
  }

  #invert(remoteness: Float32Array): void {
    const { starts, words, amounts, totals, storyCount } = this.#bags;
    const [ends, denseShares, postings] = [this.#starts.slice(), this.#dense, this.#postings];
    for (let story = 0; story < storyCount; story++) {
      if (totals[story] === 0) continue;
      const unit = this.#scale / totals[story];
      let remote = 0;
      for (let entry = starts[story]; entry < starts[story + 1]; entry++) {
        const word = words[entry];
        const dense = denseShares[word];
        if (dense) dense[story] = toByte(amounts[entry] * unit);
        else postings[ends[word]++] = (story << 8) | toByte(amounts[entry] * unit);
        remote += amounts[entry] * remoteness[word];
      }
      this.#headStarts[story] = toByte(HEAD_START * (NO_HEAD_START - remote / totals[story]));
    }
  }
}
