import "./draft.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Forecast, ModelCard } from "../../src/server/schemas/results.js";
import { predict } from "../api.js";
import { Failure, Loading } from "../parts/states.js";
import { type Question, useRequests } from "../use-request.js";
import { Audiences } from "./audiences.js";
import { type Draft, headlineOf, letterOf, useDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { ForecastEvidence, ForecastShares } from "./forecast.js";

interface Props {
  models: ModelCard[];
  model?: ModelCard;
  audiences?: string[];
}

/** A forecast beside the model that gave it, whatever is chosen by the time that it is shown. */
type Answer = Forecast & { card?: ModelCard };

const EXAMPLE = [
  "Flood leaves hundreds of families homeless",
  "Neighbours rescue a family and their dog from the flood",
  "Officials ignored flood warnings for years",
];

/** A question for each headline, so that a keystroke costs one forecast. A story alone stands in the first place. */
function questionsOf({ headlines, story }: Draft, { models, model }: Props): Question<Answer>[] {
  const isStoryAlone = story.trim() !== "" && !headlines.some(({ text }) => text.trim());
  return headlines.map(({ key, text: title }, place) => {
    const ask = async (signal: AbortSignal): Promise<Answer> => {
      const [forecast] = await predict(
        { texts: [{ title, text: story }], model: model?.name, explain: true },
        signal,
      );
      return {
        ...forecast,
        card: model ?? models.find(({ name, builtIn }) => builtIn && forecast.model?.startsWith(name)),
      };
    };
    return {
      key,
      inputs: [title, story, model],
      ask: title.trim() || (isStoryAlone && place === 0) ? ask : undefined,
    };
  });
}

function Invitation({ onExample }: { onExample(): void }): JSX.Element {
  return (
    <div class="invitation">
      <img src="icon.svg" alt="" width="48" height="48" />
      <h2>The forecast appears as you type</h2>
      <p>See how readers are likely to react, and which words move them. Add headlines to compare them.</p>
      <button type="button" class="primary" onClick={onExample}>
        Try an example
      </button>
    </div>
  );
}

export function DraftView(props: Props): JSX.Element {
  const [draft, setDraft] = useDraft();
  const [focusedKey, setFocusedKey] = useState<number>();
  const questions = questionsOf(draft, props);
  const requests = useRequests(questions);
  const focused = questions.findIndex(({ key, ask }) => ask && key === focusedKey);
  const shown = focused >= 0 ? focused : questions.findIndex(({ ask }) => ask);
  const { latest, isLoading = false, error } = requests[shown] ?? {};
  const forecast = error ? undefined : latest;
  const retryAll = (): void => {
    for (const request of requests) if (request.error) request.retry();
  };

  return (
    <div class="page draft">
      <Editor
        draft={draft}
        requests={requests}
        shown={shown}
        onChange={setDraft}
        onFocus={({ key }) => setFocusedKey(key)}
      />
      <section class="card forecast" aria-label="Forecast" aria-busy={isLoading}>
        {error && <Failure error={error} retry={retryAll} />}
        {isLoading && (
          <Loading>{forecast ? "Out of date. Reading your change…" : "Reading your draft…"}</Loading>
        )}
        {forecast && (
          <div class={isLoading ? "findings stale" : "findings"}>
            <ForecastShares
              forecast={forecast}
              name={draft.headlines.length > 1 ? `Headline ${letterOf(shown)}` : "Your draft"}
              model={forecast.card}
            />
            <ForecastEvidence forecast={forecast} model={forecast.card} />
            {forecast.top !== null && forecast.card?.audiences?.[0] && (
              <Audiences
                model={forecast.card}
                title={draft.headlines[shown].text}
                text={draft.story}
                named={props.audiences}
                isReady={!isLoading}
              />
            )}
          </div>
        )}
        {shown < 0 && (
          <Invitation onExample={() => setDraft({ headlines: EXAMPLE.map(headlineOf), story: "" })} />
        )}
      </section>
    </div>
  );
}
