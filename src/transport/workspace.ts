import { LIMITS } from "../base/limits.js";
import { sum } from "../compute/arrays.js";
import { Heap } from "../compute/heap.js";
import type { Bag, Bags } from "./bags.js";
import { ColumnCache } from "./columns.js";
import type { TransportKernel } from "./kernel.js";
import { uploadStories } from "./kernel-stories.js";
import { KernelVectors } from "./kernel-vectors.js";
import { listScope, type Scope } from "./scope.js";
import { typicalStory } from "./typical.js";

/** Part of a transport plan: `mass` of the query's word `from` goes to the story's word `to`. */
export interface Flow {
  from: string;
  to: string;
  mass: number;
  distance: number;
}

/** Costs stay under 2⁴⁰, so that sums of them along any path of the solver's tree are exact. */
const COST_BITS = 39;
/** Costs have seven digits. Dropping what is far below that lets equal distances tie, however they were summed. */
const DISTANCE_DIGITS = 11;
/** Stories to scan in one call. The runtime optimises a kernel only between calls. */
const BATCH = 1024;
const FEW_STORIES = 100;
/** Below this share of the stories' words, measuring just those beats whole columns, though most are cached. */
const FEW_WORDS = 0.25;

/** The stories in a kernel's memory, and one query at a time to measure them against. */
export class Workspace {
  readonly #bags: Bags;
  readonly #heap = new Heap();
  readonly #kernel: TransportKernel = this.#heap.kernel("transport");
  readonly #vectors: KernelVectors;
  readonly #columns: ColumnCache;
  readonly #queryWords: Int32Array = this.#heap.allocate(Int32Array, LIMITS.transportWords);
  /** The kernel reads one entry before these, and pads them to whole registers. */
  readonly #queryShares: Float64Array = this.#heap
    .allocate(Float64Array, LIMITS.transportWords + 18)
    .subarray(2);
  readonly #columnOfWord: Int16Array;
  readonly #moves: Float64Array = this.#heap.allocate(Float64Array, 8 * LIMITS.transportWords);
  readonly #listed: Int32Array;
  readonly #bounds: Float64Array;
  /** The heap ends with the kernel's scratch space, which grows to fit the largest query yet. */
  readonly #scratchStart: number;
  #scratchEnd: number;
  #query: Bag = { rows: [], amounts: [] };

