/** How the explorer reaches the server, and what it says when it cannot. */
import { withToken } from "./token.js";

export type Query = Record<string, string | number | boolean | string[] | undefined>;

interface Call {
  /** @default "POST" with a body, else "GET" */
  method?: "GET" | "POST" | "DELETE";
  query?: Query;
  /** A file goes as it is, and anything else as JSON. */
  body?: object;
  signal?: AbortSignal;
}

/** A browser will not read a picked file again once it has changed on the disk. */
export class FileChanged extends Error {
  constructor({ name }: File) {
    super(`${name} has changed since you chose it. Choose it again.`);
  }
}

/** The server's own answer that it would not or could not. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string = `The server answered ${status}.`) {
    super(message);
    this.status = status;
  }
}

const NO_ANSWER = "The server does not answer. Is “moodcast serve” still running?";

function addressOf(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** An unreadable file fails a request just as a dead server does, so the file is tried to tell which it was. */
async function causeOfSilence(body?: object): Promise<never> {
  if (body instanceof File) {
    await body
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new FileChanged(body)));
  }
  throw new Error(NO_ANSWER);
}

async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refused(response.status, error);
}

export function call(path: string, { method, query, body, signal }: Call = {}): Promise<Response> {
  const content =
    body && (body instanceof File ? body : new Blob([JSON.stringify(body)], { type: "application/json" }));
  return withToken((headers) =>
    fetch(addressOf(path, query), {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: content,
      signal,
    }).catch(() => causeOfSilence(body)),
  ).then(accepted);
}

export async function callForJson<Result>(path: string, options?: Call): Promise<Result> {
  return (await call(path, options)).json();
}

/** Sends a large file. `fetch` cannot tell how much of one has gone. */
export function sendFile(
  path: string,
  file: File,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Response> {
  const send = (headers: Record<string, string>): Promise<Response> =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const request = new XMLHttpRequest();
      request.open("POST", addressOf(path, { name: file.name }));
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
      request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = request.onabort = reject;
      signal.addEventListener("abort", () => request.abort());
      request.send(file);
    });
  return withToken((headers) => send(headers).catch(() => causeOfSilence(file))).then(accepted);
}
