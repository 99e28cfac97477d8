import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Community, eventFacts, leadingWords, type Selection } from "../atlas.js";
import { Leader } from "../parts/bars.js";
import { usePaged } from "../parts/paged.js";
import { amend } from "../route.js";
import { type Palette, ranked } from "../shares.js";
import { Axis, Volume } from "./chart.js";
import { type Calendar, type Tally, talliesOf, tallyOf, type Weighting } from "./periods.js";

interface Props {
  selection: Selection;
  calendar: Calendar;
  weighting: Weighting;
  palette: Palette;
  /** The emotion whose drivers come first. Without one, the largest events do. */
  order?: string;
  chosen?: Community;
  onChoose(event?: Community): void;
}

const PAGE = 12;

export function EventRows({
  selection,
  calendar,
  weighting,
  palette,
  order,
  chosen,
  onChoose,
}: Props): JSX.Element {
  const rows = useMemo(() => {
    // An event's part in all of an emotion is its share of it times its size.
    const weightOf = (tally: Tally): number => tally[weighting] * (order ? (tally.shares[order] ?? 0) : 1);
    return Array.from(selection.events.values(), (event) => ({
      event,
      tally: tallyOf(event.stories, weighting),
    })).sort((a, b) => weightOf(b.tally) - weightOf(a.tally));
  }, [selection, weighting, order]);
  const [shown, more] = usePaged(rows, PAGE);
  return (
    <section class="card">
      <header class="card-head">
        <h2>By event</h2>
        <select
          aria-label="Order of the events"
          value={order ?? ""}
          onChange={({ currentTarget }) => amend({ order: currentTarget.value || undefined })}
        >
          <option value="">Largest first</option>
          {Array.from(palette.keys(), (label) => (
            <option key={label} value={label}>
              Those that drive “{label}”
            </option>
          ))}
        </select>
      </header>
      {rows.length === 0 && <p class="quiet">No stories form an event in these days.</p>}
      <div>
        {rows.length > 0 && (
          <div class="event-row">
            <Axis calendar={calendar} />
          </div>
        )}
        {shown.map(({ event, tally: { shares } }) => {
          const label = order ?? ranked(shares)[0]?.[0];
          return (
            <button
              key={event.id}
              type="button"
              class="event-row"
              aria-pressed={event === chosen}
              onClick={() => onChoose(event === chosen ? undefined : event)}
            >
              <span class="event-name">
                <span class="entry-words">{leadingWords(event, 4)}</span>
                <span class="entry-title" dir="auto">
                  {event.title}
                </span>
                <span class="entry-facts">{eventFacts(event)}</span>
              </span>
              <Volume
                tallies={talliesOf(event.stories, calendar, weighting)}
                weighting={weighting}
                palette={palette}
              />
              {label in shares ? (
                <Leader label={label} shares={shares} palette={palette} />
              ) : (
                <span class="quiet">No reactions</span>
              )}
            </button>
          );
        })}
      </div>
      {more}
    </section>
  );
}
