/** Puts a period's report together from its stories and their forecasts. See docs/report.md. */
import { counted } from "../base/reporter.js";
import { byName, range } from "../compute/arrays.js";
import type { Forecast } from "../models/forecast.js";
import { byCentrality } from "../network/clustering/cluster.js";
import { DEFAULT_LINKAGE, groupByLinkage } from "../network/clustering/linkage.js";
import { storyVectors } from "../network/clustering/story-vectors.js";
import { EventIds } from "../network/event-ids.js";
import { EventDescriber, type NewsEvent, type RatedStories } from "../network/events.js";
import { referenceTo, type StoryReference, votedStories } from "../network/stories.js";
import { type Disagreement, findDisagreements } from "./disagreements.js";
import { type Driver, findDrivers } from "./drivers.js";
import { type Changes, changesOf, type Mood, moodOf, type Shares } from "./mood.js";
import { type NamedPart, type Part, splitBy } from "./parts.js";
import { type Days, dayOf, nameOfDay, type Periods } from "./period.js";
import { findSurprises, type Surprise } from "./surprises.js";

export interface Drivers {
  events: Driver[];
  sections: Driver[];
}

export interface Report extends Mood {
  /** The first and last day. Both count. */
  since: string;
  until: string;
  /** The first and last day of all the stories. */
  span: { from: string; to: string };
  labels: string[];
  emotions: Shares;
  /** As many days, just before. */
  previous: Mood & { since: string; until: string };
  changes: Changes;
  /** Each day of both periods that lies within `span`. */
  days: (Mood & { day: string })[];
  /** Largest first, with only their stories of the period. */
  events: NewsEvent[];
  /** Largest first. */
  sections: (Mood & { name: string; previous: Mood })[];
  /** For each label, what lifts it most, and what pushes most in the direction of its change. */
  drivers: Record<string, Drivers & { change: Drivers }>;
  /** Furthest first. */
  surprises: Surprise[];
  /** Which model forecast the period, in a sentence. */
  forecaster: string;
  by: string | null;
  /** Some values that `by` can take. */
  groupings: string[];
  /** Largest first. */
  groups: (Mood & { name: string; previous: Mood; changes: Changes })[];
  disagreements: Disagreement[];
  /** By id, the most central stories of each event that the report singles out. */
  references: Record<string, StoryReference & { group?: string }>;
  /** What was left out or stood in for, and why. */
  notes: string[];
}

export interface Findings extends Part, Pick<Report, "forecaster" | "by" | "groupings" | "notes"> {
  rated: RatedStories;
  periods: Periods;
  /** For the period's stories that the forecaster had not seen. */
  forecasts: Map<number, Forecast>;
  sections: Map<number, string | null>;
  groupOf?: (story: number) => string;
}

interface Happening extends NamedPart {
  event: NewsEvent;
  /** The stories that `event` describes, most central first. */
  central(): number[];
}

export const LEADING_EVENTS = 12;
const STORIES_AN_EVENT = 4;
/** Ten years. A longer chart of days shows nothing. */
const MOST_DAYS = 3660;

/** Events are found among all the stories, so that they and their ids are those of `events`. */
function happeningsOf({ rated, current, previous }: Findings): Happening[] {
  const vectors = storyVectors(rated.stories);
  const describer = new EventDescriber(rated, vectors);
  const ids = new EventIds(rated.stories, rated.heirs);
  const [isCurrent, isPrevious] = [new Set(current), new Set(previous)];
  return groupByLinkage(vectors, DEFAULT_LINKAGE)
    .groups.flatMap((members): Happening | [] => {
      const now = members.filter((story) => isCurrent.has(story));
      const before = members.filter((story) => isPrevious.has(story));
      const shown = now.length > 1 ? now : before;
      if (shown.length < 2) return [];
      const event = describer.describe(shown, ids.of(members));
      const central = (): number[] => byCentrality(vectors, shown);
      return {
        id: event.id,
        name: event.title,
        link: event.link,
        current: now,
        previous: before,
        event,
        central,
      };
    })
    .sort((a, b) => b.current.length - a.current.length);
}

