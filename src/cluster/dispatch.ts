import { EventEmitter } from "node:events";
import type { Queue } from "bullmq";
import { MoodcastError } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { counted, type Reporter, silentReporter } from "../base/reporter.js";
import type { TaskReply } from "../compute/task-messages.js";
import {
  addressOf,
  type Connection,
  connect,
  KEY_PREFIX,
  loadQueueLibraries,
  QUEUE_NAME,
  type Ticket,
} from "./connection.js";
import { type Cargo, cargoOf, Depot, RESULTS_CHANNEL } from "./depot.js";

/** How often a waiting part checks that the server still knows of it. */
const CHECK_MS = 1000;
/** A part that is lost this often is what kills the workers. */
const MOST_SUBMISSIONS = 8;
const NO_WORKER_HINT_MS = 3000;

/**
 * One job on the queue. Parts are named by their content, so a rerun finds the results of an
 * interrupted run, and whatever the server loses in a restart is simply sent again.
 */
export class Dispatch {
  readonly #redis: Connection;
  readonly #listener: Connection;
  readonly #queue: Queue<Ticket>;
  readonly #depot: Depot;
  readonly #ticket: Ticket;
  readonly #shared: Cargo;
  readonly #sent = new Set<string>();
  readonly #arrivals = new EventEmitter().setMaxListeners(0);
  readonly #hint: NodeJS.Timeout;
  #upload: Promise<void> | undefined;
  #lastProbe = Date.now();
  #closed = false;
  /** How many parts an earlier run had finished. */
  resumed = 0;

  static async open(url: string, task: string, shared: object, reporter: Reporter): Promise<Dispatch> {
    const [bullmq] = await loadQueueLibraries();
    const redis = await connect(url, reporter);
    let listener: Connection | undefined;
    try {
      listener = await connect(url, silentReporter);
      await listener.subscribe(RESULTS_CHANNEL);
    } catch (error) {
      for (const connection of [redis, listener]) connection?.disconnect();
      throw error;
    }
    const queue = new bullmq.Queue<Ticket>(QUEUE_NAME, { connection: redis, prefix: KEY_PREFIX });
    // The connection reports outages itself, and any other fault also fails the command that met it.
    queue.on("error", (): void => {});
    const hint = async (): Promise<void> => {
      if ((await queue.getWorkersCount().catch(() => 1)) > 0) return;
      reporter.note(
        `Waiting for a worker at ${addressOf(url)}. Start one of moodcast ${VERSION} with "moodcast worker --queue URL".`,
      );
    };
    return new Dispatch({ redis, listener, queue, hint }, task, cargoOf(shared));
  }

  private constructor(
    {
      redis,
      listener,
      queue,
      hint,
    }: { redis: Connection; listener: Connection; queue: Queue<Ticket>; hint(): void },
    task: string,
    shared: Cargo,
  ) {
    this.#redis = redis;
    this.#listener = listener;
    (listener as EventEmitter).on("message", (_channel: string, part: string) => this.#arrivals.emit(part));
    this.#queue = queue;
    this.#depot = new Depot(redis);
    this.#shared = shared;
    this.#ticket = { task, shared: shared.hash, version: VERSION };
    this.#hint = setTimeout(hint, NO_WORKER_HINT_MS);
  }

  async perform(value: unknown): Promise<TaskReply> {
    const part = cargoOf(value, JSON.stringify(this.#ticket));
    this.#sent.add(part.hash);
    for (let submissions = 0; ; ) {
      const wakeUp = this.#wakeUpFor(part.hash);
      // In this order, a part that finishes between the two questions is not taken for lost.
      const [queued, reply] = await Promise.all([
        this.#queue.getJob(part.hash),
        this.#depot.getResult(part.hash),
      ]);
      if (reply || this.#closed) {
        wakeUp.cancel();
        if (submissions === 0) this.resumed++;
        return reply ?? { status: "failed", name: "MoodcastError", message: "The job was stopped." };
      }
      if (!queued || submissions === 0) {
        if (++submissions > MOST_SUBMISSIONS) {
          throw new MoodcastError(
            `A part of the job was lost ${counted(MOST_SUBMISSIONS, "time")}. Check the workers' memory and logs.`,
          );
        }
        await this.#submit(part);
      } else await this.#probe();
      await wakeUp.due;
    }
  }

  /** Takes the job's texts, results and model off the server. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#hint);
    try {
      // A slice that is on its way would otherwise arrive after the rest had gone.
      await this.#upload?.catch(() => {});
      await this.#depot.erase(this.#shared.hash, this.#sent);
    } finally {
      await this.#queue.close();
      this.#listener.disconnect();
      this.#redis.disconnect();
    }
  }

  /** Workers can take nothing from a full server, and a sender that only read would wait for ever. */
  async #probe(): Promise<void> {
    if (Date.now() - this.#lastProbe < CHECK_MS) return;
    this.#lastProbe = Date.now();
    await this.#depot.checkRoom();
  }

  async #submit(part: Cargo): Promise<void> {
    if (this.#closed) return;
    this.#upload ??= this.#depot.putShared(this.#shared).finally(() => {
      this.#upload = undefined;
    });
    await this.#upload;
    if (this.#closed) return;
    await Promise.all([
      this.#depot.putPart(part),
      this.#queue.add("part", this.#ticket, { jobId: part.hash, removeOnComplete: true, removeOnFail: true }),
    ]);
  }

  /** Comes due when the part's result is announced, or when it is time to check on it. */
  #wakeUpFor(part: string): { due: Promise<void>; cancel(): void } {
    let cancel = (): void => {};
    const due = new Promise<void>((resolve) => {
      const timer = setTimeout(() => cancel(), CHECK_MS);
      cancel = (): void => {
        clearTimeout(timer);
        this.#arrivals.off(part, cancel);
        resolve();
      };
      this.#arrivals.on(part, cancel);
    });
    return { due, cancel };
  }
}
