/** Requests to the Hugging Face hub: through any proxy, tried again after a passing fault, and resumed if cut. */
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { type Dispatcher, fetch, type Response } from "undici";
import { codeOf, fileError, InputError, MoodcastError, messageOf } from "../../base/errors.js";
import { VERSION } from "../../base/package.js";
import { proxyAgent } from "../../base/proxy.js";
import { counted, type Reporter } from "../../base/reporter.js";
import { retryAfterSeconds, TRANSIENT_STATUSES } from "../../base/retry.js";
import { accessToken, hubUrl, isOffline, timeoutSeconds } from "./hub-settings.js";

/** A file as a repository lists it. Only large files come with their SHA-256. */
export interface HubFile {
  path: string;
  size: number;
  lfs?: { oid: string };
}

/** The hub could not be reached, or did not deliver. The message is the cause alone. */
export class HubUnavailable extends Error {}

/** A fault that may pass. */
class Setback extends HubUnavailable {
  readonly waitSeconds: number;

  constructor(message: string, waitSeconds: number = 0) {
    super(message);
    this.waitSeconds = waitSeconds;
  }
}

const RETRY_PAUSES_SECONDS: number[] = [0.5, 1, 2, 4, 8];
/** The hub counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 300;
/** A connection that was made and then lost. With no network at all, the user should hear at once. */
const CUT_CONNECTION =
  /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH))$/;

function innermost(error: unknown): unknown {
  return error instanceof Error && error.cause ? innermost(error.cause) : error;
}

