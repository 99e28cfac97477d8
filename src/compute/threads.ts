import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError } from "../base/errors.js";
import { checkpoint } from "./cancellation.js";
import { Lanes } from "./lanes.js";
import { mapInOrder } from "./ordered.js";
import { Pool } from "./pool.js";
import type { Awaitable, Runner, Source, Task } from "./task.js";

const MOST_THREADS = 256;
/** Parts read ahead for each thread: enough that a slow part, or a slow start, does not leave the others idle. */
const PARTS_AHEAD = 8;
/** The caller hands out parts only between its own, so each helper holds some spare ones. */
const HELPER_DEPTH = 3;
/** A smaller job would be over before a new thread had loaded and compiled its code, or a warm one had answered. */
const [WORTH_NEW_HELPERS_MS, WORTH_WARM_HELPERS_MS] = [300, 10];

const preparations = new WeakMap<object, Map<string, Awaitable<unknown>>>();

async function prepareHere<Shared extends object, Part, Result>(
  task: Task<Shared, Part, Result>,
  shared: Shared,
): Promise<(part: Part) => Awaitable<Result>> {
  const byTask = preparations.get(shared) ?? new Map<string, Awaitable<unknown>>();
  preparations.set(shared, byTask);
  if (!byTask.has(task.name)) byTask.set(task.name, task.prepare(shared));
  try {
    return await (byTask.get(task.name) as ReturnType<typeof task.prepare>);
  } catch (error) {
    byTask.delete(task.name);
    throw error;
  }
}

/** The caller works through the parts, and calls in `helpers` once the work done and in sight repays their start. */
async function* mapWithHelpers<Shared extends object, Part, Result>(
  task: Task<Shared, Part, Result>,
  shared: Shared,
  parts: Source<Part>,
  helpers: number,
): AsyncGenerator<Result> {
  const pool = Pool.of(helpers, HELPER_DEPTH);
  let unpaid = pool.knows(shared) ? WORTH_WARM_HELPERS_MS : WORTH_NEW_HELPERS_MS + (task.warmUpMs ?? 0);
  let lastSpent = 0;
  const lanes: Lanes<Part, Result> = new Lanes(async (part: Part): Promise<Result> => {
    const perform = await prepareHere(task, shared);
    // Lets more input arrive, and the helpers' results.
    await nextTurn();
    const started = performance.now();
    const result = await perform(part);
    const spent = performance.now() - started;
    unpaid -= spent;
    // One slow part is no guide to the rest: the first also loads word lists and models.
    const inSight = lanes.backlog * Math.min(spent, lastSpent);
    lastSpent = spent;
    if (lanes.backlog > 0 && unpaid < inSight) {
      unpaid = Number.POSITIVE_INFINITY;
      for (let lane = 0; lane < helpers * HELPER_DEPTH; lane++) lanes.add(pool.performer(task, shared));
    }
    return result;
  });
  async function* toTheLast(): AsyncGenerator<Part> {
    yield* parts;
    lanes.finish(helpers * (HELPER_DEPTH - 1));
  }
  try {
    yield* mapInOrder(toTheLast(), (helpers + 1) * PARTS_AHEAD, (part: Part) => lanes.run(part));
  } finally {
    lanes.abandon();
  }
}

/** Runs every part in the calling thread. */
export const inlineRunner: Runner = {
  width: 1,
  async *map<Shared extends object, Part, Result>(
    task: Task<Shared, Part, Result>,
    shared: Shared,
    parts: Source<Part>,
  ): AsyncGenerator<Result> {
    for await (const part of parts) {
      checkpoint();
      yield await (await prepareHere(task, shared))(part);
    }
  },
};

export interface ThreadOptions {
  /** How many threads to work on. It never changes a result. @default all cores */
  threads?: number;
  /** Keep even the smallest job off the calling thread, as a server must. @default false */
  offload?: boolean;
}

/** Runs parts on this machine's threads, of which the caller's is one unless told to `offload`. */
export function threadRunner({
  threads = availableParallelism(),
  offload = false,
}: ThreadOptions = {}): Runner {
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw new InputError(`threads must be a whole number from 1 to ${MOST_THREADS}, not ${threads}.`);
  }
  if (threads === 1 && !offload) return inlineRunner;
  return {
    width: threads,
    map<Shared extends object, Part, Result>(
      task: Task<Shared, Part, Result>,
      shared: Shared,
      parts: Source<Part>,
    ): AsyncGenerator<Result> {
      // A list holds a few long parts, during which a working caller could hand out nothing.
      const isList = Array.isArray(parts) && parts.length > 1;
      if (!offload && !isList) return mapWithHelpers(task, shared, parts, threads - 1);
      const pool = Pool.of(threads, 1);
      return mapInOrder(parts, threads * PARTS_AHEAD, pool.performer(task, shared));
    },
  };
}
