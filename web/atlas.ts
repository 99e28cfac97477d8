/** The story map, arranged for the views. Every count, list and share of a view comes from one `Selection`. */
import { colourAt, paletteOf } from "../src/base/palette.js";
import { consensusOf } from "../src/metrics/consensus.js";
import type { MappedStory, StoryEvent, StoryMap } from "../src/server/schemas/events.js";
import { dayOf, type Span } from "./days.js";
import { spanName, storyCount } from "./format.js";
import type { Params } from "./route.js";
import { type Amounts, hasVotes, leaderOf, meanOf, type Palette, sharesOfStory } from "./shares.js";

export interface Story extends MappedStory {
  /** Its position in the map's stories. */
  index: number;
  /** Its readers' shares, or the forecast that stands in for them. */
  shares: Amounts;
  top?: string;
  /** NaN without a time. */
  day: number;
}

/** An event as far as it lies in a selection. */
export interface Community
  extends Pick<StoryEvent, "id" | "title" | "words" | "central" | "cmp" | "cvp" | "mn"> {
  stories: Story[];
  /** How many stories it has at any time. */
  wholeSize: number;
  emotions: Amounts;
  span?: Span;
  colour: string;
}

export interface Atlas extends Pick<StoryMap, "method" | "threshold" | "cohesion" | "edges" | "events"> {
  stories: Story[];
  palette: Palette;
  /** Absent if no story has a time. */
  span?: Span;
}

/** The stories of a period, and what they hold of each event. */
export interface Selection {
  stories: Story[];
  /** By id, largest first. */
  events: Map<string | null, Community>;
}

/** The palette's grey is left for stories outside any event. */
const GREY_INDEX = 11;
export const NO_EVENT_COLOUR: string = colourAt(GREY_INDEX);

function spanOf(stories: readonly Story[]): Span | undefined {
  let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { day } of stories) {
    if (day < first) first = day;
    if (day > last) last = day;
  }
  return first <= last ? [first, last] : undefined;
}

export function atlasOf({ labels, stories: mapped, ...map }: StoryMap): Atlas {
  const stories = mapped.map((story, index): Story => {
    const shares = sharesOfStory(story);
    return { ...story, index, shares, top: leaderOf(shares), day: dayOf(story.time) };
  });
  return { ...map, stories, palette: paletteOf(labels), span: spanOf(stories) };
}

function communityOf(
  { id, title, words, central, size }: StoryEvent,
  rank: number,
  stories: Story[],
): Community {
  const voted = stories.filter(hasVotes);
  return {
    ...{ id, title, words, central, stories, wholeSize: size },
    ...consensusOf(voted.map(({ votes }) => Float64Array.from(Object.values(votes)))),
    emotions: meanOf(stories.map(({ shares }) => shares)),
    span: spanOf(stories),
    colour: colourAt(rank < GREY_INDEX ? rank : rank + 1),
  };
}

/** Without a period it has every story, those without a time too. */
export function select(atlas: Atlas, period?: Span): Selection {
  const stories = atlas.stories.filter(({ day }) => !period || (day >= period[0] && day <= period[1]));
  const byEvent = Map.groupBy(stories, ({ event }) => event);
  const events = atlas.events
    .flatMap((event, rank) => {
      const members = byEvent.get(event.id);
      return members ? communityOf(event, rank, members) : [];
    })
    .sort((a, b) => b.stories.length - a.stories.length);
  return { stories, events: new Map(events.map((event) => [event.id, event])) };
}

/** How an address names an event. */
export function eventParams(event?: Pick<StoryEvent, "id" | "central">): Params {
  return { event: event?.id, via: event?.central };
}

/** The event that an address names or, if that id is gone, the one that now holds its central story. */
export function findEvent({ events, stories }: Atlas, { event, via }: Params): StoryEvent | undefined {
  if (event === undefined) return undefined;
  const withId = (wanted?: string | null): StoryEvent | undefined => events.find(({ id }) => id === wanted);
  return withId(event) ?? withId(stories.find(({ id }) => id === via)?.event);
}

/** Why a view does not show the event that its address names. */
export function missingEvent(found?: StoryEvent): string {
  return found
    ? `The event “${found.title}” has no stories in these days.`
    : "The event that this address names is not there. Its stories were removed, or no longer form one.";
}

/** An event's size and dates, in a line. */
export function eventFacts({ stories: { length }, wholeSize, span }: Community): string {
  const size =
    length < wholeSize ? `${length.toLocaleString("en")} of ${storyCount(wholeSize)}` : storyCount(length);
  return span ? `${size} · ${spanName(span)}` : size;
}

export function leadingWords({ words }: Pick<StoryEvent, "words">, count: number): string {
  return words.slice(0, count).join(" · ");
}
