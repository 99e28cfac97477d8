import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ModelCard } from "../src/server/schemas/results.js";
import { listModels } from "./api.js";
import { AudienceView } from "./audience/view.js";
import { DraftView } from "./draft/view.js";
import { Masthead } from "./masthead.js";
import { modelFor, needsStories } from "./models.js";
import { Empty, Failure, Loading } from "./parts/states.js";
import { TokenForm } from "./parts/token-form.js";
import { PostsView } from "./posts/view.js";
import { amend, linkTo, type Route, useRoute, VIEWS, type View } from "./route.js";
import { StoryViews } from "./story-views.js";
import { useTokenPrompt } from "./token.js";
import { useRequest } from "./use-request.js";

interface Props {
  route: Route;
  models: ModelCard[];
  /** Undefined stands for the built-in of each text's language. */
  model?: ModelCard;
  /** Lists the models again, after one has been made, changed or deleted. */
  onModelsChange(): void;
}

function NoSuchModel({ route: { view, params } }: Pick<Props, "route">): JSX.Element {
  return (
    <Empty title={`This server has no model “${params.model}”`}>
      <p>It may have been deleted, or the address may be another server’s.</p>
      <p>
        <a href={linkTo(view, { model: undefined })}>Open {VIEWS[view]} without it</a>
      </p>
    </Empty>
  );
}

/** The views that show one model. */
function ModelView({ route, models, model, onModelsChange }: Props): JSX.Element {
  const { view, params } = route;
  if (view === "draft") return <DraftView models={models} model={model} audiences={params.audience} />;
  return <StoryViews key={model?.name} route={route} model={model} onModelsChange={onModelsChange} />;
}

export function App(): JSX.Element {
  const prompt = useTokenPrompt();
  const route = useRoute();
  const { view, params } = route;
  // Models come and go while the page is open. A list that has not changed must not make the views ask again.
  const { latest: listed, isLoading, error, retry: relist } = useRequest(listModels, [view]);
  const models = useMemo(() => listed, [JSON.stringify(listed)]);
  const model = models && modelFor(route, models);
  // These two hold files, which no address can, so they stay in the page once opened.
  const opened = useRef(new Set<View>()).current.add(view);
  const showsModel = view === "draft" || needsStories(view);
  const isMissing = params.model !== undefined && !models?.some(({ name }) => name === params.model);
  const isWaiting = !models || (showsModel && isMissing && (isLoading || error !== undefined));

  useEffect(() => {
    document.title = `${VIEWS[view]} · moodcast`;
  }, [view]);
  // An address must go on naming the same stories when other models come.
  useLayoutEffect(() => {
    if (needsStories(view) && model?.stories && params.model !== model.name) amend({ model: model.name });
  }, [route, model]);

  return (
    <>
      <Masthead view={view} models={showsModel && !prompt ? models : undefined} model={model} />
      <main>
        {prompt && <TokenForm prompt={prompt} />}
        <div hidden={Boolean(prompt)}>
          {isWaiting && error && <Failure error={error} retry={relist} />}
          {isWaiting && !error && <Loading>Opening the models…</Loading>}
          {models &&
            showsModel &&
            !isWaiting &&
            (isMissing ? (
              <NoSuchModel route={route} />
            ) : (
              <ModelView route={route} models={models} model={model} onModelsChange={relist} />
            ))}
          <div hidden={view !== "audience"}>
            {models && opened.has("audience") && (
              <AudienceView models={models} isShown={view === "audience"} onModelsChange={relist} />
            )}
          </div>
          <div hidden={view !== "posts"}>{models && opened.has("posts") && <PostsView />}</div>
        </div>
      </main>
    </>
  );
}
