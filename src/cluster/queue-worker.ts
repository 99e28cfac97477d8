import { setTimeout as pause } from "node:timers/promises";
import type { Job } from "bullmq";
import { LRUCache } from "lru-cache";
import type { RunOptions } from "../api/options.js";
import { MoodcastError, messageOf } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { defaultReporter } from "../base/reporter.js";
import { collect } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { failureOf, type TaskReply } from "../compute/task-messages.js";
import { threadRunner } from "../compute/threads.js";
import { PORTABLE_TASKS } from "../tasks.js";
import {
  addressOf,
  connect,
  KEY_PREFIX,
  loadQueueLibraries,
  QUEUE_NAME,
  queueError,
  sparingWarner,
  type Ticket,
} from "./connection.js";
import { Depot } from "./depot.js";

/** A worker that has been silent this long is taken for dead, and its parts go to the others. */
const LOCK_MS = 6000;
const MODELS_KEPT = 4;
/** BullMQ asks again at once after a refusal, so the worker rests instead. */
const REST_MS = 1000;
/** How long a closing worker waits for the server to take its last results. */
const DELIVERY_MS = 3000;
/** Outages, which the connection reports, and locks lost in them, which cost only a repeated part. */
const HARMLESS = /ECONN|EPIPE|ETIMEDOUT|connection is closed|slots cache|\block\b|missing key|stalled/i;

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
    const shared = await fetching.catch((error: unknown) => {
      fetched.delete(hash);
      throw error;
    });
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
  const inHand = new Set<Promise<TaskReply>>();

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
    if (!shared) return;
    const reply = perform(ticket, shared, part).catch(failureOf);
    inHand.add(reply);
    await depot.putResult(id, await reply.finally(() => inHand.delete(reply)));
  }

  const worker = new Worker<Ticket>(QUEUE_NAME, take, {
    connection: redis,
    prefix: KEY_PREFIX,
    concurrency: runner.width,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 3,
    runRetryDelay: LOCK_MS / 6,
  });
  const warn = sparingWarner(reporter);
  let isClosing = false;
  const complain = async (error: Error): Promise<void> => {
    if (isClosing || HARMLESS.test(error.message)) return;
    warn(messageOf(queueError(url, error)));
    if (worker.isPaused()) return;
    await worker.pause(true);
    await pause(REST_MS);
    if (!isClosing) await worker.resume();
  };
  worker.on("error", complain).on("failed", (_job, error) => complain(error));
  await worker.waitUntilReady();
  reporter.note(`Taking work from ${addressOf(url)}, ${runner.width} at a time.`);
  return {
    async close(): Promise<void> {
      isClosing = true;
      const patience = Promise.all(inHand).then(() => pause(DELIVERY_MS, undefined, { ref: false }));
      await Promise.race([worker.pause().catch(() => {}), patience]);
      await worker.close(true);
      redis.disconnect();
    },
  };
}
