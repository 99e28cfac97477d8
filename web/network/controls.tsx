import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Atlas } from "../atlas.js";
import { DAY_MS, type Span } from "../days.js";
import { day, spanName } from "../format.js";
import { Segmented } from "../parts/segmented.js";
import { amend, type Grouping, groupingOf } from "../route.js";

/** How far each slider reaches to either side of where it began, as a share of that. */
const REACH = { threshold: 0.2, cohesion: 0.8 };
const SETTING_NAMES = { threshold: "Link threshold", cohesion: "Cohesion" };
const STEPS = 20;
/** A new value is a new search for events, so it is asked for once the slider has come to rest. */
const REST_MS = 250;

interface SettingProps {
  setting: keyof typeof REACH;
  value: number;
}

function SettingSlider({ setting, value }: SettingProps): JSX.Element {
  const [middle] = useState(value);
  const [moving, setMoving] = useState<number>();
  const stride = (middle * REACH[setting]) / STEPS;
  const shown = Number((moving ?? value).toPrecision(3));
  useEffect(() => {
    if (moving === undefined) return undefined;
    const rest = setTimeout(() => {
      amend({ [setting]: String(shown) });
      setMoving(undefined);
    }, REST_MS);
    return () => clearTimeout(rest);
  }, [moving]);
  return (
    <label class="control slider">
      <span>
        {SETTING_NAMES[setting]} <b>{shown}</b>
      </span>
      <span class="rail">
        <input
          type="range"
          min={-STEPS}
          max={STEPS}
          value={Math.round(((moving ?? value) - middle) / stride) || 0}
          aria-valuetext={String(shown)}
          onInput={({ currentTarget }) => setMoving(middle + stride * currentTarget.valueAsNumber)}
        />
      </span>
    </label>
  );
}

/** How events are found, and that method's one setting. */
export function GroupingControls({ atlas, grouping }: { atlas: Atlas; grouping: Grouping }): JSX.Element {
  const method = grouping.method === "network" || grouping.threshold ? "network" : "linkage";
  const setting = method === "network" ? "threshold" : "cohesion";
  const value = Number(grouping[setting]) || atlas[setting];
  return (
    <>
      <Segmented
        legend="Events by"
        choices={{ linkage: "Words and time", network: "Distance" }}
        value={method}
        onChange={(chosen) => amend(groupingOf(chosen === "network" ? { method: chosen } : {}))}
      />
      {value !== null && <SettingSlider key={setting} setting={setting} value={value} />}
    </>
  );
}

interface TimeProps {
  whole: Span;
  period: Span;
  /** Undefined is all of the time, which includes the stories that have none. */
  onChange(period?: Span): void;
}

/** Each step is a whole day. */
export function TimeSlider({ whole: [first, last], period, onChange }: TimeProps): JSX.Element {
  const dragged = useRef<number | undefined>(undefined);
  const shareOf = (end: number): number => Math.min(1, Math.max(0, (period[end] - first) / (last - first)));
  const move = (end: number, to: number): void => {
    // One handle pushes the other ahead of it, so neither is ever trapped under its twin.
    const moved: Span = end === 0 ? [to, Math.max(to, period[1])] : [Math.min(to, period[0]), to];
    onChange(moved[0] <= first && moved[1] >= last ? undefined : moved);
  };
  const dayAt = ({ currentTarget, clientX }: TargetedPointerEvent<HTMLElement>): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return first + Math.round((last - first) * Math.min(1, Math.max(0, (clientX - left) / width)));
  };
  // The two inputs lie one on the other and take the pointer only at their handles, so the rail takes the rest.
  const grab = (event: TargetedPointerEvent<HTMLElement>): void => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    dragged.current = dayAt(event) < (period[0] + period[1]) / 2 ? 0 : 1;
    event.currentTarget.setPointerCapture(event.pointerId);
    event.currentTarget.querySelectorAll("input")[dragged.current].focus();
    move(dragged.current, dayAt(event));
  };
  return (
    <fieldset class="control slider">
      <legend>
        Time <b>{spanName(period)}</b>
      </legend>
      <span
        class="rail"
        style={{ "--from": `${100 * shareOf(0)}%`, "--to": `${100 * shareOf(1)}%` }}
        onPointerDown={grab}
        onPointerMove={(event) => dragged.current !== undefined && move(dragged.current, dayAt(event))}
        onLostPointerCapture={() => {
          dragged.current = undefined;
        }}
      >
        {["From", "Until"].map((name, end) => (
          <input
            key={name}
            type="range"
            aria-label={name}
            aria-valuetext={day(period[end] * DAY_MS)}
            max={last - first}
            value={period[end] - first}
            class={end === 0 && shareOf(0) > 0.5 ? "uppermost" : undefined}
            onInput={({ currentTarget }) => move(end, first + currentTarget.valueAsNumber)}
          />
        ))}
      </span>
    </fieldset>
  );
}
