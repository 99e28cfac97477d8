import { spawn } from "node:child_process";
import { once } from "node:events";
import { type OutgoingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { COMMAND } from "./command.js";
import { scratchPath } from "./files.js";

const running = new Set<ReturnType<typeof spawn>>();
afterAll(() => {
  for (const child of running) child.kill("SIGKILL");
});

type Call = { method?: string; headers?: OutgoingHttpHeaders; body?: string | Uint8Array };

/** Starts the built `moodcast serve` on a free loopback port. It is ended after the test file. */
export async function startServer(args: string[] = [], env = {}) {
  const child = spawn(process.execPath, [COMMAND, "serve", "--port", "0", ...args], {
    env: { ...process.env, MOODCAST_TOKEN: undefined, MOODCAST_MODELS: scratchPath("models"), ...env },
  });
  running.add(child);
  const exited = once(child, "close");
  let log = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (piece) => {
        log += piece;
        const [found] = /http:\S+(?=\n)/.exec(log) ?? [];
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(log)));
  });

  /** A request whose body the caller writes. Unlike fetch, it lets a test set any header. */
  function begin(path: string, { method = "POST", headers }: Call = {}) {
    const sending = request(url + path, {
      method,
      headers: { "content-type": "application/json", ...headers },
    });
    const answer = once(sending, "response").then(async ([response]) => {
      const raw = await text(response.setEncoding("utf8"));
      const isJson = response.headers["content-type"]?.includes("json");
      return { status: response.statusCode, headers: response.headers, raw, body: isJson && JSON.parse(raw) };
    });
    return { sending: sending.on("error", () => {}), answer };
  }
  function call(path: string, options: Call) {
    const { sending, answer } = begin(path, options);
    sending.end(options.body);
    return answer;
  }
  return {
    url,
    child,
    exited,
    begin,
    call,
    log: () => log,
    get: (path: string, headers?: OutgoingHttpHeaders) => call(path, { method: "GET", headers }),
    post: (path: string, body: unknown, headers?: OutgoingHttpHeaders) =>
      call(path, { body: JSON.stringify(body), headers }),
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
