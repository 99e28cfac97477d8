/**
 * The collapsed Gibbs sampler behind every topic model: Griffiths and Steyvers, "Finding scientific topics" (2004).
 * The models differ in their rows, their streams of tokens and their factors.
 */
import { setImmediate } from "node:timers/promises";
import { range, rowOf, sum } from "../../compute/arrays.js";
import { Heap, padToLanes } from "../../compute/heap.js";
import { Random } from "../../compute/random.js";
import { textCount } from "../../text/token-table.js";
import type { FitContext } from "../contract.js";
import { Cells, type Grid, type Stream } from "./cells.js";
import { type GibbsKernel, SCRATCH } from "./kernel.js";
import type { TopicSettings } from "./settings.js";
import { type Job, Workers } from "./workers.js";

export type SamplerContext = Pick<FitContext<TopicSettings>, "settings" | "seed" | "runner" | "reporter">;

export interface SamplerSpec {
  /** The words first. All streams share their rows' topic counts. */
  streams: Stream[];
  /** The topics that a row may use. Giving it lets `factorsOf` weigh each row's topics. @default all */
  openTopics?: (row: number) => number[];
  /** Makes the rows emotions, and redraws each word's (its `tokenRows`) from its text's `shares` of them. */
  emotions?: { count: number; shares: Float64Array };
}

/** More blocks let more threads work, but each row is then visited more often in a sweep. */
function blocksFor(tokens: number): number {
  if (tokens < 20_000) return 1;
  return tokens < 2_000_000 ? 4 : 8;
}

export class Sampler {
  readonly streams: Cells[];
  readonly #grid: Grid;
  readonly #context: SamplerContext;
  readonly #sweepWithEmotions?: (jobs: Job[]) => void;

  constructor({ streams, openTopics, emotions }: SamplerSpec, context: SamplerContext) {
    const { topics } = context.settings;
    const { tokens } = streams[0];
    const heap = new Heap();
    const width = padToLanes(topics);
    const rows = emotions?.count ?? textCount(tokens);
    // Every text draws on the emotions' rows, so those cannot be split into blocks.
    const blocks = emotions ? 1 : blocksFor(tokens.ids.length);
    const factors = heap.allocate(Float32Array, (openTopics ? rows : 1) * width).fill(openTopics ? 0 : 1);
    for (let row = 0; openTopics && row < rows; row++) {
      for (const topic of openTopics(row)) factors[row * width + topic] = 1;
    }
    this.#context = context;
    this.#grid = {
      heap,
      random: new Random(context.seed),
      blocks,
      topics,
      width,
      factors,
      rowCounts: heap.allocate(Float32Array, rows * width),
      // Twice as long as needed, so that one thread's prefetching leaves the next one's lines alone.
      scratches: range(blocks).map(() => heap.allocate(Float32Array, 2 * width * SCRATCH.perTopic)),
    };
    this.streams = streams.map((stream) => new Cells(this.#grid, stream));
    this.#sweepWithEmotions = emotions && this.#prepareEmotions(emotions, streams[0].tokenRows ?? []);
  }

  /** A row's count in each topic, as a view. */
  countsOf(row: number): Float32Array {
    return rowOf(this.#grid.rowCounts, row, this.#grid.width).subarray(0, this.#grid.topics);
  }

  /** What each topic's probability is multiplied by in a row, as a view that may be written between sweeps. */
  factorsOf(row: number): Float32Array {
    return rowOf(this.#grid.factors, row, this.#grid.width);
  }

  async run(afterSweep?: () => void): Promise<this> {
    const { settings, runner, reporter } = this.#context;
    const { heap, blocks } = this.#grid;
    const workers = new Workers(heap, blocks, settings.alpha, settings.beta, runner.width);
    const sweepRound = this.#sweepWithEmotions ?? ((jobs: Job[]): void => workers.sweep(jobs));
    try {
      for (let sweep = 1; sweep <= settings.sweeps; sweep++) {
        // Lets the pool hand the other threads their work.
        await setImmediate();
        for (const stream of this.streams) {
          for (let diagonal = 0; diagonal < blocks; diagonal++)
            stream.sweepDiagonal(diagonal, settings.beta, sweepRound);
        }
        afterSweep?.();
        reporter.progress("Sampling topics", sweep, settings.sweeps);
      }
    } finally {
      await workers.stop();
    }
    return this;
  }

  /** φ: for each word of a stream, its probability in each topic. */
  wordTopics(stream: number = 0): Float32Array {
    const { topics, beta } = this.#context.settings;
    const cells = this.streams[stream];
    const words = cells.places.length;
    const probabilities = new Float32Array(words * topics);
    for (let word = 0; word < words; word++) {
      const counts = cells.countsOf(word);
      for (let topic = 0; topic < topics; topic++) {
        probabilities[word * topics + topic] = (counts[topic] + beta) / (cells.totals[topic] + words * beta);
      }
    }
    return probabilities;
  }

  #prepareEmotions(
    { count, shares }: NonNullable<SamplerSpec["emotions"]>,
    tokenRows: ArrayLike<number>,
  ): (jobs: Job[]) => void {
    const { heap, topics } = this.#grid;
    const { alpha, beta } = this.#context.settings;
    const kernel = heap.kernel<GibbsKernel>("gibbs");
    const emotions = heap.copy(Uint8Array, tokenRows).byteOffset;
    const voted = heap.copy(Float64Array, shares).byteOffset;
    const masses = heap.allocate(Float64Array, 2 * count);
    masses.set(range(count).map((emotion) => sum(this.countsOf(emotion)) + topics * alpha));
    return ([{ cell, seed }]: Job[]) =>
      kernel.sweepWithEmotions(cell, alpha, beta, seed, emotions, voted, masses.byteOffset, count);
  }
}
