/** The sidebar's account of one event or one story. */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";
import { type Atlas, type Community, eventFacts, eventParams, type Story } from "../atlas.js";
import { day, storyCount } from "../format.js";
import { Bars } from "../parts/bars.js";
import { isInControl } from "../parts/paged.js";
import { SourceLink } from "../parts/source-link.js";
import { linkHere, type Params } from "../route.js";
import { hasVotes, totalOf } from "../shares.js";
import { EventLink, StoryList } from "./lists.js";

interface HeadingProps {
  title: string;
  facts: string;
  /** Where the way back leads. */
  back: { to: string; params: Params };
}

/** Takes the focus, since the link that led here is gone. */
function Heading({ title, facts, back }: HeadingProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.closest(".sidebar")?.scrollTo(0, 0);
    if (!isInControl()) heading.current?.focus();
  }, []);
  return (
    <header>
      <a class="back" href={linkHere(back.params)}>
        ← Back to the {back.to}
      </a>
      <h2 ref={heading} tabIndex={-1} dir="auto">
        {title}
      </h2>
      <p class="entry-facts">{facts}</p>
    </header>
  );
}

export function EventDetails({ atlas, event }: { atlas: Atlas; event: Community }): JSX.Element {
  const unvoted = event.stories.filter(({ forecast }) => forecast).length;
  const votes = event.stories.some(hasVotes) ? Math.round(event.mn).toLocaleString("en") : undefined;
  const scores = [
    ["Agreement", event.cmp?.toFixed(2), "CMP: the mean correlation between its stories’ votes"],
    ["Spread", event.cvp?.toFixed(2), "CVP: the variance of those correlations"],
    ["Votes a story", votes, "MN: the mean number of votes"],
  ];
  return (
    <>
      <Heading title={event.title} facts={eventFacts(event)} back={{ to: "list", params: eventParams() }} />
      <p class="chips">
        {event.words.map((word) => (
          <span key={word} class="chip">
            {word}
          </span>
        ))}
      </p>
      <Bars shares={event.emotions} palette={atlas.palette} />
      {unvoted > 0 && <p class="footnote">Forecasts stand in for {storyCount(unvoted)} without votes.</p>}
      <dl class="scores">
        {scores.map(([name, value, meaning]) => (
          <div key={name} title={meaning}>
            <dt>{name}</dt>
            <dd>{value ?? "–"}</dd>
          </div>
        ))}
      </dl>
      <section>
        <h3 class="eyebrow">Its stories</h3>
        <StoryList name={`event ${event.id}`} stories={event.stories} palette={atlas.palette} />
      </section>
    </>
  );
}

interface StoryProps {
  atlas: Atlas;
  story: Story;
  event?: Community;
  /** What it was opened from. */
  origin: "event" | "list";
}

export function StoryDetails({ atlas, story, event, origin }: StoryProps): JSX.Element {
  const linked = useMemo(
    () =>
      atlas.edges
        .filter(([from, to]) => from === story.index || to === story.index)
        .map(([from, to, distance]) => ({ ...atlas.stories[from === story.index ? to : from], distance }))
        .sort((a, b) => a.distance - b.distance),
    [atlas, story],
  );
  const votes = story.forecast
    ? "no votes, so a forecast"
    : counted(Math.round(totalOf(story.votes)), "vote");
  const facts = [story.time && day(story.time), story.audience, votes, story.id].filter(Boolean).join(" · ");
  return (
    <>
      <Heading title={story.title} facts={facts} back={{ to: origin, params: { story: undefined } }} />
      <Bars shares={story.shares} palette={atlas.palette} />
      <SourceLink link={story.link} />
      {event && (
        <section>
          <h3 class="eyebrow">Part of the event</h3>
          <EventLink event={event} palette={atlas.palette} />
        </section>
      )}
      <section>
        <h3 class="eyebrow">Linked stories</h3>
        {linked.length === 0 && <p class="quiet">No other story is close enough.</p>}
        <StoryList name={`story ${story.id}`} stories={linked} palette={atlas.palette} />
      </section>
    </>
  );
}
