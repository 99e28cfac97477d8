import "./audience.css";
import type { JSX } from "preact";
import type { ModelCard } from "../../src/server/schemas/results.js";
import { fetchTraining, startJob } from "../api.js";
import { Empty, Failure } from "../parts/states.js";
import { amend, linkTo, VIEWS, type View } from "../route.js";
import { useAction, useRequest } from "../use-request.js";
import { useJob } from "./jobs.js";
import { JobProgress } from "./progress.js";

interface Props {
  view: View;
  model?: ModelCard;
  onModelsChange(): void;
}

/** What a view of stored stories shows while the server has none. */
export function NoStories({ view, model, onModelsChange }: Props): JSX.Element {
  const { value: training } = useRequest(fetchTraining, []);
  const isReadOnly = training?.writable === false;
  const followed = useJob(training, ({ state, model: trained }) => {
    if (state !== "done") return;
    onModelsChange();
    amend({ model: trained });
  });
  const { job } = followed;
  const example = useAction(async () => followed.follow(await startJob({ example: true })));
  const failure = example.error?.message ?? job?.error;
  return (
    <Empty title={`${VIEWS[view]} needs your own stories`}>
      <p>
        {model && !model.builtIn ? `${model.name} stores none.` : "The built-in models store none."} Train a
        model on an export of posts with their reactions, and you get a weekly report, a map of events, and
        how each made readers feel.
      </p>
      {isReadOnly && <p>This server is read-only, so only whoever runs it can give it a model.</p>}
      {job?.state === "running" && <JobProgress {...followed} job={job} />}
      {!isReadOnly && job?.state !== "running" && (
        <div class="actions">
          <a class="button primary" href={linkTo("audience")}>
            Train on my export
          </a>
          <button type="button" onClick={() => example.run()}>
            Try the example stories
          </button>
        </div>
      )}
      {failure && <Failure error={{ message: failure }} />}
    </Empty>
  );
}
