/**
 * Sweeps the cells of a round on several threads. A round lasts about a millisecond, too short for messages,
 * so threads claim cells from a board in shared memory. The caller claims them too, and never waits for
 * a thread to start.
 */
import { availableParallelism } from "node:os";
import { collect, range } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import type { Task } from "../../compute/task.js";
import { threadRunner } from "../../compute/threads.js";
import type { GibbsKernel } from "./kernel.js";

export interface Job {
  cell: number;
  seed: number;
}

interface WorkerJob {
  memory: WebAssembly.Memory;
  boardAddress: number;
  jobs: number;
  /** The job that this thread tries first, so that it tends to get the same words, which are in its cache. */
  favourite: number;
  alpha: number;
  beta: number;
}

// The board has the round's number and how many of its jobs are done, then a slot for each job.
const ROUND = 0;
const DONE = 1;
const SLOT = { lastClaimed: 0, cell: 1, seed: 2 } as const;
const STOPPED = -1;
/** Looks at the board before a thread sleeps. Waking it would take longer than most waits. */
const SPINS = 50_000;

function slotOf(job: number): number {
  return 2 + 3 * job;
}

function awaitChange(board: Int32Array, place: number, seen: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(board, place) !== seen) return;
  Atomics.wait(board, place, seen);
}

/** Does the jobs of a round that no other thread has claimed. */
function work(board: Int32Array, kernel: GibbsKernel, assigned: WorkerJob, round: number): void {
  for (let tried = 0; tried < assigned.jobs; tried++) {
    const slot = slotOf((assigned.favourite + tried) % assigned.jobs);
    if (Atomics.compareExchange(board, slot + SLOT.lastClaimed, round - 1, round) !== round - 1) continue;
    try {
      kernel.sweep(board[slot + SLOT.cell], assigned.alpha, assigned.beta, board[slot + SLOT.seed]);
    } finally {
      Atomics.add(board, DONE, 1);
      Atomics.notify(board, DONE);
    }
  }
}

function help(assigned: WorkerJob): void {
  const board = new Int32Array(assigned.memory.buffer, assigned.boardAddress, slotOf(assigned.jobs));
  const kernel = new Heap(assigned.memory).kernel<GibbsKernel>("gibbs");
  for (let round = 0; round !== STOPPED; round = Atomics.load(board, ROUND)) {
    work(board, kernel, assigned, round);
    awaitChange(board, ROUND, round);
  }
}

export const gibbsTask: Task<object, WorkerJob, void> = { name: "gibbs", prepare: () => help };

export class Workers {
  readonly #board: Int32Array;
  readonly #kernel: GibbsKernel;
  readonly #assigned: WorkerJob;
  readonly #helping: Promise<unknown>;

  /** Every round has `jobs` jobs. */
  constructor(heap: Heap, jobs: number, alpha: number, beta: number, mostThreads: number) {
    this.#board = heap.allocate(Int32Array, slotOf(jobs));
    this.#kernel = heap.kernel("gibbs");
    const threads = Math.min(mostThreads, availableParallelism());
    const workers = Math.min(threads, jobs);
    const common = { memory: heap.memory, boardAddress: this.#board.byteOffset, jobs, alpha, beta };
    const [own, ...others] = range(workers).map((worker) => ({
      ...common,
      favourite: Math.floor((worker * jobs) / workers),
    }));
    this.#assigned = own;
    this.#helping = collect(threadRunner({ threads, offload: true }).map(gibbsTask, {}, others));
    // A thread's failure is thrown by `stop`.
    this.#helping.catch(() => {});
  }

  /** Returns once all are done. */
  sweep(jobs: readonly Job[]): void {
    const board = this.#board;
    for (const [job, { cell, seed }] of jobs.entries()) {
      board[slotOf(job) + SLOT.cell] = cell;
      board[slotOf(job) + SLOT.seed] = seed;
    }
    Atomics.store(board, DONE, 0);
    const round = Atomics.add(board, ROUND, 1) + 1;
    Atomics.notify(board, ROUND);
    work(board, this.#kernel, this.#assigned, round);
    for (let done = 0; done < jobs.length; done = Atomics.load(board, DONE)) awaitChange(board, DONE, done);
  }

  async stop(): Promise<void> {
    Atomics.store(this.#board, ROUND, STOPPED);
    Atomics.notify(this.#board, ROUND);
    await this.#helping;
  }
}
