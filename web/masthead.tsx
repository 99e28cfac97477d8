import type { JSX } from "preact";
import type { ModelCard } from "../src/server/schemas/results.js";
import { modelsFor } from "./models.js";
import { linkBackTo, linkTo, VIEWS, type View } from "./route.js";

interface Props {
  view: View;
  /** Absent where there is no model to choose. */
  models?: ModelCard[];
  model?: ModelCard;
}

function ModelChoice({ view, models = [], model }: Props): JSX.Element | null {
  const offered = modelsFor(view, models).toSorted((a, b) => Number(a.builtIn) - Number(b.builtIn));
  if (offered.length === 0) return null;
  const hasByLanguage = view === "draft" && !models.some((card) => card.default);
  const choose = (name: string): void => {
    location.hash = linkTo(view, { model: name || undefined });
  };
  return (
    <label class="model-choice">
      Model
      <select value={model?.name ?? ""} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {hasByLanguage && <option value="">Readers, by language</option>}
        {offered.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Masthead(props: Props): JSX.Element {
  return (
    <header class="masthead">
      <span class="wordmark">
        <img src="icon.svg" alt="" width="20" height="20" />
        moodcast
      </span>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([view, name]) => (
          <a
            key={view}
            href={linkBackTo(view as View)}
            aria-current={view === props.view ? "page" : undefined}
          >
            {name}
          </a>
        ))}
      </nav>
      <ModelChoice {...props} />
    </header>
  );
}
