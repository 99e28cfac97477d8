/** Paths into JSON rows, such as `post.author.handle` and `urls.0.href`. */
import type { Row } from "../formats/rows.js";

/** Starts a path at the object that holds the list of rows, as in `../channel.name`. */
export const ENVELOPE = "../";

export function childOf(value: unknown, key: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  return Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
}

export function valueAt(value: unknown, path: string): unknown {
  return path.split(".").reduce(childOf, value);
}

export function pathReader(path: string): (row: Row) => unknown {
  const isOutside = path.startsWith(ENVELOPE);
  const steps = path.slice(isOutside ? ENVELOPE.length : 0).split(".");
  return (row) => steps.reduce(childOf, isOutside ? row.envelope : row.values);
}
