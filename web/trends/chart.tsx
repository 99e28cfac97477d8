import "./trends.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";
import { percent, storyCount } from "../format.js";
import { describeShares, Segments, Swatch } from "../parts/bars.js";
import type { Palette } from "../shares.js";
import type { Calendar, Tally, Weighting } from "./periods.js";

interface Props {
  /** One for each period. */
  tallies: Tally[];
  weighting: Weighting;
  palette: Palette;
}

const TICKS = 5;

export function Axis({ calendar: { periods } }: { calendar: Calendar }): JSX.Element {
  const stride = Math.ceil(periods.length / TICKS);
  return (
    <div class={stride === 1 ? "axis centred" : "axis"} aria-hidden="true">
      {periods.map(({ name, tick }, index) => (
        <span key={name}>
          {index % stride === 0 && index + stride / 2 <= periods.length && <span>{tick}</span>}
        </span>
      ))}
    </div>
  );
}

/** Each period's emotions as a column whose height is its number of stories or reactions. */
export function Volume({ tallies, weighting, palette }: Props): JSX.Element {
  const most = Math.max(1, ...tallies.map((tally) => tally[weighting]));
  return (
    <span class="columns volume" aria-hidden="true">
      {tallies.map((tally, index) => (
        <span key={index} style={{ height: `${(100 * tally[weighting]) / most}%` }}>
          <Segments shares={tally.shares} palette={palette} />
        </span>
      ))}
    </span>
  );
}

interface ChartProps extends Props {
  calendar: Calendar;
  /** What is read out while no period is pointed at. */
  whole: Tally & { name: string };
}

/** Each period's emotions as a full column. Pointing at one, or reaching it by arrow keys, reads it out. */
export function ShareChart({ tallies, whole, calendar, weighting, palette }: ChartProps): JSX.Element {
  const [active, setActive] = useState<number>();
  const { stories, reactions, shares } = (active !== undefined && tallies[active]) || whole;
  const name = calendar.periods[active ?? -1]?.name ?? whole.name;
  const size = `${storyCount(stories)} · ${counted(Math.round(reactions), "reaction")}`;

  return (
    <div class="share-chart">
      <div class="readout">
        <p>
          <b>{name}</b> <span class="quiet">{size}</span>
        </p>
        <ul class="legend">
          {Array.from(palette, ([label, colour]) => (
            <li key={label}>
              <Swatch colour={colour}>
                {label} <b class="amount">{label in shares ? percent(shares[label]) : "–"}</b>
              </Swatch>
            </li>
          ))}
        </ul>
      </div>
      <div class="scale" aria-hidden="true">
        <span>100%</span>
        <span>50%</span>
        <span>0</span>
      </div>
      <div
        class="columns shares"
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setActive(undefined)}
      >
        <input
          type="range"
          class="unseen"
          aria-label={`The ${calendar.step} to read`}
          aria-valuetext={`${name}, ${size}: ${describeShares(shares)}`}
          max={tallies.length - 1}
          value={active ?? 0}
          onFocus={() => setActive(active ?? 0)}
          onBlur={() => setActive(undefined)}
          onInput={({ currentTarget }) => setActive(currentTarget.valueAsNumber)}
        />
        {tallies.map((tally, index) => (
          <span
            key={index}
            class={index === active ? "active" : undefined}
            onPointerEnter={() => setActive(index)}
          >
            <Segments shares={tally.shares} palette={palette} />
          </span>
        ))}
      </div>
      <Axis calendar={calendar} />
      <span class="scale-name">{weighting}</span>
      <Volume tallies={tallies} weighting={weighting} palette={new Map()} />
    </div>
  );
}
