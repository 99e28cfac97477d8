import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { paletteOf } from "../../src/base/palette.js";
import { counted } from "../../src/base/reporter.js";
import type { ModelCard } from "../../src/server/schemas/results.js";
import type { TrainedModel } from "../../src/server/schemas/training.js";
import { deleteModel, exportModel } from "../api.js";
import { days, megabytes, storyCount } from "../format.js";
import { Download } from "../parts/download.js";
import { FileButton } from "../parts/intake.js";
import { Failure } from "../parts/states.js";
import { linkTo } from "../route.js";
import { useAction } from "../use-request.js";
import { VerdictDetails } from "./verdict.js";

interface Props {
  trained: TrainedModel;
  card?: ModelCard;
  /** Whether its verdict is laid out in full. */
  isOpen: boolean;
  canChange: boolean;
  onGrow(file: File): void;
  onDeleted(): void;
}

function Deletion({ name, onDeleted }: Pick<Props, "onDeleted"> & { name: string }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const deletion = useAction(() => deleteModel(name).then(onDeleted));
  useEffect(() => (isAsking ? dialog.current?.showModal() : dialog.current?.close()), [isAsking]);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Delete
      </button>
      <dialog ref={dialog} aria-label={`Delete ${name}`} onClose={() => setAsking(false)}>
        <h2>Delete “{name}”?</h2>
        <p>Its file and the stories in it go for good. Download it first to keep a copy.</p>
        {deletion.error && <Failure error={deletion.error} />}
        <div class="actions">
          <button type="button" onClick={() => setAsking(false)}>
            Keep it
          </button>
          <button type="button" class="primary" onClick={() => deletion.run()}>
            Delete for good
          </button>
        </div>
      </dialog>
    </>
  );
}

/** A model in the server's folder: its verdict, the views that show it, and what can be done with it. */
export function ModelPanel({ trained, card, isOpen, canChange, onGrow, onDeleted }: Props): JSX.Element {
  const { name, bytes, verdict } = trained;
  const hasStories = Boolean(card?.stories);
  const facts = [
    card && storyCount(card.stories || card.documents),
    card?.period && days(...card.period),
    card?.audiences && counted(card.audiences.length, "audience"),
    megabytes(bytes),
  ];
  return (
    <section class="card model" aria-label={name}>
      <header class="card-head">
        <div>
          <h2>{name}</h2>
          <p class="footnote">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div class="actions">
          {hasStories && card?.period && (
            <a class="button primary" href={linkTo("report", { model: name })}>
              See the report
            </a>
          )}
          <a class="button" href={linkTo("draft", { model: name })}>
            Try a headline
          </a>
        </div>
      </header>
      <p class="lead">
        {verdict?.summary ?? "It has no verdict: it was not trained here, or on too few stories to score."}
      </p>
      {verdict && (
        <details open={isOpen}>
          <summary>Scores, weak spots and worst misses</summary>
          <VerdictDetails verdict={verdict} palette={paletteOf(verdict.labels.map(({ label }) => label))} />
        </details>
      )}
      <div class="actions">
        {canChange && hasStories && <FileButton onFile={onGrow}>Add a newer export</FileButton>}
        <Download name={`${name}.moodcast`} content={() => exportModel(name, true)}>
          Download
        </Download>
        {hasStories && (
          <Download name={`${name}-weights.moodcast`} content={() => exportModel(name, false)}>
            Download without its stories
          </Download>
        )}
        {canChange && <Deletion name={name} onDeleted={onDeleted} />}
      </div>
    </section>
  );
}
