import "./audience.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";
import type { ModelCard } from "../../src/server/schemas/results.js";
import type { Job, TrainingStatus } from "../../src/server/schemas/training.js";
import { fetchTraining, startJob } from "../api.js";
import { megabytes, storyCount } from "../format.js";
import { DropZone, FileButton } from "../parts/intake.js";
import { Failure, Loading, Notes } from "../parts/states.js";
import { amend } from "../route.js";
import { useAction, useRequest } from "../use-request.js";
import { useJob } from "./jobs.js";
import { ModelPanel } from "./model.js";
import { JobProgress } from "./progress.js";
import { type Export, Setup } from "./setup.js";

interface Props {
  models: ModelCard[];
  isShown: boolean;
  onModelsChange(): void;
}

interface InvitationProps {
  training: TrainingStatus;
  onFile(file: File): void;
  onStart(job: Job): void;
}

function Invitation({ training: { models, mostBytes }, onFile, onStart }: InvitationProps): JSX.Element {
  const example = useAction(async () => onStart(await startJob({ example: true })));
  const isFirst = models.length === 0;
  return (
    <div class={isFirst ? "drop-target" : "drop-target slim"}>
      <h2>{isFirst ? "Drop an export here" : "Drop an export here for another model"}</h2>
      <p class="quiet">
        Your posts, with a count of each reaction: CSV, Excel or JSON as the platform wrote it, up to{" "}
        {megabytes(mostBytes)}. It goes to this server and nowhere else.
      </p>
      <div class="actions">
        <FileButton onFile={onFile} isPrimary={isFirst}>
          Choose a file
        </FileButton>
        {isFirst && (
          <button type="button" onClick={() => example.run()}>
            Try the example stories
          </button>
        )}
      </div>
      {example.error && <Failure error={example.error} />}
    </div>
  );
}

/** Takes the focus, since the progress that had it is gone. */
function Outcome({ job: { model, grown, notes } }: { job: Job }): JSX.Element {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => notice.current?.focus(), []);
  return (
    <div class="notice" role="status" ref={notice} tabIndex={-1}>
      <p>
        {grown
          ? `“${model}” gained ${storyCount(grown.added)} and ${counted(grown.updated, "update")}, and now has ${storyCount(grown.stories)}.`
          : `“${model}” is trained and saved.`}
      </p>
      <Notes notes={notes} />
    </div>
  );
}

export function AudienceView({ models, isShown, onModelsChange }: Props): JSX.Element {
  const { latest: training, error, retry } = useRequest(fetchTraining, [isShown]);
  const refresh = (): void => {
    retry();
    onModelsChange();
  };
  const [chosen, setChosen] = useState<Export>();
  const followed = useJob(training, ({ state }) => {
    if (state !== "done") return;
    setChosen(undefined);
    refresh();
  });
  const { job, follow } = followed;
  const isRunning = job?.state === "running";
  // The other views then open on the new model.
  useEffect(() => {
    if (job?.state === "done" && isShown) amend({ model: job.model });
  }, [job]);

  if (!training)
    return error ? <Failure error={error} retry={retry} /> : <Loading>Looking for your models…</Loading>;
  const { writable, mostBytes, folder } = training;
  const take = (file: File, grows?: string): void => {
    if (!writable || isRunning) return;
    follow(undefined);
    setChosen({ file, grows });
  };
  const close = (): void => {
    follow(undefined);
    setChosen(undefined);
  };
  const forget = (): void => {
    close();
    amend({ model: undefined });
    refresh();
  };
  const isTooLarge = chosen !== undefined && chosen.file.size > mostBytes;
  const hasSetup = chosen !== undefined && !isTooLarge;

  return (
    <DropZone name="My audience" onFile={(file) => take(file, chosen?.grows)}>
      <h1>Teach it how your own readers feel</h1>
      {error && <Failure error={error} retry={retry} />}
      {!writable && (
        <p class="notice">This server is read-only, so its models cannot be trained, grown or deleted.</p>
      )}
      {isTooLarge && (
        <Failure
          error={{
            message: `${chosen.file.name} is past the limit of ${megabytes(mostBytes)}. Export fewer days.`,
          }}
        />
      )}
      {job && isRunning && <JobProgress {...followed} job={job} />}
      {job?.state === "done" && <Outcome job={job} />}
      {job?.error && !hasSetup && <Failure error={{ message: job.error }} />}
      {hasSetup && (
        // It stays through the training, so that after a failure its columns and its upload are still there.
        <div class="stack" hidden={isRunning}>
          <Setup
            {...chosen}
            taken={training.models.map(({ name }) => name)}
            lastError={job?.error}
            onFile={(file) => take(file, chosen.grows)}
            onStart={follow}
            onClose={close}
          />
        </div>
      )}
      {training.models.map((trained, place) => (
        <ModelPanel
          key={trained.name}
          trained={trained}
          card={models.find(({ name }) => name === trained.name)}
          isOpen={place === 0}
          canChange={writable && !isRunning}
          onGrow={(file) => take(file, trained.name)}
          onDeleted={forget}
        />
      ))}
      {writable && !hasSetup && !isRunning && (
        <Invitation training={training} onFile={take} onStart={follow} />
      )}
      <p class="footnote">
        Models are kept in <code>{folder}</code>.
      </p>
    </DropZone>
  );
}
