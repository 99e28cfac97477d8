/** How good a trained model is, where it is weak, and its worst misses. */
import type { JSX } from "preact";
import type { Verdict } from "../../src/server/schemas/training.js";
import { percent, sentence, storyCount } from "../format.js";
import { Leader, Swatch } from "../parts/bars.js";
import { Notice } from "../parts/states.js";
import type { Palette } from "../shares.js";

interface Props {
  verdict: Verdict;
  palette: Palette;
}

function Rivals({ verdict: { model, builtIn, guessing, n, scheme } }: Props): JSX.Element {
  const rows = [
    { title: "Your model", ...model },
    ...(builtIn ? [{ title: "The built-in", ...builtIn }] : []),
    { title: "Guessing the average", ...guessing },
  ];
  return (
    <section class="stack">
      <h3 class="eyebrow">How good it is</h3>
      <table class="figures">
        <thead>
          <tr>
            <td />
            <th scope="col" class="amount">
              Top reaction right
            </th>
            <th scope="col" class="amount">
              Match of all shares
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ title, acc1, ap }) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              <td class="amount">{percent(acc1)}</td>
              <td class="amount">{ap.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="footnote">
        Scored on {storyCount(n)}. {sentence(scheme)} The match is a correlation, where 1 is perfect.
      </p>
    </section>
  );
}

function Weaknesses({ verdict: { labels }, palette }: Props): JSX.Element {
  return (
    <section class="stack">
      <h3 class="eyebrow">Where it is weak</h3>
      <table class="figures">
        <thead>
          <tr>
            <td />
            {["Stories that stirred it", "Of those, found", "Right when named"].map((name) => (
              <th key={name} scope="col" class="amount">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map(({ label, support, recall, precision, weak }) => (
            <tr key={label}>
              <th scope="row">
                <Swatch colour={palette.get(label)}>{label}</Swatch> {weak && <b class="weak">weak</b>}
              </th>
              <td class="amount">{support.toLocaleString("en")}</td>
              <td class="amount">{support > 0 ? percent(recall) : "–"}</td>
              <td class="amount">{percent(precision)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Misses({ verdict: { misses }, palette }: Props): JSX.Element {
  return (
    <section class="stack">
      <h3 class="eyebrow">Its worst misses</h3>
      <ul class="entries">
        {misses.map(({ id, title, predicted, actual }) => (
          <li key={id} class="contrast">
            <span class="entry-title" dir="auto">
              {title}
            </span>
            <Leader name="Forecast" shares={predicted} palette={palette} />
            <Leader name="Readers" shares={actual} palette={palette} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function VerdictDetails(props: Props): JSX.Element {
  const { outdated, misses } = props.verdict;
  return (
    <div class="verdict-details">
      {outdated && <Notice>The model has changed since it was scored.</Notice>}
      <div class="pair">
        <Rivals {...props} />
        <Weaknesses {...props} />
      </div>
      {misses.length > 0 && <Misses {...props} />}
    </div>
  );
}
