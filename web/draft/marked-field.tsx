import type { ComponentProps, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { paletteOf } from "../../src/base/palette.js";
import type { Forecast } from "../../src/server/schemas/results.js";
import type { Requested } from "../use-request.js";
import { piecesOf } from "./marks.js";

type Props = ComponentProps<"textarea"> & { value: string; request?: Requested<Forecast> };

/**
 * A text area whose telling words are marked. It cannot colour its own text, so it lies on a copy of the text
 * that has the marks, and that gives it its height.
 */
export function MarkedField({ request, ...field }: Props): JSX.Element {
  const forecast = request?.latest;
  const pieces = useMemo(() => piecesOf(field.value, forecast), [field.value, forecast]);
  const palette = paletteOf(Object.keys(forecast?.emotions ?? {}));
  return (
    <div class="marked-field">
      <div class={request?.value ? "marks" : "marks stale"} dir="auto" aria-hidden="true">
        {pieces.map(({ text, raises, isAgainst }, place) =>
          raises !== undefined || isAgainst ? (
            <mark
              key={place}
              class={isAgainst ? "against" : undefined}
              style={{ "--colour": palette.get(raises ?? "") }}
            >
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </div>
      <textarea rows={1} dir="auto" {...field} />
    </div>
  );
}
