/** What a view shows when it has no result to show. */
import type { ComponentChildren, JSX } from "preact";
import { withoutFlags } from "../messages.js";
import { linkTo } from "../route.js";

export function Empty({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="state">
      <h1>{title}</h1>
      {children}
    </section>
  );
}

export function NoTimes(): JSX.Element {
  return (
    <Empty title="These stories have no times">
      <p>
        To see how emotions change, train a model in <a href={linkTo("audience")}>My audience</a> on rows that
        have a date.
      </p>
    </Empty>
  );
}

export function Loading({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="loading" role="status">
      <span class="pulse" />
      {children}
    </p>
  );
}

/** Says that something which the address names is not there. */
export function Notice({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="notice" role="status">
      {children}
    </p>
  );
}

interface FailureProps {
  error: Pick<Error, "message">;
  retry?(): void;
  /** Other ways out. */
  children?: ComponentChildren;
}

export function Failure({ error, retry, children }: FailureProps): JSX.Element {
  return (
    <div class="failure" role="alert">
      <p>{withoutFlags(error.message)}</p>
      {children}
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** The server's remarks on a file or a result. */
export function Notes({ notes }: { notes: string[] }): JSX.Element | null {
  return notes.length > 0 ? <p class="footnote notes">{notes.map(withoutFlags).join("\n")}</p> : null;
}
