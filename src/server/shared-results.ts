import { LRUCache } from "lru-cache";

interface Work<Result> {
  result: Promise<Result>;
  controller: AbortController;
  waiting: number;
}

/** Keeps the last few results of costly work. Clients share work in hand, and it stops once all have left. */
export class SharedResults<Result> {
  readonly #byKey: LRUCache<string, Work<Result>>;

  constructor(kept: number) {
    this.#byKey = new LRUCache({ max: kept });
  }

  async get(
    key: string,
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    const work = this.#byKey.get(key) ?? this.#start(key, make);
    const leave = (): void => {
      if (--work.waiting > 0) return;
      this.#forget(key, work);
      work.controller.abort(signal.reason);
    };
    work.waiting++;
    signal.addEventListener("abort", leave);
    return work.result.finally(() => signal.removeEventListener("abort", leave));
  }

  #start(key: string, make: (signal: AbortSignal) => Promise<Result>): Work<Result> {
    const controller = new AbortController();
    const work = { result: make(controller.signal), controller, waiting: 0 };
    work.result.catch(() => this.#forget(key, work));
    this.#byKey.set(key, work);
    return work;
  }

  #forget(key: string, work: Work<Result>): void {
    if (this.#byKey.peek(key) === work) this.#byKey.delete(key);
  }
}