  constructor(bags: Bags) {
    const [heap, kernel, wordCount] = [this.#heap, this.#kernel, bags.rowOfWord.length];
    this.#bags = bags;
    const typical = typicalStory(bags);
    uploadStories(heap, kernel, bags, typical);
    this.#vectors = new KernelVectors(heap, kernel, bags, typical);
    this.#columns = new ColumnCache(heap, kernel, bags);
    this.#columnOfWord = heap.allocate(Int16Array, wordCount + LIMITS.transportWords).fill(-1);
    kernel.attachQuery(
      this.#queryWords.byteOffset,
      this.#queryShares.byteOffset,
      this.#columnOfWord.byteOffset,
    );
    kernel.attachNeeded(
      heap.allocate(Int32Array, wordCount + 1).byteOffset,
      heap.allocate(Uint8Array, wordCount + 1).byteOffset,
    );
    this.#listed = heap.allocate(Int32Array, bags.storyCount + 1);
    this.#bounds = heap.allocate(Float64Array, bags.storyCount);
    this.#scratchStart = heap.allocate(Uint8Array, 0).byteOffset;
    this.#scratchEnd = this.#scratchStart;
  }

  get querySize(): number {
    return this.#query.rows.length;
  }

  /** How far each word lies from the corpus's words; 1 is average. */
  remoteness(): Float32Array {
    return this.#vectors.remoteness();
  }

  /** Makes a bag of 1 to `LIMITS.transportWords` words the query. */
  setQuery(query: Bag): void {
    const { wordOfRow, rowOfWord } = this.#bags;
    for (const word of this.#queryWords.subarray(0, this.#query.rows.length)) this.#columnOfWord[word] = -1;
    this.#query = query;
    const inverseTotal = 1 / sum(query.amounts);
    let { radius } = this.#vectors;
    for (const [column, row] of query.rows.entries()) {
      const word = wordOfRow[row] < 0 ? rowOfWord.length + column : wordOfRow[row];
      if (wordOfRow[row] < 0) radius = Math.max(radius, this.#vectors.set(word, row));
      this.#queryWords[column] = word;
      this.#queryShares[column] = query.amounts[column] * inverseTotal;
      this.#columnOfWord[word] = column;
    }
    const costScale = 2 ** (COST_BITS - Math.ceil(Math.log2(radius)));
    const end = this.#kernel.layOut(this.#scratchStart, query.rows.length, costScale);
    if (end > this.#scratchEnd) {
      this.#heap.allocate(Uint8Array, end - this.#scratchEnd);
      this.#scratchEnd = end;
    }
  }

  /** Readies some stories, or all in a scope, for measuring against the query. Returns their list for `scan`. */
  open(stories: Int32Array | Scope): Int32Array {
    const [kernel, listed, typical] = [this.#kernel, this.#listed, this.#bags.storyCount];
    if (!(stories instanceof Int32Array)) {
      kernel.needAllWords();
      this.#columns.fillTable(this.#query.rows, this.#queryWords);
      kernel.calibrate(typical);
      return listScope(listed.subarray(0, typical), stories);
    }
    listed.set(stories);
    kernel.fetchStories(listed.byteOffset, stories.length);
    // The typical story has more words than a handful of real ones, any of which will do for it.
    listed[stories.length] = stories.length > FEW_STORIES ? typical : stories[0];
    const needed = kernel.needWordsOf(listed.byteOffset, stories.length + 1);
    if (needed < FEW_WORDS * this.#bags.rowOfWord.length) kernel.measureRows();
    else this.#columns.fillTable(this.#query.rows, this.#queryWords);
    kernel.calibrate(listed[stories.length]);
    return listed.subarray(0, stories.length);
  }

  /** A quick lower bound for each story of the list that was opened last; NaN for one with no words. */
  scan(stories: Int32Array): Float64Array {
    for (let done = 0; done < stories.length; done += BATCH) {
      const count = Math.min(BATCH, stories.length - done);
      this.#kernel.scan(this.#bounds.byteOffset + 8 * done, stories.byteOffset + 4 * done, count);
    }
    return this.#bounds.subarray(0, stories.length);
  }

  /** A close lower bound, or any bound above `limit`. */
  tighten(story: number, limit: number): number {
    return this.#kernel.tighten(story, limit);
  }

  solve(story: number): number {
    return Number(this.#kernel.solve(story).toPrecision(DISTANCE_DIGITS));
  }

  /** The moves of the story that was solved last, those of the words that it shares with the query included. */
  movesTo(story: number): Flow[] {
    const { rowOfWord, vectors, starts, words, amounts, totals } = this.#bags;
    const moves: Flow[] = [];
    const add = (column: number, word: number, mass: number, distance: number): void => {
      const [from, to] = [vectors.words[this.#query.rows[column]], vectors.words[rowOfWord[word]]];
      if (mass > 0) moves.push({ from, to, mass, distance });
    };
    for (let entry = starts[story]; entry < starts[story + 1]; entry++) {
      const column = this.#columnOfWord[words[entry]];
      if (column >= 0)
        add(column, words[entry], Math.min(this.#queryShares[column], amounts[entry] / totals[story]), 0);
    }
    const solved = this.#moves.subarray(0, 4 * this.#kernel.writeMoves(this.#moves.byteOffset));
    for (let at = 0; at < solved.length; at += 4) {
      add(this.#columnOfWord[solved[at]], solved[at + 1], solved[at + 2], solved[at + 3]);
    }
    return moves;
  }
}
