/** Turns results and failures into responses. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError, MoodcastError } from "../base/errors.js";
import { Refusal } from "./refusal.js";

export const JSON_TYPE = "application/json";

const API_HEADERS: Record<string, string> = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};
/** A list longer than this is written a slice at a time, so that other requests get their turns. */
const SLICE_ROWS = 1000;

/** A body that is sent as it is. */
export function reply(body: string | ReadableStream<Uint8Array>, type: string): Response {
  return new Response(body, { headers: { "content-type": type, ...API_HEADERS } });
}

/** A download. Its name is escaped as RFC 8187 asks. */
export function replyFile(body: ReadableStream<Uint8Array>, name: string): Response {
  const response = reply(body, "application/octet-stream");
  const escaped = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  response.headers.set("content-disposition", `attachment; filename*=UTF-8''${escaped}`);
  return response;
}

function isLong(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > SLICE_ROWS;
}

async function* jsonPieces(result: object): AsyncGenerator<string> {
  let opening = "{";
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined) continue;
    yield `${opening}${JSON.stringify(key)}:${isLong(value) ? "" : JSON.stringify(value)}`;
    opening = ",";
    if (!isLong(value)) continue;
    for (let start = 0; start < value.length; start += SLICE_ROWS) {
      yield (start === 0 ? "[" : ",") + JSON.stringify(value.slice(start, start + SLICE_ROWS)).slice(1, -1);
      await nextTurn();
    }
    yield "]";
  }
  yield "}";
}

export function replyJson(result: object): Response {
  if (!Object.values(result).some(isLong)) return reply(JSON.stringify(result), JSON_TYPE);
  return reply(ReadableStream.from(jsonPieces(result)).pipeThrough(new TextEncoderStream()), JSON_TYPE);
}

export function replyFailure(error: unknown): Response {
  const { status, headers } =
    error instanceof Refusal ? error : { status: error instanceof InputError ? 400 : 500, headers: {} };
  const message = error instanceof MoodcastError ? error.message : "The server failed to answer.";
  return new Response(JSON.stringify({ error: message }), {
    status,
    headers: { "content-type": JSON_TYPE, ...API_HEADERS, ...headers },
  });
}