function asUnavailable(error: unknown): HubUnavailable {
  if (error instanceof HubUnavailable) return error;
  const [code = "", cause] = [codeOf(innermost(error)), messageOf(innermost(error)).split("\n")[0]];
  return CUT_CONNECTION.test(code) ? new Setback(cause) : new HubUnavailable(cause || code);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** Talks of one repository. */
export class HubClient {
  readonly #name: string;
  readonly #dispatcher: Dispatcher;
  readonly #reporter: Reporter;

  static async session<Result>(
    name: string,
    reporter: Reporter,
    use: (hub: HubClient) => Promise<Result>,
  ): Promise<Result> {
    if (isOffline()) throw new HubUnavailable("HF_HUB_OFFLINE is set");
    const timeout = 1000 * timeoutSeconds();
    const dispatcher = await proxyAgent({ headersTimeout: timeout, bodyTimeout: timeout });
    return use(new HubClient(name, dispatcher, reporter)).finally(() => dispatcher.destroy());
  }

  private constructor(name: string, dispatcher: Dispatcher, reporter: Reporter) {
    this.#name = name;
    this.#dispatcher = dispatcher;
    this.#reporter = reporter;
  }

  async commitOf(reference: string): Promise<string> {
    const url = `${hubUrl()}/api/models/${this.#name}/revision/${encodeURIComponent(reference)}`;
    return String((await this.#json<{ sha?: string }>(url)).body?.sha);
  }

  async list(commit: string): Promise<HubFile[]> {
    const files: HubFile[] = [];
    let url: string | undefined = `${hubUrl()}/api/models/${this.#name}/tree/${commit}?recursive=true`;
    while (url) {
      const page: { body: HubFile[]; next?: string } = await this.#json<HubFile[]>(url);
      if (!Array.isArray(page.body)) throw new HubUnavailable("its list of files is not one");
      files.push(...page.body);
      url = page.next;
    }
    return files;
  }

  async readJson<Content>(commit: string, file: string): Promise<Content> {
    return (await this.#json<Content>(this.#urlOf(commit, file))).body;
  }

  /** Carries on from what any earlier try or run left. The caller holds the lock. `advance` hears the bytes so far. */
  async download(
    commit: string,
    file: HubFile,
    path: string,
    advance: (bytes: number) => void,
  ): Promise<void> {
    const partial = `${path}.incomplete`;
    mkdirSync(dirname(path), { recursive: true });
    await this.#persist(
      async (): Promise<void> => {
        await this.#append(this.#urlOf(commit, file.path), partial, file.size, advance);
        const size = sizeOf(partial);
        if (size < file.size) throw new Setback(`${size} of ${file.size} bytes arrived`);
        if (size === file.size && (!file.lfs || (await sha256Of(partial)) === file.lfs.oid)) return;
        rmSync(partial);
        throw new Setback(`${file.path} arrived damaged`);
      },
      () => sizeOf(partial),
    );
    renameSync(partial, path);
  }

  #urlOf(commit: string, file: string): string {
    return `${hubUrl()}/${this.#name}/resolve/${commit}/${file}`;
  }

  async #append(url: string, partial: string, size: number, advance: (bytes: number) => void): Promise<void> {
    const held = sizeOf(partial);
    if (held > 0 && held >= size) return;
    const { status, body } = await this.#send(url, {
      "accept-encoding": "identity",
      ...(held > 0 && { range: `bytes=${held}-` }),
    });
    // A server that knows no ranges sends the whole file again.
    let received = status === 206 ? held : 0;
    let fault: unknown;
    async function* pieces(): AsyncGenerator<Uint8Array> {
      try {
        for await (const piece of body ?? []) {
          yield piece;
          received += piece.length;
          advance(received);
          if (received > size) return;
        }
      } catch (error) {
        // Thrown later, so that what has arrived reaches the disk.
        fault = error;
      }
    }
    await pipeline(pieces(), createWriteStream(partial, { flags: status === 206 ? "a" : "w" })).catch(
      (error: unknown) => Promise.reject(fileError(partial, error)),
    );
    if (fault) throw fault;
  }

  #json<Body>(url: string): Promise<{ body: Body; next?: string }> {
    return this.#persist(async () => {
      const response = await this.#send(url);
      const [, next] = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("link") ?? "") ?? [];
      return { body: (await response.json()) as Body, next: next && new URL(next, url).href };
    });
  }

  async #send(url: string, given: Record<string, string> = {}): Promise<Response> {
    // `fetch` keeps the token from the other hosts that a download is redirected to.
    const token = url.startsWith(`${hubUrl()}/`) && accessToken();
    const headers = {
      ...given,
      "user-agent": `moodcast/${VERSION}`,
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(url, { headers, dispatcher: this.#dispatcher });
    if (response.ok) return response;
    await response.body?.cancel();
    throw this.#failureOf(response);
  }

  #failureOf({ status, headers }: Response): Error {
    const name = this.#name;
    if (headers.get("x-error-code") === "GatedRepo") {
      return new InputError(
        `${name}: this encoder is gated. Accept its terms at ${hubUrl()}/${name}.\nThen set HF_TOKEN to that account's token, or run "hf auth login".`,
      );
    }
    if ([401, 403, 404].includes(status)) {
      const remedy = accessToken()
        ? "and that your Hugging Face token is valid"
        : "or set HF_TOKEN if the encoder is private";
      return new InputError(
        `${name}: there is no such folder, and ${hubUrl()} offers no such encoder or revision (HTTP ${status}).\nCheck the name, ${remedy}.`,
      );
    }
    if (!TRANSIENT_STATUSES.includes(status)) return new HubUnavailable(`HTTP ${status}`);
    const [, reset = 0] = (status === 429 && /;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")) || [];
    const wait = Math.ceil(retryAfterSeconds(headers.get("retry-after")) || Number(reset));
    if (wait <= LONGEST_WAIT_SECONDS) return new Setback(`HTTP ${status}`, wait);
    return new HubUnavailable(`HTTP ${status}, and it asks to be left for ${counted(wait, "second")}`);
  }

  /** A try that gets further than any before it, by `progress`, starts the count of tries afresh. */
  async #persist<Result>(attempt: () => Promise<Result>, progress: () => number = () => 0): Promise<Result> {
    for (let failures = 0, furthest = progress(); ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (error instanceof MoodcastError) throw error;
        if (progress() > furthest) [failures, furthest] = [0, progress()];
        const fault = asUnavailable(error);
        if (!(fault instanceof Setback) || failures === RETRY_PAUSES_SECONDS.length) throw fault;
        const seconds = Math.max(fault.waitSeconds, RETRY_PAUSES_SECONDS[failures]);
        this.#reporter.note(
          `The hub did not deliver (${fault.message}). Trying again in ${counted(seconds, "second")}.`,
        );
        await pause(1000 * seconds);
      }
    }
  }
}
