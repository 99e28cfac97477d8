import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Job } from "../../src/server/schemas/training.js";
import { cancelJob } from "../api.js";
import { Failure } from "../parts/states.js";
import { useAction } from "../use-request.js";
import type { Followed } from "./jobs.js";

interface Props {
  title: string;
  step: string;
  /** How much of the step is done, if that is known. */
  share?: number;
  onCancel(): void;
}

/** Takes the focus, since the button that started the work is gone. */
export function Progress({ title, step, share, onCancel }: Props): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="card progress">
      <header class="card-head">
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        <button type="button" onClick={({ detail }) => detail < 2 && onCancel()}>
          Cancel
        </button>
      </header>
      <progress key={share === undefined} aria-label={title} value={share} />
      <p class="quiet" role="status">
        {step}
      </p>
    </section>
  );
}

export function JobProgress({ job, error, follow }: Followed & { job: Job }): JSX.Element {
  const cancel = useAction(async () => follow(await cancelJob(job.id)));
  const { activity, done = 0, total } = job.progress ?? {};
  const failure = cancel.error ?? error;
  return (
    <>
      <Progress
        title={job.mode === "grow" ? `Adding to “${job.model}”` : `Training “${job.model}”`}
        step={
          cancel.isBusy ? "Stopping…" : [job.step, activity?.replace(/:$/, "")].filter(Boolean).join(" · ")
        }
        share={total ? done / total : undefined}
        onCancel={() => cancel.run()}
      />
      {failure && <Failure error={failure} />}
    </>
  );
}
