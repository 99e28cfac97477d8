export type Awaitable<Value> = Value | Promise<Value>;
export type Source<Item> = Iterable<Item> | AsyncIterable<Item>;

/**
 * Work that splits into parts. The same task runs in the caller, on a thread or on another machine,
 * so `Shared`, `Part` and `Result` are plain data, and the task is listed in `src/tasks.ts`.
 */
export interface Task<Shared extends object, Part, Result> {
  readonly name: string;
  /** Called once in each place that takes parts, to build whatever the parts have in common. */
  prepare(shared: Shared): Awaitable<(part: Part) => Awaitable<Result>>;
  /** About what a new thread spends on compiling the task's code, beyond its own start. @default 0 */
  readonly warmUpMs?: number;
  /** A cheaper form in which results cross between threads. */
  readonly wire?: { pack(result: Result): unknown; unpack(packed: never): Result };
}

export interface Runner {
  /** How many parts can run at once. It may size the parts of a job, but never change a result. */
  readonly width: number;
  /** Fixes the size of parts: for a runner that resumes jobs, or for calls too short to be paced. */
  readonly rowsPerPart?: number;
  /**
   * Each part's result, in the parts' order, reading only a few parts ahead.
   * Preparation is kept for as long as the same `shared` object is passed, so never mutate that.
   */
  map<Shared extends object, Part, Result>(
    task: Task<Shared, Part, Result>,
    shared: Shared,
    parts: Source<Part>,
  ): AsyncGenerator<Result>;
}
