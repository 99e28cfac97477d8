import type { Piscina } from "piscina";
import { codeOf, MoodcastError, messageOf } from "../base/errors.js";
import { packagePath, requireDependency } from "../base/package.js";
import { disableTelemetry } from "../base/telemetry.js";
import { type CancelFlag, cancelFlagOf } from "./cancellation.js";
import type { Task } from "./task.js";
import { resultOf, type TaskReply, type TaskRequest } from "./task-messages.js";

/** A job's shared data as a pool knows it: by a key, and by how many threads have been sent a copy. */
interface Introduction {
  key: string;
  copies: number;
}

const pools = new Map<string, Pool>();
let keyCount = 0;

/** A task's own failure comes back as a reply, so this is the thread's. The pool starts another. */
function threadFailure(error: unknown): MoodcastError {
  const cause =
    codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "ran out of memory" : `failed (${messageOf(error)})`;
  return new MoodcastError(`A worker thread ${cause}. Try fewer rows, or fewer --threads.`, { cause: error });
}

/** Worker threads that run the tasks of `src/tasks.ts`. They never keep a process alive while idle. */
export class Pool {
  readonly #threads: number;
  readonly #depth: number;
  readonly #introduced = new WeakMap<object, Introduction>();
  readonly #inHand = new Set<Promise<unknown>>();
  #piscina: Piscina<TaskRequest, TaskReply> | undefined;

  /** The pool of this size that all callers share. */
  static of(threads: number, depth: number): Pool {
    const name = `${threads} ${depth}`;
    const pool = pools.get(name) ?? new Pool(threads, depth);
    pools.set(name, pool);
    return pool;
  }

  /** Each thread holds up to `depth` parts, so that it can start the next without asking. */
  constructor(threads: number, depth: number) {
    this.#threads = threads;
    this.#depth = depth;
  }

  knows(shared: object): boolean {
    return this.#introduced.has(shared);
  }

  /** A function that performs one part of a job. After `signal`, parts stop at their next checkpoint. */
  performer<Shared extends object, Part, Result>(
    task: Task<Shared, Part, Result>,
    shared: Shared,
    signal?: AbortSignal,
  ): (part: Part) => Promise<Result> {
    const cancelFlag = signal && cancelFlagOf(signal);
    return async (part: Part): Promise<Result> => {
      signal?.throwIfAborted();
      const result = this.#perform(task, shared, part, cancelFlag);
      this.#inHand.add(result);
      return result.finally(() => {
        this.#inHand.delete(result);
        signal?.throwIfAborted();
      });
    };
  }

  settled(): Promise<unknown> {
    return Promise.allSettled(this.#inHand);
  }

  async #perform<Shared extends object, Part, Result>(
    { name: task, wire }: Task<Shared, Part, Result>,
    shared: Shared,
    part: Part,
    cancelFlag: CancelFlag | undefined,
  ): Promise<Result> {
    const introduction = this.#introduced.get(shared) ?? { key: String(keyCount++), copies: 0 };
    this.#introduced.set(shared, introduction);
    const { key } = introduction;
    const run = (request: TaskRequest): Promise<TaskReply> =>
      this.#start()
        .run(request)
        .catch((error: unknown) => Promise.reject(threadFailure(error)));
    // A job's first parts go one to each thread. Any thread that still lacks the data asks for it.
    const isNew = introduction.copies++ < this.#threads;
    const reply = await run({ task, key, shared: isNew ? shared : undefined, part, cancelFlag });
    const result = resultOf<never>(
      reply.status === "unprepared" ? await run({ task, key, shared, part, cancelFlag }) : reply,
    );
    return wire ? wire.unpack(result) : result;
  }

  #start(): Piscina<TaskRequest, TaskReply> {
    if (this.#piscina) return this.#piscina;
    const { Piscina }: typeof import("piscina") = requireDependency("piscina");
    disableTelemetry();
    this.#piscina = new Piscina({
      filename: packagePath("dist", "worker.js"),
      minThreads: this.#threads,
      maxThreads: this.#threads,
      concurrentTasksPerWorker: this.#depth,
      // The caller's flags, such as --input-type or a loader, are not meant for our built worker.
      execArgv: [],
      // Left alone, each thread's space for new objects grows to 48 MB, most of it garbage.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    return this.#piscina;
  }
}
