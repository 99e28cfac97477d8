import { counted } from "../src/base/reporter.js";
import { DAY_MS, type Span } from "./days.js";

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** A difference of shares in percentage points, with its sign. */
export function points(difference: number): string {
  const rounded = Math.round(100 * difference);
  return rounded === 0 ? "0" : `${rounded > 0 ? "+" : "−"}${Math.abs(rounded)}`;
}

export function day(time: string | number): string {
  return DAYS.format(new Date(time));
}

export function days(from: string | number, to: string | number): string {
  return DAYS.formatRange(new Date(from), new Date(to));
}

export function spanName([first, last]: Span): string {
  return days(first * DAY_MS, last * DAY_MS);
}

export function storyCount(count: number): string {
  return counted(count, "story", "stories");
}

export function range([low, high]: readonly number[]): string {
  return `${Math.round(100 * low)}–${Math.round(100 * high)}%`;
}

export function megabytes(bytes: number): string {
  return `${bytes < 1e7 ? Math.max(0.1, bytes / 1e6).toFixed(1) : Math.round(bytes / 1e6)} MB`;
}

export function languageName(code: string): string {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
}

/** A file's name without its endings. */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*(\.gz)?$/i, "");
}
