import { useEffect, useState } from "preact/hooks";
import type { Job, TrainingStatus } from "../../src/server/schemas/training.js";
import { fetchJob } from "../api.js";
import { Refused } from "../http.js";

export interface Followed {
  job?: Job;
  /** Why the job's state is not known now. */
  error?: Error;
  follow(job?: Job): void;
}

const POLL_MS = 500;

/** Follows a job on the server, and calls `onEnd` once it has stopped running. */
export function useJob(training: TrainingStatus | undefined, onEnd: (job: Job) => void): Followed {
  const [{ job, error }, setState] = useState<Omit<Followed, "follow">>({});
  const follow = (next?: Job): void => {
    setState({ job: next });
    if (next && next.state !== "running") onEnd(next);
  };
  // A job goes on through a reload, and another view or tab may have started one.
  useEffect(() => {
    const running = training?.jobs.find(({ state }) => state === "running");
    if (running && running.id !== job?.id) follow(running);
  }, [training]);
  useEffect(() => {
    if (job?.state !== "running") return undefined;
    const polling = new AbortController();
    const { signal } = polling;
    const wait = setTimeout(() => {
      fetchJob(job.id, signal).then(
        (next) => signal.aborted || follow(next),
        (failure: Error) => signal.aborted || setState(afterFailure(job, failure)),
      );
    }, POLL_MS);
    return () => {
      clearTimeout(wait);
      polling.abort();
    };
  }, [job, error]);
  return { job, error, follow };
}

/** A server that was restarted has forgotten its jobs. After any other failure the job may still be running. */
function afterFailure(job: Job, error: Error): Omit<Followed, "follow"> {
  if (!(error instanceof Refused && error.status === 404)) return { job, error };
  return {
    job: { ...job, state: "failed", error: "The server was restarted while it trained. Train again." },
  };
}
