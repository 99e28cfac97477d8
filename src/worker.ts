/** The entry point of a pool thread. */
import { TaskHost } from "./compute/task-host.js";
import type { TaskReply, TaskRequest } from "./compute/task-messages.js";
import { TASKS } from "./tasks.js";

const host = new TaskHost(TASKS);
let inHand: Promise<unknown> = Promise.resolve();

/** A thread may hold several parts, and takes them in turn. */
export default function answer(request: TaskRequest): Promise<TaskReply> {
  const reply = inHand.then(() => host.answer(request));
  inHand = reply;
  return reply;
}
