/** The group that each story belongs to, by a column. */
import { InputError } from "../base/errors.js";
import { authorKey, type Document } from "../corpus/document.js";
import { shown } from "../corpus/faults.js";

const UNGROUPED = "(none)";
const FIELDS = ["audience", "author"] as const;
/** The usual names of the audience's column, which a stored story no longer has. */
const AUDIENCE_COLUMNS = ["audience", "page", "outlet", "channel"];

export function groupingsOf(documents: readonly Document[]): string[] {
  return FIELDS.filter((field) => documents.some((document) => document[field] !== undefined));
}

function cellOf({ columns, audience, author }: Document, by: string): unknown {
  if (columns && Object.hasOwn(columns, by)) return columns[by];
  return AUDIENCE_COLUMNS.includes(by) ? audience : by === "author" ? author : undefined;
}

/** Each document's group, in the first spelling that it has. */
export function groupsOf(documents: readonly Document[], by: string): string[] {
  const cells = documents.map((document) => cellOf(document, by));
  if (cells.every((cell) => cell === undefined)) {
    const known = groupingsOf(documents);
    const choices = known.length > 0 ? `Choose ${known.join(" or ")}, or read` : "Read";
    throw new InputError(
      `The stories have no ${shown(by)} to group by. ${choices} a file with that column kept.`,
    );
  }
  const spellings = new Map<string, string>();
  return cells.map((cell) => {
    const name =
      (typeof cell === "object" && cell ? JSON.stringify(cell) : String(cell ?? "")).trim() || UNGROUPED;
    const key = authorKey(name);
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key) as string;
  });
}
