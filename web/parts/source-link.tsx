import type { JSX } from "preact";

/** A story's own page. The address comes from the user's file, so only a web address becomes a link. */
export function SourceLink({ link = "" }: { link?: string }): JSX.Element | null {
  if (!/^https?:\/\//i.test(link) || !URL.canParse(link)) return null;
  return (
    <a class="footnote" href={link} target="_blank" rel="noreferrer">
      Read it at {new URL(link).hostname}
    </a>
  );
}
