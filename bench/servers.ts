import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../src/base/package.js";

export const SERVE: string[] = [
  process.execPath,
  packagePath("bin", "moodcast.js"),
  "serve",
  "--fast",
  "--port",
  "0",
];

/** Runs `use` against a server that prints its loopback address once it listens, then ends the server. */
export async function withServer<Result>(
  [command, ...args]: string[],
  use: (url: string) => Promise<Result>,
  env: NodeJS.ProcessEnv = {},
): Promise<Result> {
  const server = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(server, "exit");
  let log = "";
  try {
    return await use(
      await new Promise((resolve, reject) => {
        server.stderr.on("data", (piece: Buffer): void => {
          log += piece;
          const [url] = /http:\/\/127\.0\.0\.1:[1-9]\d*(?=\s)/.exec(log) ?? [];
          if (url) resolve(url);
        });
        exited.then(() => reject(new Error(`${command} failed:\n${log}`)), reject);
      }),
    );
  } finally {
    server.kill();
    await exited;
  }
}

export async function post(url: string, body: object): Promise<void> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${answer}`);
}

/** Resident megabytes after each round of posts that the server has never seen. */
export async function memoryOf(
  server: string,
  texts: string[],
  postsARound: number,
  rounds: number,
): Promise<number[]> {
  const megabytes: number[] = [];
  for (let sent = 0; megabytes.length < rounds; ) {
    for (let batch = 0; batch < postsARound / texts.length; batch++)
      await post(`${server}/analyze`, {
        texts: texts.map((text) => `${text} #word${(sent++).toString(36)}`),
      });
    const metrics = await (await fetch(`${server}/metrics`)).text();
    megabytes.push(Math.round(Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]) / 1e6));
  }
  return megabytes;
}
