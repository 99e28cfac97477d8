/** The views of a model's stored stories. Network and Trends show the same map, so it is fetched here for both. */
import type { JSX } from "preact";
import type { ModelCard } from "../src/server/schemas/results.js";
import { fetchMap } from "./api.js";
import { atlasOf } from "./atlas.js";
import { NoStories } from "./audience/no-stories.js";
import { NetworkView } from "./network/view.js";
import { Failure, Loading } from "./parts/states.js";
import { ReportView } from "./report/view.js";
import { groupingOf, linkHere, type Route } from "./route.js";
import { TrendsView } from "./trends/view.js";
import { useRequest } from "./use-request.js";

function MappedViews({ route: { view, params }, model }: { route: Route; model: ModelCard }): JSX.Element {
  const grouping = groupingOf(params);
  const request = useRequest(
    async (signal) => atlasOf(await fetchMap(model.name, grouping, signal)),
    [model, ...Object.values(grouping)],
  );
  // Network keeps its controls in place while the events are found again, and dims the rest.
  if (view === "network" && request.latest) {
    return <NetworkView atlas={request.latest} params={params} request={request} />;
  }
  if (request.value) return <TrendsView atlas={request.value} params={params} model={model.name} />;
  if (!request.error)
    return <Loading>Finding the events. A large model takes a while the first time.</Loading>;
  return (
    <Failure error={request.error} retry={request.retry}>
      {Object.values(grouping).some(Boolean) && <a href={linkHere(groupingOf({}))}>Use the usual settings</a>}
    </Failure>
  );
}

interface Props {
  route: Route;
  model?: ModelCard;
  onModelsChange(): void;
}

export function StoryViews({ route, model, onModelsChange }: Props): JSX.Element {
  if (!model?.stories) return <NoStories view={route.view} model={model} onModelsChange={onModelsChange} />;
  if (route.view === "report") return <ReportView model={model} params={route.params} />;
  return <MappedViews route={route} model={model} />;
}
