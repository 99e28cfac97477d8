/**
 * Lays tokens out as a grid of row blocks × word blocks. Cells on one diagonal share no row and no word,
 * so they can be swept at once: Yan, Xu and Qi, "Parallel inference for latent Dirichlet allocation
 * on graphics processing units" (2009). The grid depends on the corpus alone, never on the threads.
 */
import { range, rowOf } from "../../compute/arrays.js";
import type { Heap } from "../../compute/heap.js";
import type { Random } from "../../compute/random.js";
import type { TokenTable } from "../../text/token-table.js";
import { SCRATCH } from "./kernel.js";
import type { Job } from "./workers.js";

/** Tokens of one kind, such as words or votes. Text `r` of the table belongs to row `r`. */
export interface Stream {
  tokens: TokenTable;
  /** What a token of each word counts for. @default 1 */
  weights?: Float32Array;
  /** Only this many of the first topics are open to the stream. @default all */
  topics?: number;
  /** Each token's own row, where that is not its text. */
  tokenRows?: Uint8Array;
}

/** What the streams of one sampler have in common. */
export interface Grid {
  heap: Heap;
  random: Random;
  blocks: number;
  topics: number;
  /** `topics`, padded to whole registers. */
  width: number;
  rowCounts: Float32Array;
  /** One row for all, or one for each. A factor of 0 closes a topic to the row. */
  factors: Float32Array;
  /** One for each block of rows. */
  scratches: Float32Array[];
}

/** Deals words out to the blocks, commonest first, and numbers them so that a block's words lie together. */
function placeWords({ vocabulary, ids }: TokenTable, blocks: number, perBlock: number): Int32Array {
  const counts = new Int32Array(vocabulary.length);
  for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
  const places = new Int32Array(vocabulary.length);
  const ranked = range(vocabulary.length).sort((a, b) => counts[b] - counts[a]);
  for (const [rank, word] of ranked.entries()) {
    const deal = Math.floor(rank / blocks);
    places[word] = (deal % 2 ? blocks - 1 - (rank % blocks) : rank % blocks) * perBlock + deal;
  }
  return places;
}

/** A stream's tokens, each in a random open topic to begin with, and its counts. */
export class Cells {
  /** Each topic's count over all words. */
  readonly totals: Float64Array;
  /** For each cell, each token's word (by its place) and topic. */
  readonly tokens: Uint32Array[];
  /** Each word's row of the counts. */
  readonly places: Int32Array;
  readonly #grid: Grid;
  readonly #openTopics: number;
  readonly #wordCounts: Float32Array;
  readonly #addresses: number[];

  constructor(grid: Grid, { tokens: table, weights, topics = grid.topics, tokenRows }: Stream) {
    const { heap, random, blocks, width, rowCounts, factors } = grid;
    const { ids, starts } = table;
    const perBlock = Math.ceil(table.vocabulary.length / blocks);
    const places = placeWords(table, blocks, perBlock);
    const wordBlocks = places.map((place) => place / perBlock);
    const rowBlockOf = (row: number): number => Math.floor((starts[row] * blocks) / (ids.length + 1));
    const wordCounts = heap.allocate(Float32Array, perBlock * blocks * width);
    const wordWeights = heap.allocate(Float32Array, perBlock * blocks);
    for (const [word, place] of places.entries()) wordWeights[place] = weights?.[word] ?? 1;

    const sizes = new Int32Array(blocks * blocks);
    for (let row = 0; row + 1 < starts.length; row++) {
      const first = rowBlockOf(row) * blocks;
      for (let at = starts[row]; at < starts[row + 1]; at++) sizes[first + wordBlocks[ids[at]]]++;
    }
    const tokens = Array.from(sizes, (size) => heap.allocate(Uint32Array, 2 * size));
    const runs: number[][] = tokens.map(() => []);
    const totals = new Float64Array(grid.topics);
    const factorWidth = factors.length > width ? width : 0;
    const everyTopic = range(topics);
    sizes.fill(0);
    for (let row = 0; row + 1 < starts.length; row++) {
      const open = everyTopic.filter((topic) => factors[row * factorWidth + topic] > 0);
      const first = rowBlockOf(row) * blocks;
      const before = sizes.slice(first, first + blocks);
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const place = places[ids[at]];
        const cell = first + wordBlocks[ids[at]];
        const topic = open[random.below(open.length)];
        tokens[cell][2 * sizes[cell]] = place;
        tokens[cell][2 * sizes[cell]++ + 1] = topic;
        wordCounts[place * width + topic] += wordWeights[place];
        totals[topic] += wordWeights[place];
        rowCounts[(tokenRows ? tokenRows[at] : row) * width + topic] += wordWeights[place];
      }
      for (let block = 0; block < blocks; block++) {
        const length = sizes[first + block] - before[block];
        if (length > 0) runs[first + block].push(row, length, open[0] >> 2, (open[open.length - 1] >> 2) + 1);
      }
    }

    this.#addresses = runs.map((cellRuns, cell) => {
      // In the order of the kernel's `Cell`.
      const fields = [
        ...[heap.copy(Uint32Array, cellRuns).byteOffset, cellRuns.length / 4, tokens[cell].byteOffset],
        ...[wordWeights.byteOffset, wordCounts.byteOffset, rowCounts.byteOffset, 4 * width],
        ...[factors.byteOffset, 4 * factorWidth, grid.scratches[Math.floor(cell / blocks)].byteOffset],
      ];
      return heap.copy(Uint32Array, fields).byteOffset;
    });
    this.totals = totals;
    this.tokens = tokens;
    this.places = places;
    this.#grid = grid;
    this.#openTopics = topics;
    this.#wordCounts = wordCounts;
  }

  /** A word's count in each topic, as a view. */
  countsOf(word: number): Float32Array {
    return rowOf(this.#wordCounts, this.places[word], this.#grid.width);
  }

  /**
   * Has `sweep` redraw the cells of one diagonal.
   * Only the topics' totals are common to them: each cell tracks its own changes, which are then added up.
   */
  sweepDiagonal(diagonal: number, beta: number, sweep: (jobs: Job[]) => void): void {
    const { blocks, width, scratches, random } = this.#grid;
    const placeOf = (topic: number): number => (topic & ~3) * SCRATCH.perTopic + (topic & 3);
    const smoothing = beta * this.places.length;
    const jobs: Job[] = [];
    for (const [block, scratch] of scratches.entries()) {
      for (let topic = 0; topic < width; topic++) {
        scratch[placeOf(topic) + SCRATCH.base] =
          topic < this.#openTopics ? this.totals[topic] + smoothing : Infinity;
        scratch[placeOf(topic) + SCRATCH.change] = 0;
      }
      const wordBlock = (block + diagonal) % blocks;
      jobs[wordBlock] = { cell: this.#addresses[block * blocks + wordBlock], seed: random.uint32() };
    }
    sweep(jobs);
    for (let topic = 0; topic < this.#openTopics; topic++) {
      for (const scratch of scratches) this.totals[topic] += scratch[placeOf(topic) + SCRATCH.change];
      this.totals[topic] = Math.max(0, this.totals[topic]);
    }
  }
}
