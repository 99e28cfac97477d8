import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import {
  type Atlas,
  type Community,
  eventParams,
  findEvent,
  missingEvent,
  type Story,
  select,
} from "../atlas.js";
import { daysOf, periodOf, type Span } from "../days.js";
import { spanName, storyCount } from "../format.js";
import { Download } from "../parts/download.js";
import { PeriodPicker } from "../parts/period-picker.js";
import { Segmented } from "../parts/segmented.js";
import { NoTimes, Notice } from "../parts/states.js";
import { amend, groupingOf, linkTo, type Params } from "../route.js";
import { ShareChart } from "./chart.js";
import { csvFile } from "./csv.js";
import { EventRows } from "./event-rows.js";
import {
  type Calendar,
  calendarOf,
  stepsFor,
  tableOf,
  talliesOf,
  tallyOf,
  type Weighting,
} from "./periods.js";

interface Props {
  atlas: Atlas;
  params: Params;
  model: string;
}

interface ControlsProps {
  whole: Span;
  period?: Span;
  calendar: Calendar;
  weighting: Weighting;
}

function Controls({ whole, period, calendar, weighting }: ControlsProps): JSX.Element {
  return (
    <div class="controls">
      <PeriodPicker period={period ?? whole} whole={whole} onChange={(days) => amend(daysOf(days))} />
      <button type="button" aria-disabled={!period} onClick={() => amend(daysOf())}>
        All days
      </button>
      <label class="control">
        A column for each
        <select value={calendar.step} onChange={({ currentTarget }) => amend({ step: currentTarget.value })}>
          {stepsFor(period ?? whole).map((step) => (
            <option key={step}>{step}</option>
          ))}
        </select>
      </label>
      <Segmented
        legend="Weigh by"
        choices={{ stories: "Stories", reactions: "Reactions" }}
        value={weighting}
        onChange={(weight) => amend({ weight: weight === "reactions" ? weight : undefined })}
      />
    </div>
  );
}

/** What the chart of these stories shows, and which of them it leaves out or guesses at. */
function caption(stories: Story[], { step }: Calendar, weighting: Weighting): string {
  const undated = stories.filter(({ time }) => !time).length;
  const unvoted = stories.filter(({ forecast }) => forecast).length;
  const isByStory = weighting === "stories";
  return [
    isByStory
      ? `Readers’ reactions to the average story, by ${step}.`
      : `All reactions together, by ${step}.`,
    undated > 0 && `The columns leave out ${storyCount(undated)} without a time.`,
    unvoted > 0 && isByStory && `Forecasts stand in for ${storyCount(unvoted)} without votes.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function DatedTrends({ atlas, params, model, whole }: Props & { whole: Span }): JSX.Element {
  const { palette } = atlas;
  const chart = useRef<HTMLElement>(null);
  const weighting = params.weight === "reactions" ? "reactions" : "stories";
  const period = periodOf(params, whole);
  const [first, last] = period ?? whole;
  const calendar = useMemo(() => calendarOf([first, last], params.step), [first, last, params.step]);
  const selection = useMemo(() => select(atlas, period), [atlas, period?.[0], period?.[1]]);
  const named = findEvent(atlas, params);
  const chosen = selection.events.get(named?.id ?? null);
  const { stories } = chosen ?? selection;
  const tallies = useMemo(() => talliesOf(stories, calendar, weighting), [stories, calendar, weighting]);
  const total = useMemo(() => tallyOf(stories, weighting), [stories, weighting]);
  const choose = (event?: Community): void => {
    amend(eventParams(event));
    chart.current?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div class="page">
      <h1>Emotions over time</h1>
      <Controls whole={whole} period={period} calendar={calendar} weighting={weighting} />
      {params.event !== undefined && !chosen && <Notice>{missingEvent(named)}</Notice>}
      <section class="card" ref={chart}>
        <header class="card-head">
          <div>
            <h2 dir="auto">{chosen?.title ?? "All stories"}</h2>
            <p class="footnote">{caption(stories, calendar, weighting)}</p>
          </div>
          <div class="actions">
            {chosen && (
              <>
                <a
                  href={linkTo("network", {
                    ...groupingOf(params),
                    ...daysOf(period),
                    ...eventParams(chosen),
                  })}
                >
                  See it on the map
                </a>
                <button type="button" onClick={() => choose()}>
                  All stories
                </button>
              </>
            )}
            <Download
              name={`${model}-by-${calendar.step}.csv`}
              content={() => csvFile(tableOf(calendar, tallies, [...palette.keys()]))}
            >
              Download CSV
            </Download>
          </div>
        </header>
        <ShareChart
          tallies={tallies}
          whole={{ ...total, name: period ? spanName(period) : "The whole time" }}
          calendar={calendar}
          weighting={weighting}
          palette={palette}
        />
      </section>
      <EventRows
        selection={selection}
        calendar={calendar}
        weighting={weighting}
        palette={palette}
        order={palette.has(params.order ?? "") ? params.order : undefined}
        chosen={chosen}
        onChoose={choose}
      />
    </div>
  );
}

export function TrendsView(props: Props): JSX.Element {
  if (props.atlas.span) return <DatedTrends {...props} whole={props.atlas.span} />;
  return <NoTimes />;
}
