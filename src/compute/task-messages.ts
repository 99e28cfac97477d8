/** What a runner and a worker say to each other. */
import { InputError, MoodcastError, messageOf } from "../base/errors.js";
import type { CancelFlag } from "./cancellation.js";

export interface TaskRequest {
  task: string;
  /** Names the shared data, which is sent only to a host that answered `unprepared`. */
  key: string;
  shared?: object;
  part: unknown;
  cancelFlag?: CancelFlag;
}

export type TaskReply =
  | { status: "done"; result: unknown }
  | { status: "unprepared" }
  | { status: "failed"; name: string; message: string };

export function failureOf(error: unknown): TaskReply {
  return { status: "failed", name: error instanceof Error ? error.name : "Error", message: messageOf(error) };
}

/** A reply's result, or its failure thrown as the class it had where it happened. */
export function resultOf<Result>(reply: TaskReply): Result {
  if (reply.status === "done") return reply.result as Result;
  if (reply.status === "unprepared") throw new Error("A worker was not given its job's shared data.");
  throw new (reply.name === "InputError" ? InputError : MoodcastError)(reply.message);
}
