/** A place where one part at a time can run. */
export type Lane<Part, Result> = (part: Part) => Promise<Result>;

/** Gives parts, in order, to whichever lane is free. The first lane is used only when the others are busy. */
export class Lanes<Part, Result> {
  readonly #first: Lane<Part, Result>;
  readonly #free: Lane<Part, Result>[];
  readonly #waiting: ((lane: Lane<Part, Result>) => void)[] = [];
  #spares = 0;

  constructor(first: Lane<Part, Result>) {
    this.#first = first;
    this.#free = [first];
  }

  /** How many parts have no lane yet. */
  get backlog(): number {
    return this.#waiting.length;
  }

  add(lane: Lane<Part, Result>): void {
    const next = this.#waiting.shift();
    if (next) next(lane);
    else if (lane === this.#first) this.#free.unshift(lane);
    else this.#free.push(lane);
  }

  async run(part: Part): Promise<Result> {
    const lane =
      this.#free.pop() ?? (await new Promise<Lane<Part, Result>>((take) => this.#waiting.push(take)));
    try {
      return await lane(part);
    } finally {
      if (lane !== this.#first && this.#spares > 0 && this.backlog <= this.#spares + 1) this.#spares--;
      else this.add(lane);
    }
  }

  /** No more parts will come. As the last go out, this many lanes close, so that no thread hoards them. */
  finish(spares: number): void {
    this.#spares = spares;
  }

  /** The parts that are waiting will never run. */
  abandon(): void {
    this.#waiting.length = 0;
  }
}
