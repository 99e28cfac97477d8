import { type RunOptions, resolveRun } from "../api/options.js";
import { counted } from "../base/reporter.js";
import { mapInOrder } from "../compute/ordered.js";
import type { Runner, Source, Task } from "../compute/task.js";
import { resultOf } from "../compute/task-messages.js";
import { PORTABLE_TASKS } from "../tasks.js";
import { addressOf, queueError } from "./connection.js";

/** Enough to keep a hundred machines busy. */
const PARTS_IN_FLIGHT = 512;
const ROWS_PER_PART = 64;

/**
 * Splits jobs among the `moodcast worker`s of a Valkey or Redis server. Pass it as `runner`.
 * Steps that need one machine's memory still run on `options.threads` here.
 */
export function queueRunner(url: string, options: Omit<RunOptions, "runner"> = {}): Runner {
  addressOf(url);
  const { runner: local, reporter } = resolveRun(options);
  return {
    width: local.width,
    rowsPerPart: ROWS_PER_PART,
    async *map<Shared extends object, Part, Result>(
      task: Task<Shared, Part, Result>,
      shared: Shared,
      parts: Source<Part>,
    ): AsyncGenerator<Result> {
      if (!Object.hasOwn(PORTABLE_TASKS, task.name)) return yield* local.map(task, shared, parts);
      const { Dispatch } = await import("./dispatch.js");
      const fail = (error: unknown): Promise<never> => Promise.reject(queueError(url, error));
      const dispatch = await Dispatch.open(url, task.name, shared, reporter).catch(fail);
      try {
        yield* mapInOrder(
          parts,
          PARTS_IN_FLIGHT,
          async (part: Part): Promise<Result> => resultOf(await dispatch.perform(part).catch(fail)),
        );
        if (dispatch.resumed > 0) reporter.note(`Reused ${counted(dispatch.resumed, "part")} already done.`);
      } finally {
        await dispatch.close().catch(fail);
      }
    },
  };
}
