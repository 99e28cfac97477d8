import type { JSX } from "preact";
import type { Columns } from "../../src/server/schemas/training.js";
import { withoutFlags } from "../messages.js";
import { DATE_ORDERS } from "./column-picker.js";

/** Asked when no date in a file shows whether its day or its month comes first. */
export function DateQuestion({
  problem,
  onAnswer,
}: {
  problem: string;
  onAnswer(answer: Columns): void;
}): JSX.Element {
  return (
    <div class="notice question" role="alert">
      <p>
        <b>Which comes first in this file’s dates?</b> {withoutFlags(problem)}
      </p>
      <div class="actions">
        {DATE_ORDERS.map(([dateOrder, name]) => (
          <button key={dateOrder} type="button" onClick={() => onAnswer({ dateOrder })}>
            {name}
          </button>
        ))}
        <button type="button" class="plain" onClick={() => onAnswer({ time: "none" })}>
          Leave the dates out
        </button>
      </div>
    </div>
  );
}
