import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ModelCard } from "../src/server/schemas/results.js";
import { listModels, Unauthorized } from "./api.js";
import { DraftView } from "./draft/view.js";
import { Failure, Loading } from "./parts/states.js";
import { TokenForm } from "./parts/token-form.js";
import { PostsView } from "./posts/view.js";
import { linkTo, type Route, useRoute, VIEWS, type View } from "./route.js";
import { StoryViews } from "./story-views.js";
import { useRequest } from "./use-request.js";

interface ViewsProps {
  route: Route;
  models: ModelCard[];
  /** Undefined stands for the built-in of each text's language. */
  model?: ModelCard;
}

/** A view that has been opened stays in the page, so that a look at another loses no work. */
function Views({ route, models, model }: ViewsProps): JSX.Element {
  const opened = useRef(new Set<View>()).current.add(route.view);
  return (
    <>
      <div hidden={route.view !== "draft"}>
        <DraftView models={models} model={model} />
      </div>
      {(opened.has("network") || opened.has("trends")) && (
        <StoryViews key={model?.name} route={route} model={model} opened={opened} />
      )}
      <div hidden={route.view !== "posts"}>{opened.has("posts") && <PostsView />}</div>
    </>
  );
}

export function App(): JSX.Element {
  const route = useRoute();
  const { value: models, error, retry } = useRequest(listModels, []);
  const [chosen, choose] = useState<string>();
  const usual = models?.find((card) => card.default);
  const model = models?.find(({ name }) => name === chosen) ?? usual;

  useEffect(() => {
    document.title = `${VIEWS[route.view]} · moodcast`;
  }, [route.view]);

  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src="icon.svg" alt="" width="20" height="20" />
          moodcast
        </span>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([view, name]) => (
            <a key={view} href={linkTo(view as View)} aria-current={view === route.view ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        {models && route.view !== "posts" && (
          <label class="model-choice">
            Model
            <select value={model?.name ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
              {!usual && <option value="">Readers, by language</option>}
              {models
                .filter(({ name, builtIn }) => !builtIn || name.startsWith("reactions-"))
                .map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
            </select>
          </label>
        )}
      </header>
      <main>
        {models && <Views route={route} models={models} model={model} />}
        {!models && !error && <Loading>Opening the models…</Loading>}
        {error instanceof Unauthorized ? (
          <TokenForm onEntered={retry} />
        ) : (
          error && <Failure error={error} retry={retry} />
        )}
      </main>
    </>
  );
}
