import type { Runner } from "../compute/task.js";
import type { Document } from "../corpus/document.js";

/** Gives one result a document, whatever else is in its batch. */
type Answer<Result> = (documents: Document[], runner: Runner) => Promise<Result[]>;

interface Caller<Result> {
  documents: Document[];
  resolve(results: Result[]): void;
  reject(error: unknown): void;
}

const MOST_CALLERS = 256;
/** A batch is over before the library could learn its pace, and would be cut into needlessly small parts. */
const ROWS_PER_PART = 32;

/**
 * Joins short requests into one call, since the trip to a thread costs more than a headline does.
 * No request waits for company: a batch is whatever arrived while the threads were busy.
 */
export class Batcher<Result> {
  readonly #answer: Answer<Result>;
  readonly #batchRunner: Runner;
  readonly #waiting: Caller<Result>[] = [];
  #freeLanes: number;

  constructor(runner: Runner, answer: Answer<Result>) {
    this.#answer = answer;
    this.#batchRunner = { ...runner, rowsPerPart: ROWS_PER_PART };
    this.#freeLanes = runner.width;
  }

  answer(documents: Document[]): Promise<Result[]> {
    return new Promise((resolve, reject) => {
      // The other requests that the event loop has just read get to join.
      if (this.#waiting.push({ documents, resolve, reject }) === 1) setImmediate(() => this.#drain());
    });
  }

  async #drain(): Promise<void> {
    if (this.#freeLanes === 0) return;
    this.#freeLanes--;
    while (this.#waiting.length > 0) await this.#serve(this.#waiting.splice(0, MOST_CALLERS));
    this.#freeLanes++;
  }

  async #serve(callers: Caller<Result>[]): Promise<void> {
    try {
      const results = await this.#answer(
        callers.flatMap(({ documents }) => documents),
        this.#batchRunner,
      );
      for (const { documents, resolve } of callers) resolve(results.splice(0, documents.length));
    } catch (error) {
      if (callers.length === 1) return callers[0].reject(error);
      // One caller's bad text must not fail the others, nor be quoted to them.
      await Promise.all(callers.map((caller) => this.#serve([caller])));
    }
  }
}
