/** How a file gets in: dropped or picked. */
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { FileChanged } from "../http.js";
import { Failure } from "./states.js";

interface Props {
  onFile(file: File): void;
  children: ComponentChildren;
}

/** A page that takes a file dropped anywhere on it. */
export function DropZone({ name, onFile, children }: Props & { name: string }): JSX.Element {
  const [isOver, setOver] = useState(false);
  return (
    <section
      class={isOver ? "page drop-zone dropping" : "page drop-zone"}
      aria-label={name}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        const file = event.dataTransfer?.files[0];
        if (file) onFile(file);
      }}
    >
      {children}
    </section>
  );
}

export function FileButton({ onFile, isPrimary, children }: Props & { isPrimary?: boolean }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // So that the same file, once corrected, can be picked again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

interface FailureProps extends Pick<Props, "onFile"> {
  error: Error;
  retry?(): void;
}

/** A failure to send a file. Where the file has changed, trying again cannot help, so it asks for the file. */
export function FileFailure({ error, retry, onFile }: FailureProps): JSX.Element {
  if (!(error instanceof FileChanged)) return <Failure error={error} retry={retry} />;
  return (
    <Failure error={error}>
      <FileButton onFile={onFile}>Choose the file again</FileButton>
    </Failure>
  );
}
