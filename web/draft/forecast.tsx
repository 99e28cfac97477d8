import type { JSX } from "preact";
import { paletteOf } from "../../src/base/palette.js";
import { COVERAGE } from "../../src/models/certainty.js";
import type { Evidence, Forecast, ModelCard } from "../../src/server/schemas/results.js";
import { languageName, percent, points, sentence } from "../format.js";
import { Bars, Swatch } from "../parts/bars.js";
import { StoryLink } from "../parts/story-link.js";
import { linkTo } from "../route.js";
import { type Palette, ranked } from "../shares.js";
import { SMALLEST_EFFECT } from "./marks.js";
import { describeConfidence } from "./wording.js";

const LABELS_EXPLAINED = 3;
const STORIES_SHOWN = 4;

function Words({
  forecast: { emotions, evidence, top },
  palette,
}: {
  forecast: Forecast;
  palette: Palette;
}): JSX.Element {
  const telling = (words: Evidence["against"] = []): Evidence["against"] =>
    words.filter(({ effect }) => Math.abs(effect) >= SMALLEST_EFFECT);
  const raising = ranked(emotions)
    .map(([label]) => ({ name: label, colour: palette.get(label), words: telling(evidence?.words[label]) }))
    .filter(({ words }) => words.length > 0)
    .slice(0, LABELS_EXPLAINED);
  const against = telling(evidence?.against);
  const rows =
    against.length > 0 ? [...raising, { name: `less ${top}`, colour: undefined, words: against }] : raising;
  return (
    <section>
      <h3 class="eyebrow">
        Words that drive it <span class="aside">points that each adds</span>
      </h3>
      {rows.length === 0 && <p class="quiet">No single word stands out.</p>}
      <dl class="drivers">
        {rows.map(({ name, colour, words }) => (
          <div key={name} style={{ "--colour": colour }}>
            <dt>{name}</dt>
            <dd class="chips">
              {words.map(({ word, effect }) => (
                <span key={word} class="chip">
                  <bdi class={effect < 0 ? "against" : undefined}>{word}</bdi> <b>{points(effect)}</b>
                </span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

interface Props {
  forecast: Forecast;
  /** The model that gave it. */
  model?: ModelCard;
}

function Neighbours({ forecast, model, palette }: Props & { palette: Palette }): JSX.Element | null {
  const { neighbours = [] } = forecast.evidence ?? {};
  const alike = neighbours.filter((story) => story.alike);
  if (neighbours.length === 0) return null;
  const list = (
    <ul class="entries">
      {(alike.length > 0 ? alike : neighbours).slice(0, STORIES_SHOWN).map((story) => (
        <li key={story.id}>
          <StoryLink
            story={story}
            href={linkTo("network", { model: model?.name, story: story.id })}
            palette={palette}
          />
        </li>
      ))}
    </ul>
  );
  return (
    <section>
      <h3 class="eyebrow">
        Stories like it <span class="aside">and how readers took them</span>
      </h3>
      {alike.length > 0 ? (
        list
      ) : (
        <details>
          <summary>No stored story is really alike. See the nearest</summary>
          {list}
        </details>
      )}
    </section>
  );
}

export function ForecastShares({ forecast, name, model }: Props & { name: string }): JSX.Element {
  const { emotions, top, intervals, language, reason = "" } = forecast;
  const palette = paletteOf(Object.keys(emotions));
  return (
    <section>
      <p class="eyebrow">
        {name}{" "}
        <span class="aside">
          {[language && languageName(language), model?.name].filter(Boolean).join(" · ")}
        </span>
      </p>
      <h2 class="verdict" aria-live="polite">
        {top === null ? (
          "No forecast"
        ) : (
          <Swatch colour={palette.get(top)}>
            {top} <span class="quiet">{percent(emotions[top])}</span>
          </Swatch>
        )}
      </h2>
      <p class="confidence">{top === null ? sentence(reason) : describeConfidence(forecast)}</p>
      {top !== null && (
        <>
          <Bars shares={emotions} palette={palette} baseline={model?.prior} intervals={intervals} />
          <p class="footnote">
            {intervals && `The real share falls in its range ${percent(COVERAGE)} of the time. `}
            {model && "Ticks mark the model’s average story, and the gap from it is in points."}
          </p>
        </>
      )}
    </section>
  );
}

export function ForecastEvidence(props: Props): JSX.Element {
  const palette = paletteOf(Object.keys(props.forecast.emotions));
  return (
    <>
      {props.forecast.top !== null && <Words forecast={props.forecast} palette={palette} />}
      <Neighbours {...props} palette={palette} />
    </>
  );
}
