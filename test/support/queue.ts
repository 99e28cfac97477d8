import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { COMMAND } from "./command.js";
import { queueServerCommand } from "./queue-server.js";

const running = new Set<ChildProcess>();

/** Starts a process and waits until it prints `ready`. */
async function start(command: string, args: string[], ready: string, env = {}) {
  // Another folder, so that nothing can lean on the sender's relative paths.
  const child = spawn(command, args, { cwd: tmpdir(), env: { ...process.env, ...env } });
  running.add(child);
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (output) => String(output).includes(ready) && resolve(undefined));
    }
    child.once("exit", () => reject(new Error(`${command} ended before it was ready.`)));
  });
  return child;
}

export function startQueueServer(port: number, ...settings: string[]) {
  const [command, ...args] = queueServerCommand(port);
  return start(command, [...args, ...settings], "Ready to accept");
}

export function startWorker(url: string, env = {}) {
  return start(process.execPath, [COMMAND, "worker", "--queue", url, "--threads", "1"], "Taking work", env);
}

export async function stop(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL") {
  if (running.delete(child) && child.kill(signal)) await once(child, "exit");
  return child.exitCode;
}

export async function stopAll() {
  await Promise.all([...running].map((child) => stop(child)));
}
