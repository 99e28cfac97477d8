/** What the server and its training process say to each other. */
import type { TaskReply } from "../../compute/task-messages.js";
import type { Columns, Job, Preview } from "../schemas/training.js";

export interface Export {
  /** Relative to the process's working folder, so that messages name the file as its user does. */
  file: string;
  columns?: Columns;
}

export interface Learning extends Export {
  /** The model's file. */
  path: string;
  fast?: boolean;
  accurate?: boolean;
  encoder?: string;
  threads?: number;
}

export type Outcome = Pick<Job, "verdict" | "grown">;

/** Each operation's input and result. */
export interface Operations {
  preview: [Export, Preview];
  train: [Learning, Outcome];
  grow: [Learning, Outcome];
  copy: [{ path: string; copy: string; stories: boolean }, undefined];
}

export type Update =
  | { type: "step"; step: string }
  | { type: "note"; note: string }
  | { type: "progress"; progress: NonNullable<Job["progress"]> };

/** After `ready`, the process waits to be told that it may save. Until then, killing it changes nothing. */
export type FromProcess = Update | { type: "ready" } | { type: "reply"; reply: TaskReply };
