/** Two sets of threads, so that a short request never waits behind a long one. */
import { mapInOrder } from "../compute/ordered.js";
import { Pool } from "../compute/pool.js";
import type { Runner } from "../compute/task.js";
import { threadRunner } from "../compute/threads.js";
import { type Document, fullText } from "../corpus/document.js";

/** Few enough that long requests take turns, and enough that no thread waits for its next part. */
const PARTS_AHEAD = 2;
const SHORT_REQUEST_CHARACTERS = 2000;
const SHORT_REQUEST_TEXTS = 8;
/** Evidence costs about one more forecast for each word. */
const SHORT_EXPLAINED_CHARACTERS = 300;

export function isShort(documents: readonly Document[], explain: boolean = false): boolean {
  return (
    documents.length <= SHORT_REQUEST_TEXTS &&
    documents.reduce((sum, document) => sum + fullText(document).length, 0) <=
      (explain ? SHORT_EXPLAINED_CHARACTERS : SHORT_REQUEST_CHARACTERS)
  );
}

export class Runners {
  readonly short: Runner;
  /** Its threads start with the first long request. */
  readonly #pool: Pool;

  constructor(threads?: number) {
    this.short = threadRunner({ threads, offload: true });
    this.#pool = new Pool(this.short.width, 1);
  }

  /** For long work, which stops on `signal`. Work that must finish, such as a write, passes none. */
  long(signal?: AbortSignal): Runner {
    const { width } = this.short;
    return {
      width,
      map: (task, shared, parts) => {
        const perform = this.#pool.performer(task, shared, signal);
        return mapInOrder(parts, width * PARTS_AHEAD, perform);
      },
    };
  }

  /** Resolves once the long work that is now in hand has finished or stopped. */
  settled(): Promise<unknown> {
    return this.#pool.settled();
  }
}
