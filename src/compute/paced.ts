import type { Runner, Source, Task } from "./task.js";

/** Long enough to hide a message's cost, short enough to keep threads level and progress moving. */
const PART_MS = 40;
const FEWEST_ITEMS = 4;
const MOST_ITEMS = 4096;

/**
 * Runs a task that answers item by item. One model takes microseconds a text and another takes
 * milliseconds, so the parts are sized by the pace so far. Yields each part with its results.
 * A task that is quicker on many items at once names that `fullPart`, and parts grow to it as the job goes on.
 */
export async function* mapPaced<Shared extends object, Item, Part, Result>(
  runner: Runner,
  task: Task<Shared, Part, Result[]>,
  shared: Shared,
  batches: Source<readonly Item[]>,
  send: (items: Item[]) => Part,
  fullPart: number = FEWEST_ITEMS,
): AsyncGenerator<[Item[], Result[]]> {
  const waiting: Item[][] = [];
  const started = performance.now();
  let finished = 0;

  /** Divides what is left of a batch evenly, where a fixed size would leave a small part at its end. */
  function pacedSize(left: number): number {
    const paced = Math.floor((finished * PART_MS) / runner.width / (performance.now() - started + 1));
    const grown = Math.min(fullPart, finished >> 1);
    const most = Math.max(FEWEST_ITEMS, grown, Math.min(paced, MOST_ITEMS));
    return Math.ceil(left / Math.ceil(left / most));
  }

  async function* parts(): AsyncGenerator<Part> {
    for await (const batch of batches) {
      for (let start = 0; start < batch.length; ) {
        const part = batch.slice(start, start + (runner.rowsPerPart ?? pacedSize(batch.length - start)));
        start += part.length;
        waiting.push(part);
        yield send(part);
      }
    }
  }

  for await (const results of runner.map(task, shared, parts())) {
    finished += results.length;
    yield [waiting.shift() as Item[], results];
  }
}
