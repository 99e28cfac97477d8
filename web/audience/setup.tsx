/** From a chosen export to the start of training: the upload, the columns, and the model's name. */
import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Columns, Job } from "../../src/server/schemas/training.js";
import { discardExport, previewExport, startJob, uploadExport } from "../api.js";
import { megabytes, percent, stemOf } from "../format.js";
import { optionWanted } from "../messages.js";
import { ColumnPicker, type Role } from "../parts/column-picker.js";
import { DateQuestion } from "../parts/date-question.js";
import { FileButton, FileFailure } from "../parts/intake.js";
import { Failure, Loading, Notes } from "../parts/states.js";
import { useAction, useRequest } from "../use-request.js";
import { Progress } from "./progress.js";

export interface Export {
  file: File;
  /** The model that it is to be added to. Without one, it makes a new model. */
  grows?: string;
}

interface Props extends Export {
  /** The names of the models in the server's folder. */
  taken: string[];
  /** Why the last training on this file stopped. A fault far down a file shows only then. */
  lastError?: string;
  onFile(file: File): void;
  onStart(job: Job): void;
  onClose(): void;
}

const ROLES: Role[] = ["text", "title", "time", "audience", "link", "id", "label"];
const LONGEST_NAME = 64;

/** A name for the model that the server accepts and that is free. */
function nameFor(file: File, taken: string[]): string {
  const words = stemOf(file.name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["audience"];
  const stem = words.join("-").slice(0, LONGEST_NAME - 4);
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

function Columned({ file, grows, taken, lastError, upload, ...on }: Props & { upload: string }): JSX.Element {
  const [columns, setColumns] = useState<Columns>({});
  const [name, setName] = useState(() => nameFor(file, taken));
  const [isQuick, setQuick] = useState(false);
  const preview = useRequest((signal) => previewExport(upload, columns, signal), [upload, columns]);
  const model = grows ?? name.trim();
  const mode = grows ? "grow" : taken.includes(model) ? "replace" : "new";
  const start = useAction(async () =>
    on.onStart(await startJob({ model, upload, columns, mode, fast: isQuick || undefined })),
  );
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [lastError]);

  const problem = preview.value?.problem;
  const isReady = preview.value !== undefined && !problem;
  const dateProblem = [problem, lastError].find(
    (message) => optionWanted(message) === "dateOrder" && !columns.dateOrder && columns.time !== "none",
  );
  const failures = [problem, lastError, preview.error?.message, start.error?.message];
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (isReady) start.run();
  };

  return (
    <section class="card" aria-busy={preview.isLoading}>
      <header class="card-head">
        <div>
          <h2 ref={heading} tabIndex={-1}>
            Check the columns
          </h2>
          <p class="footnote">
            {file.name} · {megabytes(file.size)}
          </p>
        </div>
        <FileButton onFile={on.onFile}>Choose another file</FileButton>
      </header>
      {dateProblem && (
        <DateQuestion problem={dateProblem} onAnswer={(answer) => setColumns({ ...columns, ...answer })} />
      )}
      {[...new Set(failures)].map(
        (message) => message && message !== dateProblem && <Failure key={message} error={{ message }} />,
      )}
      {preview.latest && (
        <ColumnPicker
          preview={preview.latest}
          columns={columns}
          roles={ROLES}
          hasVotes
          onChange={setColumns}
        />
      )}
      {!preview.latest && preview.isLoading && <Loading>Reading the first rows…</Loading>}
      {isReady && <Notes notes={preview.value?.notes ?? []} />}
      <form class="fields start" onSubmit={submit}>
        {!grows && (
          <label>
            The model’s name
            <input
              required
              maxLength={LONGEST_NAME}
              value={name}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
            />
          </label>
        )}
        {!grows && (
          <label class="tick">
            <input type="checkbox" checked={isQuick} onChange={() => setQuick(!isQuick)} />
            Words only: much quicker, less accurate
          </label>
        )}
        <button type="submit" class="primary" aria-disabled={!isReady || start.isBusy}>
          {{ new: "Train", replace: `Train, and replace “${model}”`, grow: `Add to “${model}”` }[mode]}
        </button>
        <button
          type="button"
          onClick={() => {
            // The server drops it by itself within the hour.
            discardExport(upload).catch(() => {});
            on.onClose();
          }}
        >
          Cancel
        </button>
      </form>
    </section>
  );
}

export function Setup(props: Props): JSX.Element {
  const { file, onFile, onClose } = props;
  const [sent, setSent] = useState(0);
  const { value: upload, error, retry } = useRequest((signal) => uploadExport(file, setSent, signal), [file]);
  if (upload) return <Columned key={upload} {...props} upload={upload} />;
  if (!error)
    return <Progress title={`Sending ${file.name}`} step={percent(sent)} share={sent} onCancel={onClose} />;
  return (
    <>
      <FileFailure error={error} retry={retry} onFile={onFile} />
      <button type="button" class="more" onClick={onClose}>
        Cancel
      </button>
    </>
  );
}
