/**
 * Stops a thread's part when its caller no longer wants it. The thread stops itself, at a checkpoint:
 * ending it from outside would lose its open models, and can crash the process in the midst of native code.
 */
import { MoodcastError } from "../base/errors.js";

/** One cell that threads share, since a busy thread reads no messages. */
export type CancelFlag = Int32Array;

let watched: CancelFlag | undefined;

export function cancelFlagOf(signal: AbortSignal): CancelFlag {
  const flag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const raise = (): void => void Atomics.store(flag, 0, 1);
  if (signal.aborted) raise();
  else signal.addEventListener("abort", raise, { once: true });
  return flag;
}

/** Names the flag of the part that this thread takes next. */
export function watchCancelFlag(flag: CancelFlag | undefined): void {
  watched = flag;
}

/** Throws if this thread's part is no longer wanted. Long loops call it where they leave nothing half changed. */
export function checkpoint(): void {
  if (watched && Atomics.load(watched, 0) === 1) throw new MoodcastError("The work was cancelled.");
}
