/** A story or post. Training needs one of `votes`, `label` and `labels`. */
export interface Document {
  /** The row's own id, digit for digit, or else its row number counted from 1. */
  id: string;
  /** Set when the row had no id, so that `id` is only its number. */
  generatedId?: true;
  /** ISO 8601. A time without an offset is taken as UTC. */
  time?: string;
  title?: string;
  text: string;
  author?: string;
  /** The page, outlet or channel whose readers saw it. */
  audience?: string;
  /** The address of the story that it shares, or else its own. */
  link?: string;
  /** How many readers chose each label. A label that the row does not mention has no key. */
  votes?: Record<string, number>;
  /** The labels whose cell was empty or null. They are 0 in `votes`, but the file gave no count. */
  blankVotes?: string[];
  label?: string;
  labels?: string[];
  /** The input columns that the `keep` option asked for, under the names given to it. No model reads them. */
  columns?: Record<string, unknown>;
}

/** What the library takes for a document: a bare text, or a row whose id may be missing. */
export type DocumentInput = string | (Omit<Document, "id"> & { id?: string | number | bigint });

/** What a model reads of a document. */
export function fullText({ title, text }: Pick<Document, "title" | "text">): string {
  return title ? `${title}\n${text}` : text;
}

/** The same for `Ann`, `ann` and `@ann`, and for an accent in either encoding. */
export function authorKey(author: string): string {
  return author
    .normalize("NFKC")
    .trim()
    .replace(/^@(?=.)/, "")
    .toLowerCase();
}

const ENDS_WITH_OFFSET = /T.*(Z|[+-]\d\d:?\d\d)$/;

/** A document's `time` in milliseconds since 1970, whatever the machine's time zone. */
export function timestampOf(time: string): number {
  return Date.parse(time.includes("T") && !ENDS_WITH_OFFSET.test(time) ? `${time}Z` : time);
}
