import type { JSX } from "preact";
import { counted } from "../../src/base/reporter.js";
import {
  type Community,
  eventFacts,
  eventParams,
  leadingWords,
  type Selection,
  type Story,
} from "../atlas.js";
import { storyCount } from "../format.js";
import { Mix, Swatch } from "../parts/bars.js";
import { LinkList } from "../parts/paged.js";
import { StoryLink } from "../parts/story-link.js";
import { linkHere } from "../route.js";
import type { Palette } from "../shares.js";

interface EventLinkProps {
  event: Community;
  palette: Palette;
  showsColour?: boolean;
}

export function EventLink({ event, palette, showsColour }: EventLinkProps): JSX.Element {
  return (
    <a class="entry" href={linkHere({ ...eventParams(event), story: undefined })}>
      <span class="entry-words">{leadingWords(event, 4)}</span>
      <span class="entry-title" dir="auto">
        {showsColour ? <Swatch colour={event.colour}>{event.title}</Swatch> : event.title}
      </span>
      <span class="entry-facts">{eventFacts(event)}</span>
      <Mix shares={event.emotions} palette={palette} />
    </a>
  );
}

interface StoryListProps {
  name: string;
  stories: (Story & { distance?: number })[];
  palette: Palette;
}

/** A story's address keeps the event or the search that led to it, which is where its way back leads. */
export function StoryList({ name, stories, palette }: StoryListProps): JSX.Element {
  return (
    <LinkList key={name} name={name} items={stories}>
      {(story) => <StoryLink story={story} href={linkHere({ story: story.id })} palette={palette} />}
    </LinkList>
  );
}

export function SearchResults(props: StoryListProps): JSX.Element {
  const { length } = props.stories;
  return (
    <section>
      <h2 class="eyebrow" aria-live="polite">
        {storyCount(length)} found
      </h2>
      {length === 0 && <p class="quiet">No title in this period holds all of those words.</p>}
      <StoryList {...props} />
    </section>
  );
}

interface EventListProps {
  selection: Selection;
  palette: Palette;
  showsColours: boolean;
}

export function EventList({
  selection: { events, stories },
  palette,
  showsColours,
}: EventListProps): JSX.Element {
  return (
    <section>
      <h2 class="eyebrow">
        {counted(events.size, "event")} <span class="aside">among {storyCount(stories.length)}</span>
      </h2>
      {events.size === 0 && (
        <p class="quiet">No stories form an event here. Try another setting, or more days.</p>
      )}
      <LinkList name="events" items={[...events.values()]}>
        {(event) => <EventLink event={event} palette={palette} showsColour={showsColours} />}
      </LinkList>
    </section>
  );
}
