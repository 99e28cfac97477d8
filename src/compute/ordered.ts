import type { Source } from "./task.js";

async function* iterate<Item>(items: Source<Item>): AsyncGenerator<Item> {
  yield* items;
}

/**
 * Maps with up to `window` calls in flight and yields in input order.
 * A finished result is never held back while waiting for input, so slow pipes get prompt answers.
 */
export async function* mapInOrder<Item, Result>(
  items: Source<Item>,
  window: number,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const input = iterate(items);
  const running: Promise<Result>[] = [];
  let reading: Promise<void> | undefined;
  let ended = false;

  const enqueue = (result: Promise<Result>): void => {
    // Its failure is thrown in its turn, after the results before it.
    result.catch(() => {});
    running.push(result);
  };
  const read = async (): Promise<void> => {
    try {
      const next = await input.next();
      if (next.done) ended = true;
      else if (!ended) enqueue(start(next.value));
    } catch (error) {
      ended = true;
      enqueue(Promise.reject(error));
    }
    reading = undefined;
  };

  try {
    while (!ended || running.length > 0) {
      if (!ended && running.length < window) reading ??= read();
      const oldestIsReady = running.slice(0, 1).map((oldest) => oldest.then(() => true));
      if (await Promise.race(reading ? [...oldestIsReady, reading] : oldestIsReady)) {
        yield await (running.shift() as Promise<Result>);
      }
    }
  } finally {
    ended = true;
    // Without waiting, since the input may be stuck in a read of a silent pipe.
    input.return(undefined).catch(() => {});
  }
}
