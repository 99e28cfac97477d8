/** The days that a report covers, and the same number before them. Days are in UTC. */
import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import { shown } from "../corpus/faults.js";
import { DAY_MS } from "../network/clustering/story-vectors.js";

export interface PeriodOptions {
  /** The first day, as YYYY-MM-DD. @default six days before `until` */
  since?: string;
  /** The last day, which counts whole. @default the last day of the data */
  until?: string;
}

/** Days since 1970. Both count. */
export type Days = [first: number, last: number];

export interface Periods {
  current: Days;
  previous: Days;
  /** From the first story to the last. */
  span: Days;
}

const WEEK = 7;

export function dayOf(time: number): number {
  return Math.floor(time / DAY_MS);
}

export function nameOfDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().split("T")[0];
}

export function isWithin([first, last]: Days, time: number): boolean {
  return dayOf(time) >= first && dayOf(time) <= last;
}

function parseDay(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const day = /^\d{4}-\d\d-\d\d$/.test(text) ? dayOf(Date.parse(text)) : Number.NaN;
  // Date.parse takes 30 February for a day in March.
  if (!Number.isNaN(day) && nameOfDay(day) === text) return day;
  throw new InputError(`${flag} must be a day such as 2024-05-31, not ${shown(String(text))}.`);
}

export function parsePeriod({ since, until }: PeriodOptions): Partial<Days> {
  const [first, last] = [parseDay("--since", since), parseDay("--until", until)];
  if (first !== undefined && last !== undefined && first > last)
    throw new InputError(`--since ${since} is after --until ${until}. Swap them.`);
  return [first, last];
}

export function choosePeriods(times: Float64Array, options: PeriodOptions): Periods {
  const dated = times.filter((time) => !Number.isNaN(time)).sort();
  if (dated.length === 0) {
    throw new InputError(
      'No story has a time, so there is no period to report on. Give each row a "time", or name the column with --time.',
    );
  }
  const span: Days = [dayOf(dated[0]), dayOf(dated[dated.length - 1])];
  const [since, last = Math.max(span[1], since ?? span[1])] = parsePeriod(options);
  const first = since ?? last - WEEK + 1;
  if (!dated.some((time) => isWithin([first, last], time))) {
    const data = `${counted(dated.length, "story", "stories")} with a time`;
    throw new InputError(
      `There are no stories from ${nameOfDay(first)} to ${nameOfDay(last)}. The data has ${data}, from ${nameOfDay(span[0])} to ${nameOfDay(span[1])}: choose --since and --until within that.`,
    );
  }
  return { current: [first, last], previous: [2 * first - last - 1, first - 1], span };
}
