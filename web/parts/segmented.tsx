import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value extends string> {
  legend: string;
  /** Each value's name. */
  choices: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

/** A choice of one among a few. */
export function Segmented<Value extends string>({
  legend,
  choices,
  value,
  onChange,
}: Props<Value>): JSX.Element {
  const group = useId();
  return (
    <fieldset class="control">
      <legend>{legend}</legend>
      <div class="segmented">
        {(Object.keys(choices) as Value[]).map((choice) => (
          <label key={choice}>
            <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
            {choices[choice]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
