import type { Job } from "bullmq";
import { LRUCache } from "lru-cache";
import type { RunOptions } from "../api/options.js";
import { MoodcastError } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { defaultReporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { failureOf, type TaskReply } from "../compute/task-messages.js";
import { threadRunner } from "../compute/threads.js";
import { PORTABLE_TASKS } from "../tasks.js";
import { addressOf, connect, loadQueueLibraries, QUEUE_NAME, type Ticket } from "./connection.js";
import { Depot } from "./depot.js";

/** A worker that has been silent this long is taken for dead, and its parts go to the others. */
const LOCK_MS = 6000;
const MODELS_KEPT = 4;

export interface QueueWorker {
  /** Finishes the parts in hand, then disconnects. */
  close(): Promise<void>;
}

/** Fetches each model once, however many parts want it at the same time. */
function sharedDataCache(depot: Depot): (hash: string) => Promise<object | undefined> {
  const fetched = new LRUCache<string, Promise<object | undefined>>({ max: MODELS_KEPT });
  return async (hash: string): Promise<object | undefined> => {
    const fetching = fetched.get(hash) ?? depot.getShared(hash);
    fetched.set(hash, fetching);
    const shared = await fetching.catch(() => undefined);
    if (!shared) fetched.delete(hash);
    return shared;
  };
}

/** Takes parts of jobs from the queue until it is closed. It needs none of the sender's files. */
export async function startWorker(
  url: string,
  { threads, reporter = defaultReporter }: Omit<RunOptions, "runner"> = {},
): Promise<QueueWorker> {
  // Off this thread, which must stay free to renew the parts' locks.
  const runner = threadRunner({ threads, offload: true });
  const [{ Worker }] = await loadQueueLibraries();
  const redis = await connect(url, reporter);
  const depot = new Depot(redis);
  const sharedData = sharedDataCache(depot);

  async function perform({ task, version }: Ticket, shared: object, part: unknown): Promise<TaskReply> {
    if (version !== VERSION || !Object.hasOwn(PORTABLE_TASKS, task)) {
      throw new MoodcastError(
        `A worker runs moodcast ${VERSION}, and this job needs ${version}. Use one version everywhere.`,
      );
    }
    const portable = (await PORTABLE_TASKS[task]()) as Task<object, unknown, unknown>;
    const [result] = await collect(runner.map(portable, shared, [part]));
    return { status: "done", result };
  }

  async function take({ id = "", data: ticket }: Job<Ticket>): Promise<void> {
    const part = await depot.getPart(id);
    const shared = part === undefined ? undefined : await sharedData(ticket.shared);
    // The job has ended, or the server has lost its data; a sender who still waits sends it again.
    if (shared) await depot.putResult(id, await perform(ticket, shared, part).catch(failureOf));
  }

  const worker = new Worker<Ticket>(QUEUE_NAME, take, {
    connection: redis,
    concurrency: runner.width,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 3,
    runRetryDelay: LOCK_MS / 6,
  });
  // Outages, which the connection reports, and locks lost in them, which cost only a repeated part.
  worker.on("error", (): void => {});
  await worker.waitUntilReady();
  reporter.note(`Taking work from ${addressOf(url)}, ${runner.width} at a time.`);
  return {
    async close(): Promise<void> {
      await worker.close(redis.status !== "ready");
      redis.disconnect();
    },
  };
}
