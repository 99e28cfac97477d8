import "./network.css";
import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import {
  type Atlas,
  eventParams,
  findEvent,
  missingEvent,
  NO_EVENT_COLOUR,
  type Story,
  select,
} from "../atlas.js";
import { daysOf, periodOf } from "../days.js";
import { Legend } from "../parts/bars.js";
import { Segmented } from "../parts/segmented.js";
import { Failure, Loading, Notice } from "../parts/states.js";
import { amend, type Params } from "../route.js";
import { search } from "../search.js";
import type { Requested } from "../use-request.js";
import { GroupingControls, TimeSlider } from "./controls.js";
import { EventDetails, StoryDetails } from "./details.js";
import { EventList, SearchResults } from "./lists.js";
import { StoryMapCanvas } from "./map.js";
import type { Look } from "./sheet.js";

interface Props {
  atlas: Atlas;
  params: Params;
  /** The request for the map. Until it has a value, `atlas` is that of other settings. */
  request: Requested<unknown>;
}

/** The stories whose id is the query, or whose titles hold every word of it. */
function searchStories(stories: Story[], query: string): Story[] | undefined {
  if (!query.trim()) return undefined;
  const byId = stories.filter(({ id }) => id === query.trim());
  return [...new Set([...byId, ...search(stories, query, ({ title }) => title)])];
}

export function NetworkView({ atlas, params, request }: Props): JSX.Element {
  const { palette, span } = atlas;
  const colouring = params.colour === "event" ? "event" : "emotion";
  const query = params.search ?? "";
  const period = periodOf(params, span);
  const selection = useMemo(() => select(atlas, period), [atlas, period?.[0], period?.[1]]);
  const story = useMemo(() => atlas.stories.find(({ id }) => id === params.story), [atlas, params.story]);
  const named = findEvent(atlas, params);
  const event = selection.events.get(story ? story.event : (named?.id ?? null));
  const found = useMemo(() => searchStories(selection.stories, query), [selection, query]);
  const subject = useMemo(() => event?.stories ?? (story ? [story] : found), [event, story, found]);

  const drawn = useMemo(() => new Set([...selection.stories, story]), [selection, story]);
  const lit = useMemo(() => subject && new Set([...subject, story]), [subject, story]);
  const lookOf = useCallback(
    (dot: Story): Look => {
      if (!drawn.has(dot)) return undefined;
      const colour =
        colouring === "event" ? selection.events.get(dot.event)?.colour : palette.get(dot.top ?? "");
      return { colour: colour ?? NO_EVENT_COLOUR, isFaint: lit ? !lit.has(dot) : false };
    },
    [selection, drawn, lit, colouring],
  );

  return (
    <div class="network">
      <h1 class="unseen">Network</h1>
      <div class="toolbar">
        <Segmented
          legend="Colour by"
          choices={{ emotion: "Emotion", event: "Event" }}
          value={colouring}
          onChange={(colour) => amend({ colour: colour === "event" ? colour : undefined })}
        />
        <GroupingControls atlas={atlas} grouping={params} />
        {span && span[0] < span[1] && (
          <TimeSlider whole={span} period={period ?? span} onChange={(days) => amend(daysOf(days))} />
        )}
      </div>
      <div class="map-frame" aria-busy={!request.value}>
        <StoryMapCanvas
          atlas={atlas}
          selection={selection}
          lookOf={lookOf}
          story={story}
          subject={subject}
          subjectKey={JSON.stringify([story?.id, event?.id, query])}
        />
        {colouring === "emotion" && <Legend palette={palette} />}
        {request.isLoading && <Loading>Finding the events again…</Loading>}
        {request.error && <Failure error={request.error} retry={request.retry} />}
      </div>
      <section class="sidebar" aria-label="Events and stories" aria-busy={!request.value}>
        <input
          type="search"
          aria-label="Search the stories"
          placeholder="Search the stories"
          dir="auto"
          value={query}
          onInput={({ currentTarget }) =>
            amend({ search: currentTarget.value || undefined, story: undefined, ...eventParams() })
          }
        />
        {params.story !== undefined && !story && <Notice>This model has no story “{params.story}”.</Notice>}
        {params.event !== undefined && !story && !event && <Notice>{missingEvent(named)}</Notice>}
        {story && (
          <StoryDetails
            key={story.id}
            atlas={atlas}
            story={story}
            event={event}
            origin={named ? "event" : "list"}
          />
        )}
        {!story && event && <EventDetails key={event.id} atlas={atlas} event={event} />}
        {!story && !event && found && (
          <SearchResults name={`search ${query}`} stories={found} palette={palette} />
        )}
        {!story && !event && !found && (
          <EventList selection={selection} palette={palette} showsColours={colouring === "event"} />
        )}
      </section>
    </div>
  );
}
