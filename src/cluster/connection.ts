import type { EventEmitter } from "node:events";
import { isIP } from "node:net";
import type { Cluster, Redis, RedisOptions } from "ioredis";
import { codeOf, InputError, MoodcastError, messageOf } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";

const RECONNECT_MS = 500;
/** So that a server which vanishes without closing the connection is missed. */
const KEEP_ALIVE_MS = 10_000;
const SAME_WARNING_MS = 60_000;
/** What a server says once it has become a replica. Its address will lead to the new primary. */
const FAILED_OVER = /\b(READONLY|UNBLOCKED|MASTERDOWN|LOADING)\b/;
/** The value of `reconnectOnError` that also sends the command again. */
const RECONNECT_AND_RESEND = 2;

export const QUEUE_NAME = "moodcast";
/** Starts every key. The braces keep them all in one slot of a cluster, as scripts need. */
export const KEY_PREFIX = "{moodcast}";

export type Connection = Redis | Cluster;

/** Names a part to the workers. The texts and results are kept apart, since BullMQ logs what it carries. */
export interface Ticket {
  task: string;
  /** The content hash of the task's shared data, such as a model. */
  shared: string;
  /** The sender's moodcast version. */
  version: string;
}

/** Where the server is, without the password that the URL may hold. */
export function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.host && ["redis:", "rediss:"].includes(parsed.protocol)) return parsed.host;
  throw new InputError("The queue's address must look like redis://HOST:PORT, or rediss:// for TLS.");
}

export async function loadQueueLibraries(): Promise<
  [typeof import("bullmq"), { Redis: typeof Redis; Cluster: typeof Cluster }]
> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new MoodcastError('A queue needs two optional packages. Run "npm install bullmq ioredis".');
  }
}

/** Restates what the server refused. Other errors pass through. */
export function queueError(url: string, error: unknown): unknown {
  if (!(error instanceof Error) || error.name !== "ReplyError") return error;
  const message = /\bOOM\b/.test(error.message)
    ? "is full. Raise its maxmemory, or split the input."
    : `refused a command (${error.message.split("\n")[0]}).`;
  return new MoodcastError(`The queue at ${addressOf(url)} ${message}`, { cause: error });
}

/** A function that warns, but not of the same thing again within a minute. */
export function sparingWarner(reporter: Reporter): (message: string) => void {
  let [last, lastTime] = ["", 0];
  return (message: string): void => {
    if (message === last && Date.now() - lastTime < SAME_WARNING_MS) return;
    [last, lastTime] = [message, Date.now()];
    reporter.warn(message);
  };
}

function optionsFor(url: string): RedisOptions {
  const { protocol, hostname } = new URL(url);
  // Hosted servers pick their certificate, or even their customer, by this name. An address may not stand in for it.
  const servername = isIP(hostname.replace(/^\[|\]$/g, "")) ? undefined : hostname;
  return {
    maxRetriesPerRequest: null,
    keepAlive: KEEP_ALIVE_MS,
    ...(protocol === "rediss:" && { tls: { servername } }),
  };
}

/** `make` gets a retry strategy that gives up at once, until the connection has been ready. */
async function open<Opened extends Connection>(
  url: string,
  reporter: Reporter,
  make: (retryStrategy: () => number | null) => Opened,
): Promise<Opened> {
  const warn = sparingWarner(reporter);
  const warnOfOutage = (): void => warn(`Lost the queue at ${addressOf(url)}. Waiting for it to come back.`);
  let wasReady = false;
  let firstFault: unknown;
  const connection = make(() => (wasReady ? RECONNECT_MS : null));
  const events: EventEmitter = connection;
  events.on("error", (error: Error): void => {
    firstFault ??= error;
    // Such as a password that has changed, which no wait will mend.
    if (wasReady && error.name === "ReplyError") warn(messageOf(queueError(url, error)));
  });
  events.on("ready", (): void => {
    wasReady = true;
    events.once("reconnecting", warnOfOutage);
  });
  try {
    await connection.connect();
    return connection;
  } catch (error) {
    connection.disconnect();
    throw new MoodcastError(
      `Cannot use the queue at ${addressOf(url)} (${messageOf(firstFault ?? error) || codeOf(firstFault)}). Check that Valkey or Redis runs there.`,
    );
  }
}

/**
 * Connects to a server, or to the whole cluster if it is a node of one.
 * Fails at once if it is not there. Once connected, it waits out any outage.
 */
export async function connect(url: string, reporter: Reporter): Promise<Connection> {
  const address = addressOf(url);
  const [, { Redis, Cluster }] = await loadQueueLibraries();
  const options = optionsFor(url);
  const reconnectOnError = ({ message }: Error): 2 | false =>
    FAILED_OVER.test(message) && RECONNECT_AND_RESEND;
  const server = await open(
    url,
    reporter,
    (retryStrategy) => new Redis(url, { ...options, lazyConnect: true, retryStrategy, reconnectOnError }),
  );
  const info = await server.info().catch((error: unknown) => {
    server.disconnect();
    throw queueError(url, error);
  });
  const isNode = /^cluster_enabled:1/m.test(info);
  if (!isNode && !/^role:(slave|replica)/m.test(info)) return server;
  server.disconnect();
  if (!isNode)
    throw new MoodcastError(`The queue at ${address} is a read-only replica. Give the primary's address.`);
  const { host, port, username, password, tls } = server.options;
  return open(
    url,
    reporter,
    (retry) =>
      new Cluster([{ host, port }], {
        lazyConnect: true,
        redisOptions: { ...options, username, password, tls },
        clusterRetryStrategy: retry,
        // Each try during a failover counts as a redirection.
        maxRedirections: Number.POSITIVE_INFINITY,
        retryDelayOnClusterDown: RECONNECT_MS,
        retryDelayOnFailover: RECONNECT_MS,
      }),
  );
}
