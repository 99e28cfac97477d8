import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dayOf, isDay, isoDay, type Span } from "../days.js";

interface Props {
  period: Span;
  /** All the days that have data. */
  whole: Span;
  onChange(period: Span): void;
}

interface FieldProps {
  name: string;
  day: number;
  whole: Span;
  onChange(day: number): void;
}

/** A date passes through other days as it is typed, such as in the year 2, and those must be left alone. */
function DayField({ name, day, whole, onChange }: FieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const show = (): void => {
    if (field.current && field.current.value !== isoDay(day)) field.current.value = isoDay(day);
  };
  useLayoutEffect(show, [day]);
  return (
    <label class="control">
      {name}
      <input
        ref={field}
        type="date"
        min={isoDay(whole[0])}
        max={isoDay(whole[1])}
        onChange={({ currentTarget: { value, validity } }) =>
          validity.valid && isDay(value) && onChange(dayOf(value))
        }
        onBlur={show}
      />
    </label>
  );
}

/** The first and last day, and steps to the periods of the same length on either side. */
export function PeriodPicker({ period: [first, last], whole, onChange }: Props): JSX.Element {
  const length = last - first + 1;
  const steps = [
    { name: "Earlier", sign: "←", shift: -length, isPossible: first > whole[0] },
    { name: "Later", sign: "→", shift: length, isPossible: last < whole[1] },
  ];
  return (
    <div class="period">
      <DayField
        name="From"
        day={first}
        whole={whole}
        onChange={(day) => onChange([day, Math.max(day, last)])}
      />
      <DayField
        name="Until"
        day={last}
        whole={whole}
        onChange={(day) => onChange([Math.min(day, first), day])}
      />
      {steps.map(({ name, sign, shift, isPossible }) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          title={name}
          aria-disabled={!isPossible}
          onClick={() => isPossible && onChange([first + shift, last + shift])}
        >
          {sign}
        </button>
      ))}
    </div>
  );
}
