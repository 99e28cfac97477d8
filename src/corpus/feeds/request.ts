/** One HTTP request, within the address rule, a time limit and a size limit. */
import type { IncomingHttpHeaders } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import type { Dispatcher } from "undici";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { VERSION } from "../../base/package.js";
import type { Zone } from "./address.js";
import { FetchError } from "./errors.js";
import { routeTo } from "./route.js";

export const USER_AGENT: string = `moodcast/${VERSION}`;

export interface Request {
  url: URL;
  /** Where whoever gave us the address is. */
  from: Zone;
  headers?: Record<string, string>;
  /** Makes it a POST, of whose answer only the status and headers are read. */
  body?: string;
  /** The content types worth downloading. */
  types?: RegExp;
}

export interface Reply {
  url: URL;
  /** Where the server that answered is. */
  zone: Zone;
  status: number;
  headers: IncomingHttpHeaders;
  /** Empty unless the request succeeded. */
  text: string;
}

const TRANSIENT_FAULTS: Map<string | undefined, string> = new Map([
  ["ECONNREFUSED", "the connection was refused"],
  ["ECONNRESET", "the connection was cut"],
  ["UND_ERR_SOCKET", "the connection was cut"],
  ["UND_ERR_RES_CONTENT_LENGTH_MISMATCH", "the connection was cut"],
  ["ETIMEDOUT", "the connection timed out"],
  ["UND_ERR_CONNECT_TIMEOUT", "the connection timed out"],
  ["EAI_AGAIN", "the host's name could not be looked up"],
]);

export async function readWithinLimit(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) throw new FetchError("it is past the limit of 10 MB");
    read.push(chunk);
  }
  return Buffer.concat(read);
}

/** Feeds and pages declare their own encoding, in a header or in their first bytes. */
export function decodeMarkup(bytes: Buffer, contentType: string = ""): string {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(contentType)?.[1];
  return decodeBuffer(bytes, { transportLayerEncodingLabel, defaultEncoding: "utf-8" });
}

function unpacked(body: Readable, packing: string = ""): Readable {
  if (!/gzip|deflate|br/.test(packing)) return body;
  return pipeline(body, packing === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

function headersOf({ url: { username, password }, headers }: Request): Record<string, string> {
  const login = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
  return {
    "user-agent": USER_AGENT,
    accept: "*/*",
    "accept-encoding": "gzip, br",
    ...((username || password) && { authorization: `Basic ${login}` }),
    ...headers,
  };
}

async function replyOf(
  response: Dispatcher.ResponseData,
  { url, types, body: posted }: Request,
  zone: Zone,
): Promise<Reply> {
  const { statusCode: status, body } = response;
  // A body that is left unread fails when its connection is closed.
  body.on("error", () => {});
  const headers: IncomingHttpHeaders = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [name, [value].flat()[0]]),
  );
  const reply = { url, status, headers, text: "", zone };
  if (status >= 300 || posted !== undefined) return reply;
  const type = headers["content-type"];
  if (type && types && !types.test(type)) throw new FetchError("it is not a web page");
  const bytes = await readWithinLimit(unpacked(body, headers["content-encoding"]));
  return { ...reply, text: decodeMarkup(bytes, type) };
}

function restated(error: unknown): unknown {
  if (error instanceof FetchError || error instanceof InputError) return error;
  const transient = TRANSIENT_FAULTS.get(codeOf(error));
  const cause =
    codeOf(error) === "ENOTFOUND" ? "there is no such host" : messageOf(error) || String(codeOf(error));
  return new FetchError(transient ?? cause, transient !== undefined);
}

export async function send(request: Request, timeoutSeconds: number, signal?: AbortSignal): Promise<Reply> {
  const { url, from, body } = request;
  signal?.throwIfAborted();
  const { dispatcher, zone } = await routeTo(url, from, timeoutSeconds);
  const stop = (reason: Error): void => void dispatcher.destroy(reason);
  const onAbort = (): void => stop(new FetchError("the run has ended"));
  signal?.addEventListener("abort", onAbort);
  const timer = setTimeout(
    () => stop(new FetchError(`there was no whole answer within ${timeoutSeconds} s`, true)),
    timeoutSeconds * 1000,
  );
  try {
    const target = { origin: url.origin, path: url.pathname + url.search };
    const method = body === undefined ? "GET" : "POST";
    const response = await dispatcher.request({ ...target, method, body, headers: headersOf(request) });
    return await replyOf(response, request, await zone());
  } catch (error) {
    throw restated(error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
    await dispatcher.destroy();
  }
}
