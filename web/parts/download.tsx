import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../use-request.js";
import { Failure } from "./states.js";

interface Props {
  /** The name of the file to save. */
  name: string;
  content(): Promise<Blob> | Blob;
  /** What to show in place of the plain failure. */
  onError?(error: Error): JSX.Element;
  children: ComponentChildren;
}

/** A plain link could not carry the token, so the page fetches the file and hands it over. */
export function Download({ name, content, onError, children }: Props): JSX.Element {
  const { run, isBusy, error } = useAction(async () => {
    const href = URL.createObjectURL(await content());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  });
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => run()}>
        {children}
      </button>
      {error && (onError?.(error) ?? <Failure error={error} />)}
    </>
  );
}
