/** The entry point of the training process, which performs one operation and ends. */
import { once } from "node:events";
import { failureOf, type TaskReply } from "../../compute/task-messages.js";
import type { FromProcess, Operations } from "./messages.js";
import { OPERATIONS, type Supervisor } from "./operations.js";

const PROGRESS_MS = 200;

let lastProgress = 0;

function send(message: FromProcess, then: () => void = () => {}): void {
  process.send?.(message, then);
}

const supervisor: Supervisor = {
  reporter: {
    note: (note: string): void => send({ type: "note", note }),
    warn: (note: string): void => send({ type: "note", note }),
    progress(activity: string, done: number, total?: number): void {
      if (done !== total && performance.now() - lastProgress < PROGRESS_MS) return;
      lastProgress = performance.now();
      send({ type: "progress", progress: { activity, done, total } });
    },
  },
  begin: (step: string): void => send({ type: "step", step }),
  async readyToSave(): Promise<void> {
    send({ type: "ready" });
    await once(process, "message");
  },
};

// Nobody wants the result of a server that was killed.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C reaches the whole process group, and the server decides what may finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

process.once("message", async ({ name, input }: { name: keyof Operations; input: never }): Promise<void> => {
  const reply = await OPERATIONS[name](input, supervisor).then(
    (result): TaskReply => ({ status: "done", result }),
    failureOf,
  );
  send({ type: "reply", reply }, () => process.exit(0));
});
