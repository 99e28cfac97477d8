import type { JSX } from "preact";
import { paletteOf } from "../../src/base/palette.js";
import type { ModelCard } from "../../src/server/schemas/results.js";
import { predict } from "../api.js";
import { percent } from "../format.js";
import { Mix } from "../parts/bars.js";
import { Failure, Notice } from "../parts/states.js";
import { amend } from "../route.js";
import { useRequest } from "../use-request.js";

interface Props {
  model: ModelCard;
  title: string;
  text: string;
  /** The audiences that the address names. Without any, the largest are compared. */
  named?: string[];
  /** Whether the text's own forecast has come. These wait for it, so that they never slow it. */
  isReady: boolean;
}

const SHOWN_AT_FIRST = 3;
const MOST_SHOWN = 8;

/** One text's forecast for several of a model's audiences, side by side. */
export function Audiences({ model, title, text, named, isReady }: Props): JSX.Element {
  const known = (model.audiences ?? []).map(({ name }) => name);
  const wanted = [...new Set(named?.filter(Boolean) ?? known.slice(0, SHOWN_AT_FIRST))];
  const chosen = wanted.filter((name) => known.includes(name)).slice(0, MOST_SHOWN);
  const unknown = wanted.filter((name) => !known.includes(name));
  const others = known.filter((name) => !chosen.includes(name));
  const texts = chosen.map((audience) => ({ title, text, audience }));
  const { value, error, retry } = useRequest(
    isReady && texts.length > 0 ? (signal) => predict({ texts, model: model.name }, signal) : undefined,
    [model, title, text, JSON.stringify(chosen)],
  );
  const palette = paletteOf(model.labels);
  // An empty name tells a choice of none from no choice.
  const choose = (names: string[]): void => amend({ audience: names.length > 0 ? names : [""] });

  return (
    <section class="audiences">
      <header class="card-head">
        <h3 class="eyebrow">By audience</h3>
        {others.length > 0 && chosen.length < MOST_SHOWN && (
          <form
            class="actions"
            onSubmit={(event) => {
              event.preventDefault();
              choose([...chosen, String(new FormData(event.currentTarget).get("audience"))]);
            }}
          >
            <select name="audience" aria-label="Another audience">
              {others.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
            <button type="submit">Add</button>
          </form>
        )}
      </header>
      {unknown.length > 0 && <Notice>This model knows no audience “{unknown.join("”, “")}”.</Notice>}
      {error && <Failure error={error} retry={retry} />}
      {chosen.length > 0 && (
        <div class="scrolling">
          <table class="figures" aria-busy={!value}>
            <thead>
              <tr>
                <td />
                {Array.from(palette.keys(), (label) => (
                  <th key={label} scope="col" class="amount">
                    {label}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {chosen.map((name, row) => {
                const forecast = value?.[row].top ? value[row] : undefined;
                return (
                  <tr key={name}>
                    <th scope="row">
                      <bdi>{name}</bdi>
                      {forecast ? <Mix shares={forecast.emotions} palette={palette} /> : <span class="mix" />}
                    </th>
                    {Array.from(palette.keys(), (label) => (
                      <td key={label} class={label === forecast?.top ? "amount leading" : "amount"}>
                        {forecast ? percent(forecast.emotions[label]) : "–"}
                      </td>
                    ))}
                    <td class="amount">
                      <button
                        type="button"
                        class="plain"
                        aria-label={`Remove ${name}`}
                        onClick={({ detail }) => detail < 2 && choose(chosen.toSpliced(row, 1))}
                      >
                        ×
                      </button>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
