/** Whole days in UTC, counted from 1970. Times without an offset are stored as UTC, so these are the file's own dates. */
import type { Days } from "./route.js";

export const DAY_MS = 86_400_000;

/** The first and last day. Both count. */
export type Span = [first: number, last: number];

/** NaN for anything that is not a time. */
export function dayOf(time: string = ""): number {
  return Math.floor(Date.parse(time) / DAY_MS);
}

export function isoDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().split("T")[0];
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(dayOf(text)) && isoDay(dayOf(text)) === text;
}

/** The days that an address names, open ends closed by `whole`. Undefined if it names none. */
export function periodOf({ since = "", until = "" }: Days, whole?: Span): Span | undefined {
  if (!whole || !(isDay(since) || isDay(until))) return undefined;
  const first = isDay(since) ? dayOf(since) : Math.min(whole[0], dayOf(until));
  const last = isDay(until) ? dayOf(until) : Math.max(whole[1], first);
  return first <= last ? [first, last] : [last, first];
}

/** A period as an address names it. */
export function daysOf(period?: Span): Days {
  return { since: period && isoDay(period[0]), until: period && isoDay(period[1]) };
}
