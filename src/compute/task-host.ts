import { LRUCache } from "lru-cache";
import { MoodcastError } from "../base/errors.js";
import { checkpoint, watchCancelFlag } from "./cancellation.js";
import type { Awaitable, Task } from "./task.js";
import { failureOf, type TaskReply, type TaskRequest } from "./task-messages.js";

export type AnyTask = Task<never, never, unknown>;
export type TaskTable = Record<string, () => Promise<AnyTask>>;

type Perform = (part: never) => Awaitable<unknown>;

/** Enough for a server's built-ins and the user's own models, while memory stays bounded. */
const PREPARATIONS_KEPT = 12;

/** Performs parts for a runner on another thread. */
export class TaskHost {
  readonly #tasks: TaskTable;
  readonly #prepared = new LRUCache<string, Promise<Perform>>({ max: PREPARATIONS_KEPT });

  constructor(tasks: TaskTable) {
    this.#tasks = tasks;
  }

  /** Takes one part at a time. */
  async answer({ task, key, shared, part, cancelFlag }: TaskRequest): Promise<TaskReply> {
    const name = `${task} ${key}`;
    const prepared = this.#prepared.get(name) ?? (shared && this.#prepare(task, shared));
    if (!prepared) return { status: "unprepared" };
    this.#prepared.set(name, prepared);
    try {
      const perform = await prepared;
      // Only now, since a preparation is kept for other callers.
      watchCancelFlag(cancelFlag);
      checkpoint();
      return { status: "done", result: await perform(part as never) };
    } catch (error) {
      prepared.catch(() => this.#prepared.delete(name));
      return failureOf(error);
    } finally {
      watchCancelFlag(undefined);
    }
  }

  async #prepare(name: string, shared: object): Promise<Perform> {
    if (!Object.hasOwn(this.#tasks, name)) throw new MoodcastError(`This worker has no task "${name}".`);
    const task = await this.#tasks[name]();
    const perform = await task.prepare(shared as never);
    const { wire } = task;
    return wire ? async (part: never): Promise<unknown> => wire.pack(await perform(part)) : perform;
  }
}
