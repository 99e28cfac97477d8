/** The report's sentences, which the page and the terminal share. */
import { counted, percent } from "../base/reporter.js";
import type { Driver } from "./drivers.js";
import type { Change, Changes } from "./mood.js";
import type { Report } from "./report.js";
import type { Surprise } from "./surprises.js";

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** Such as "25 May", from a day or a time. */
export function dayAndMonth(day: string): string {
  const date = new Date(day);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
}

/** Such as "25 to 31 May 2016". */
export function daysInWords({ since, until }: { since: string; until: string }): string {
  const inFull = (day: string): string => `${dayAndMonth(day)} ${new Date(day).getUTCFullYear()}`;
  if (since === until) return inFull(until);
  if (since.slice(0, 4) !== until.slice(0, 4)) return `${inFull(since)} to ${inFull(until)}`;
  return `${since.slice(0, 7) === until.slice(0, 7) ? Number(since.slice(8)) : dayAndMonth(since)} to ${inFull(until)}`;
}

/** A difference of shares in percentage points, with its sign. */
export function points(difference: number): string {
  const size = Math.abs(100 * difference).toFixed(1);
  return size === "0.0" ? size : `${difference > 0 ? "+" : "−"}${size}`;
}

/** The changes that exceed noise, largest first. */
export function realChanges(changes: Changes["emotions"]): [string, Change][] {
  return Object.entries(changes ?? {})
    .filter(([, { significant }]) => significant)
    .sort((a, b) => Math.abs(b[1].change) - Math.abs(a[1].change));
}

export function driverName({ name, stories }: Driver): string {
  return stories === 0 ? `${name} (now over)` : name;
}

export function surpriseInWords({ label, emotions, interval: [low, high] }: Surprise): string {
  const expected = low === high ? percent(low) : `${Math.round(100 * low)}–${percent(high)}`;
  return `${label} ${percent(emotions[label])}, where ${expected} was expected`;
}

function movesInWords(changes: Changes["emotions"]): string {
  return realChanges(changes)
    .map(
      ([label, { change }]) => `${label} ${change > 0 ? "rose" : "fell"} ${points(change).slice(1)} points`,
    )
    .join(", ");
}

/** What an editor should know first. */
export function summaryOf({ stories, reactions, emotions, changes, drivers, forecasts }: Report): string {
  const [top, share] = Object.entries(emotions).sort((a, b) => b[1] - a[1])[0];
  const volume = `${counted(stories, "story", "stories")}${reactions > 0 ? ` drew ${counted(Math.round(reactions), "reaction")}` : ""}.`;
  const lead = `The ${forecasts > 0 ? "forecast " : ""}mood is led by ${top}, at ${percent(share)}.`;
  if (!changes.emotions) return `${volume} ${lead}`;
  const moved = realChanges(changes.emotions);
  const weighted = movesInWords(changes.weighted);
  if (moved.length === 0 && !weighted)
    return `${volume} ${lead} No change from the period before exceeds noise.`;
  if (moved.length === 0)
    return `${volume} ${lead} By story no change exceeds noise, but by reactions ${weighted}.`;
  const [cause] = drivers[moved[0][0]].change.events;
  const because = cause
    ? ` The event that moved ${moved[0][0]} most${cause.stories === 0 ? ", by ending," : ""} was “${cause.name}”.`
    : "";
  return `${volume} ${lead} Against the period before, ${movesInWords(changes.emotions)}.${because}`;
}
