/** A polite web client: one request at a time to a host, a pause between them, few retries, and robots.txt. */

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { requireDependency } from "../../base/package.js";
import { retryAfterSeconds, TRANSIENT_STATUSES } from "../../base/retry.js";
import { FetchError } from "./errors.js";
import { type Reply, type Request, send, USER_AGENT } from "./request.js";
import { assertMayFollow } from "./route.js";

export interface Timing {
  /** Seconds between two requests to one host. */
  delay: number;
  /** Seconds that one request may take. */
  timeout: number;
}

interface Robots {
  isAllowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

interface Host {
  turn: LimitFunction;
  /** When its last request ended, on `performance.now()`'s clock. */
  lastEnd: number;
  crawlDelay: number;
  /** How many pages in a row have failed every attempt. */
  failures: number;
}

const ATTEMPTS = 3;
const MOST_REDIRECTS = 5;
const MOST_CONNECTIONS = 8;
const MOST_FAILURES = 3;
const LONGEST_WAIT_SECONDS = 60;
const LONGEST_RETRY_AFTER_SECONDS = 86_400;
const REDIRECTS: number[] = [301, 302, 303, 307, 308];

const parseRobots: (url: string, text: string) => Robots = requireDependency("robots-parser");

export class WebClient {
  readonly #timing: Timing;
  readonly #retryAfter: Map<string, number>;
  readonly #hosts = new Map<string, Host>();
  readonly #robots = new Map<string, Promise<Robots>>();
  readonly #connection: LimitFunction = pLimit(MOST_CONNECTIONS);
  readonly #stop = new AbortController();

  /** `retryAfter` holds until when each host has asked to be left alone, and is kept up to date. */
  constructor(timing: Timing, retryAfter: Map<string, number>) {
    this.#retryAfter = retryAfter;
    this.#timing = timing;
    setMaxListeners(0, this.#stop.signal);
  }

  /** A feed is published for programs to read, and the user asked for it by name, so robots.txt is not asked. */
  async feed(request: Request): Promise<Reply> {
    return succeeded(await this.#follow(request, (hop) => this.#inTurn(hop)));
  }

  async page(request: Request): Promise<Reply> {
    const reply = await this.#follow({ ...request, types: /html/i }, async (hop) => {
      const robots = await this.#robotsOf(hop);
      if (robots.isAllowed(hop.url.href, USER_AGENT) === false) throw new FetchError("robots.txt forbids it");
      const crawlDelay = robots.getCrawlDelay(USER_AGENT) ?? 0;
      if (crawlDelay > LONGEST_WAIT_SECONDS)
        throw new FetchError("robots.txt asks for minutes between pages");
      const host = this.#hostOf(hop.url);
      host.crawlDelay = Math.max(host.crawlDelay, crawlDelay);
      return this.#inTurn(hop, MOST_FAILURES);
    });
    return succeeded(reply);
  }

  /** Ends whatever is still running or waiting. */
  close(): void {
    this.#stop.abort();
  }

  #hostOf({ host: name }: URL): Host {
    const host = this.#hosts.get(name) ?? {
      turn: pLimit(1),
      lastEnd: -Infinity,
      crawlDelay: 0,
      failures: 0,
    };
    this.#hosts.set(name, host);
    return host;
  }

  /** As RFC 9309 has it, a missing file allows everything, and one that cannot be reached allows nothing. */
  #robotsOf({ url, from }: Request): Promise<Robots> {
    const key = `${from} ${url.origin}`;
    const read = async (): Promise<Robots> => {
      const request = { url: new URL("/robots.txt", url.origin), from };
      const { status, text } = await this.#follow(request, (hop) => this.#inTurn(hop));
      if (status >= 500 || status === 429)
        throw new FetchError(`robots.txt is not available (HTTP ${status})`);
      return parseRobots(request.url.href, text);
    };
    const robots = this.#robots.get(key) ?? read();
    this.#robots.set(key, robots);
    return robots;
  }

  async #follow(request: Request, fetchOne: (hop: Request) => Promise<Reply>): Promise<Reply> {
    let hop = request;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      assertMayFollow(hop.url, hop.from);
      const reply = await fetchOne(hop);
      const url = URL.parse(reply.headers.location ?? "", hop.url.href);
      if (!REDIRECTS.includes(reply.status) || !url) return reply;
      hop = { ...request, url, from: reply.zone };
    }
    throw new FetchError(`it redirects more than ${MOST_REDIRECTS} times`);
  }

  #inTurn(request: Request, mostFailures: number = Infinity): Promise<Reply> {
    const host = this.#hostOf(request.url);
    return host.turn(async () => {
      if (this.#secondsToWait(request.url) > LONGEST_WAIT_SECONDS) {
        throw new FetchError("its host has asked to be left alone for now");
      }
      if (host.failures >= mostFailures) throw new FetchError("its host keeps failing");
      host.failures++;
      try {
        const reply = await this.#withRetries(request, host);
        if (!TRANSIENT_STATUSES.includes(reply.status)) host.failures = 0;
        return reply;
      } catch (error) {
        if (error instanceof FetchError && !error.isTransient) host.failures = 0;
        throw error;
      }
    });
  }

  #secondsToWait({ host }: URL): number {
    return ((this.#retryAfter.get(host) ?? 0) - Date.now()) / 1000;
  }

  async #withRetries(request: Request, host: Host): Promise<Reply> {
    const { signal } = this.#stop;
    for (let attempt = 1; ; attempt++) {
      const pause = Math.max(this.#timing.delay * 2 ** (attempt - 1), host.crawlDelay);
      await sleep(
        Math.max(0, host.lastEnd + pause * 1000 - performance.now(), this.#secondsToWait(request.url) * 1000),
        undefined,
        { signal },
      );
      try {
        const reply = await this.#connection(() => send(request, this.#timing.timeout, signal));
        if (!TRANSIENT_STATUSES.includes(reply.status)) return reply;
        const asked = Math.min(retryAfterSeconds(reply.headers["retry-after"]), LONGEST_RETRY_AFTER_SECONDS);
        if (asked > 0) this.#retryAfter.set(request.url.host, Date.now() + asked * 1000);
        if (asked > LONGEST_WAIT_SECONDS || attempt === ATTEMPTS) return reply;
      } catch (error) {
        if (!(error instanceof FetchError && error.isTransient) || attempt === ATTEMPTS) throw error;
      } finally {
        host.lastEnd = performance.now();
      }
    }
  }
}

function succeeded(reply: Reply): Reply {
  if (reply.status < 300 || reply.status === 304) return reply;
  throw new FetchError(`the server answered HTTP ${reply.status}`);
}
