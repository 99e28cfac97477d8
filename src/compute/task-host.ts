import { InputError, MoodcastError, messageOf } from "../base/errors.js";
import type { Awaitable, Task } from "./task.js";

export type AnyTask = Task<never, never, unknown>;
export type TaskTable = Record<string, () => Promise<AnyTask>>;

export interface Request {
  task: string;
  /** Names the shared data, which is sent only to a host that answered `unprepared`. */
  key: string;
  shared?: object;
  part: unknown;
}

export type Reply =
  | { status: "done"; result: unknown }
  | { status: "unprepared" }
  | { status: "failed"; name: string; message: string };

type Perform = (part: never) => Awaitable<unknown>;

/** Enough for a server's built-ins and the user's own models, while memory stays bounded. */
const PREPARATIONS_KEPT = 8;

/** Performs parts for a runner on another thread. */
export class TaskHost {
  readonly #tasks: TaskTable;
  readonly #prepared = new Map<string, Promise<Perform>>();

  constructor(tasks: TaskTable) {
    this.#tasks = tasks;
  }

  async answer({ task, key, shared, part }: Request): Promise<Reply> {
    const name = `${task} ${key}`;
    const prepared = this.#prepared.get(name) ?? (shared && this.#prepare(task, shared));
    if (!prepared) return { status: "unprepared" };
    this.#keep(name, prepared);
    try {
      return { status: "done", result: await (await prepared)(part as never) };
    } catch (error) {
      prepared.catch(() => this.#prepared.delete(name));
      return failureOf(error);
    }
  }

  async #prepare(name: string, shared: object): Promise<Perform> {
    if (!Object.hasOwn(this.#tasks, name)) throw new MoodcastError(`This worker has no task "${name}".`);
    const task = await this.#tasks[name]();
    const perform = await task.prepare(shared as never);
    const { wire } = task;
    return wire ? async (part: never): Promise<unknown> => wire.pack(await perform(part)) : perform;
  }

  #keep(name: string, prepared: Promise<Perform>): void {
    this.#prepared.delete(name);
    this.#prepared.set(name, prepared);
    const [leastRecent] = this.#prepared.keys();
    if (this.#prepared.size > PREPARATIONS_KEPT) this.#prepared.delete(leastRecent);
  }
}

export function failureOf(error: unknown): Reply {
  return { status: "failed", name: error instanceof Error ? error.name : "Error", message: messageOf(error) };
}

/** A reply's result, or its failure thrown as the class it had where it happened. */
export function resultOf<Result>(reply: Reply): Result {
  if (reply.status === "done") return reply.result as Result;
  if (reply.status === "unprepared") throw new Error("A worker was not given its job's shared data.");
  throw new (reply.name === "InputError" ? InputError : MoodcastError)(reply.message);
}
