/** Sorts the stories into calendar periods. */
import { PERIODS, type Period, startOf } from "../../src/posts/periods.js";
import type { Story } from "../atlas.js";
import { DAY_MS, dayOf, isoDay, type Span } from "../days.js";
import { spanName } from "../format.js";
import { type Amounts, meanOf, sharesOf, sumOf, totalOf } from "../shares.js";

export interface Calendar {
  step: Period;
  /** Every period of the span: its days within the span, its name, and a short name for an axis. */
  periods: { days: Span; name: string; tick: string }[];
}

/** Whether each story counts once, or each reaction. */
export type Weighting = "stories" | "reactions";

export interface Tally {
  stories: number;
  reactions: number;
  /** Empty if there is nothing to take shares of. */
  shares: Amounts;
}

/** How many columns a chart has unless asked for more, and how many it can draw at all. */
const [USUAL_COLUMNS, MOST_COLUMNS] = [64, 370];

function formatter(options: Intl.DateTimeFormatOptions): (time: number) => string {
  return new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" }).format;
}

const date = formatter({ day: "numeric", month: "short" });

const FORMS: Record<Period, { longestDays: number; tick: typeof date }> = {
  day: { longestDays: 1, tick: date },
  week: { longestDays: 7, tick: date },
  month: { longestDays: 31, tick: formatter({ month: "short", year: "numeric" }) },
  year: { longestDays: 366, tick: formatter({ year: "numeric" }) },
};

/** The steps that cut a span into no more than `columns` periods, finest first. */
export function stepsFor([first, last]: Span, columns: number = MOST_COLUMNS): Period[] {
  return PERIODS.filter((step) => step === "year" || last - first < columns * FORMS[step].longestDays);
}

/** By the step that is asked for, if a chart can draw it, or else by the finest that reads well. */
export function calendarOf(span: Span, asked?: string): Calendar {
  const step = stepsFor(span).find((known) => known === asked) ?? stepsFor(span, USUAL_COLUMNS)[0];
  const { longestDays, tick } = FORMS[step];
  const startAround = (day: number): number => dayOf(startOf(step, day * DAY_MS));
  const periods: Calendar["periods"] = [];
  for (let start = startAround(span[0]); start <= span[1]; ) {
    const next = startAround(start + longestDays);
    const days: Span = [Math.max(start, span[0]), Math.min(next - 1, span[1])];
    periods.push({ days, name: spanName(days), tick: tick(days[0] * DAY_MS) });
    start = next;
  }
  return { step, periods };
}

export function tallyOf(stories: readonly Story[], weighting: Weighting): Tally {
  const votes = sumOf(stories.map((story) => story.votes));
  const reactions = totalOf(votes);
  const shares = weighting === "reactions" ? sharesOf(votes) : meanOf(stories.map((story) => story.shares));
  return { stories: stories.length, reactions, shares: totalOf(shares) > 0 ? shares : {} };
}

/** A tally for each period. Stories without a time are in none. */
export function talliesOf(
  stories: readonly Story[],
  { step, periods }: Calendar,
  weighting: Weighting,
): Tally[] {
  const keyOf = (day: number): string => startOf(step, day * DAY_MS);
  const byPeriod = Map.groupBy(stories, ({ time, day }) => time && keyOf(day));
  return periods.map(({ days }) => tallyOf(byPeriod.get(keyOf(days[0])) ?? [], weighting));
}

/** The chart's numbers, a row for each period. One with nothing to take shares of has empty cells. */
export function tableOf({ periods }: Calendar, tallies: Tally[], labels: string[]): (string | number)[][] {
  const rows = tallies.map(({ stories, reactions, shares }, at) => [
    ...periods[at].days.map(isoDay),
    stories,
    reactions,
    ...labels.map((label) => (label in shares ? Number(shares[label].toFixed(6)) : "")),
  ]);
  return [["since", "until", "stories", "reactions", ...labels], ...rows];
}
