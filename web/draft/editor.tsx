import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { paletteOf } from "../../src/base/palette.js";
import type { Forecast } from "../../src/server/schemas/results.js";
import { percent } from "../format.js";
import { Mix, Swatch } from "../parts/bars.js";
import { ranked } from "../shares.js";
import type { Requested } from "../use-request.js";
import { type Draft, type Headline, headlineOf, letterOf, MOST_HEADLINES } from "./draft.js";
import { MarkedField } from "./marked-field.js";
import { describeDifference } from "./wording.js";

interface Props {
  draft: Draft;
  /** One for each headline. */
  requests: Requested<Forecast>[];
  /** The place of the headline whose forecast is shown in full. */
  shown: number;
  onChange(draft: Draft): void;
  onFocus(headline: Headline): void;
}

function Glance({ request: { value, latest, isLoading } }: { request: Requested<Forecast> }): JSX.Element {
  const forecast = isLoading ? latest : value;
  if (!forecast?.top) {
    return (
      <div class="glance">
        <span class="mix" />
        <span class="quiet">{isLoading ? "Reading…" : forecast && "No forecast"}</span>
      </div>
    );
  }
  const palette = paletteOf(Object.keys(forecast.emotions));
  return (
    <div class={isLoading ? "glance stale" : "glance"} aria-busy={isLoading}>
      <Mix shares={forecast.emotions} palette={palette} />
      {isLoading ? (
        <span>Reading…</span>
      ) : (
        ranked(forecast.emotions)
          .slice(0, 3)
          .map(([label, share]) => (
            <Swatch key={label} colour={palette.get(label)}>
              {label} <b>{percent(share)}</b>
            </Swatch>
          ))
      )}
    </div>
  );
}

export function Editor({ draft, requests, shown, onChange, onFocus }: Props): JSX.Element {
  const { headlines } = draft;
  const hasRoom = headlines.length < MOST_HEADLINES;
  const [removed, setRemoved] = useState<{ headline: Headline; place: number }>();
  // Adding or removing a headline would otherwise leave the keyboard nowhere.
  const [toFocus, focusOn] = useState({ key: headlines[0].key });
  useLayoutEffect(
    () => document.getElementById(`headline-${toFocus.key}`)?.focus({ preventScroll: true }),
    [toFocus],
  );

  const insert = (headline: Headline, place: number): void => {
    if (!hasRoom) return;
    onChange({ ...draft, headlines: headlines.toSpliced(place, 0, headline) });
    focusOn({ key: headline.key });
    if (headline === removed?.headline) setRemoved(undefined);
  };
  const add = (): void => insert(headlineOf(""), headlines.length);
  const remove = (place: number): void => {
    onChange({ ...draft, headlines: headlines.toSpliced(place, 1) });
    focusOn({ key: (headlines[place + 1] ?? headlines[place - 1]).key });
    if (headlines[place].text.trim()) setRemoved({ headline: headlines[place], place });
  };

  return (
    <section class="editor">
      <h1>How will readers feel?</h1>
      <ol class="headlines">
        {headlines.map((headline, place) => (
          <li key={headline.key} class={place === shown ? "shown" : undefined}>
            <label for={`headline-${headline.key}`} class="letter">
              <span class="unseen">Headline </span>
              {letterOf(place)}
            </label>
            <MarkedField
              id={`headline-${headline.key}`}
              placeholder={place === 0 ? "Write a headline" : "Another way to put it"}
              value={headline.text}
              request={requests[place]}
              onFocus={() => onFocus(headline)}
              onInput={({ currentTarget: { value: text } }) =>
                onChange({ ...draft, headlines: headlines.with(place, { ...headline, text }) })
              }
              onKeyDown={(event) => {
                // While Chinese is being typed, Enter confirms a character.
                if (event.key !== "Enter" || event.isComposing) return;
                event.preventDefault();
                add();
              }}
            />
            {headlines.length > 1 && (
              <button
                type="button"
                class="plain"
                aria-label={`Remove headline ${letterOf(place)}`}
                // The second half of a double click lands on the button that has moved up.
                onClick={({ detail }) => detail < 2 && remove(place)}
              >
                ×
              </button>
            )}
            <Glance request={requests[place]} />
            {place > 0 && headline.text.trim() && (
              <p class="footnote difference">
                {describeDifference(requests[place].value, requests[0].value)}
              </p>
            )}
          </li>
        ))}
      </ol>
      <div class="actions">
        <button type="button" onClick={add} disabled={!hasRoom}>
          + Compare another headline
        </button>
        <span class="quiet" role="status">
          {removed && hasRoom && "Headline removed."}
        </span>
        {removed && hasRoom && (
          <button
            type="button"
            onClick={({ detail }) => detail < 2 && insert(removed.headline, removed.place)}
          >
            Undo
          </button>
        )}
      </div>
      <div class="story">
        <label class="eyebrow" for="story">
          Story <span class="aside">optional; read together with each headline</span>
        </label>
        <MarkedField
          id="story"
          placeholder="Paste or write the story"
          value={draft.story}
          request={requests[shown]}
          onInput={({ currentTarget }) => onChange({ ...draft, story: currentTarget.value })}
        />
      </div>
    </section>
  );
}
