/** Runs an operation in a process of its own, which can be stopped at once and may run out of memory alone. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { MoodcastError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { resultOf, type TaskReply } from "../../compute/task-messages.js";
import type { FromProcess, Operations, Update } from "./messages.js";

interface Supervision {
  /** The working folder. */
  folder: string;
  /** Stops the process, unless it has begun to save. */
  signal: AbortSignal;
  onUpdate?(update: Update): void;
  /** The last chance to refuse the change, by throwing. */
  beforeSaving?(): void;
}

export async function runInProcess<Name extends keyof Operations>(
  name: Name,
  input: Operations[Name][0],
  { folder, signal, onUpdate, beforeSaving }: Supervision,
): Promise<Operations[Name][1]> {
  signal.throwIfAborted();
  const child = fork(packagePath("dist", "trainer.js"), {
    cwd: folder,
    // Its output could quote a user's text, which the server never logs.
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: process.execArgv.filter((flag) => flag.startsWith("--max-old-space")),
    serialization: "advanced",
  });
  let reply: TaskReply | undefined;
  let refusal: unknown;
  const stop = (reason: unknown): void => {
    refusal ??= reason;
    child.kill("SIGKILL");
  };
  const cancel = (): void => stop(signal.reason);
  const allowSaving = (): void => {
    if (refusal) return;
    try {
      beforeSaving?.();
      signal.removeEventListener("abort", cancel);
      child.send("save", () => {});
    } catch (error) {
      stop(error);
    }
  };
  signal.addEventListener("abort", cancel);
  child.on("message", (message: FromProcess): void => {
    if (message.type === "reply") reply = message.reply;
    else if (message.type === "ready") allowSaving();
    else onUpdate?.(message);
  });
  // A process that cannot be told is reported by its exit.
  child.send({ name, input }, () => {});
  const [code, killer] = await once(child, "close").finally(() =>
    signal.removeEventListener("abort", cancel),
  );
  if (refusal) throw refusal;
  if (reply) return resultOf(reply);
  throw new MoodcastError(
    `The work ended with ${killer ?? `exit code ${code}`}, most likely for lack of memory. Use fewer rows, or "fast".`,
  );
}