function daysOf(rated: RatedStories, { periods, current, previous }: Findings): Report["days"] {
  const last = Math.min(periods.current[1], periods.span[1]);
  const first = Math.max(periods.previous[0], periods.span[0], last - MOST_DAYS + 1);
  const byDay = range(last - first + 1).map((): number[] => []);
  for (const story of previous.concat(current)) byDay[dayOf(rated.stories.times[story]) - first]?.push(story);
  return byDay.map((members, day) => ({ day: nameOfDay(first + day), ...moodOf(rated, members) }));
}

function named([first, last]: Days): { since: string; until: string } {
  return { since: nameOfDay(first), until: nameOfDay(last) };
}

/** Votes alone make the mood, as long as most of the period's stories have some. */
function measured({ rated, current }: Findings): RatedStories {
  const voted = new Set(votedStories(rated.stories));
  const isMostlyVoted = 2 * current.filter((story) => voted.has(story)).length >= current.length;
  return isMostlyVoted ? { ...rated, forecasts: undefined } : rated;
}

function caveatsOf({ stories, voted, forecasts }: Mood, previous: Mood, { periods }: Findings): string[] {
  const unrated = stories - voted - forecasts;
  return [
    forecasts > 0 && `Forecasts stand in for the votes of ${counted(forecasts, "story", "stories")}.`,
    unrated > 0 && `The mood leaves out ${counted(unrated, "story", "stories")} with no votes.`,
    previous.stories === 0 && "There are no stories in the period before, so there is no change to show.",
    previous.stories > 0 &&
      periods.span[0] > periods.previous[0] &&
      `The data starts on ${nameOfDay(periods.span[0])}, part-way through the period before.`,
  ].filter((note) => note !== false);
}

export function buildReport(findings: Findings): Report {
  const { periods, current, previous, forecaster, by, groupings, groupOf } = findings;
  const rated = measured(findings);
  const { labels, stories } = rated;
  const [mood, earlier] = [moodOf(rated, current), moodOf(rated, previous)];
  const happenings = happeningsOf(findings);
  const ongoing = happenings.filter((happening) => happening.current.length > 1);
  const sections = splitBy(findings, (story) => findings.sections.get(story) ?? undefined);
  const [byEvent, bySection] = [happenings, sections].map((parts) => findDrivers(rated, findings, parts));
  const disagreements = groupOf ? findDisagreements(rated, ongoing, groupOf) : [];
  const moodsOf = (part: NamedPart): Mood & { name: string; previous: Mood } => ({
    name: part.name,
    ...moodOf(rated, part.current),
    previous: moodOf(rated, part.previous),
  });
  const singledOut = new Set([
    ...ongoing.slice(0, LEADING_EVENTS).map(({ id }) => id),
    ...byEvent.flatMap(({ level, change }) => level.concat(change).map(({ id }) => id)),
    ...disagreements.map(({ event }) => event),
  ]);
  const referred = happenings.flatMap(({ id, central }) =>
    singledOut.has(id) ? central().slice(0, STORIES_AN_EVENT) : [],
  );
  return {
    ...named(periods.current),
    span: { from: nameOfDay(periods.span[0]), to: nameOfDay(periods.span[1]) },
    labels,
    ...mood,
    emotions: mood.emotions as Shares,
    previous: { ...named(periods.previous), ...earlier },
    changes: changesOf(rated, current, previous),
    days: daysOf(rated, findings),
    events: ongoing.map(({ event }) => event),
    sections: sections.map(moodsOf),
    drivers: byName(
      labels,
      labels.map((_, label) => ({
        events: byEvent[label].level,
        sections: bySection[label].level,
        change: { events: byEvent[label].change, sections: bySection[label].change },
      })),
    ),
    surprises: findSurprises(rated, findings.forecasts, ongoing, groupOf),
    forecaster,
    by,
    groupings,
    groups: (groupOf ? splitBy(findings, groupOf) : []).map((group) => ({
      ...moodsOf(group),
      changes: changesOf(rated, group.current, group.previous),
    })),
    disagreements,
    references: Object.fromEntries(
      referred.map((story) => [
        stories.ids[story],
        { ...referenceTo(stories, story), group: groupOf?.(story) },
      ]),
    ),
    notes: [...findings.notes, ...caveatsOf(mood, earlier, findings)],
  };
}
