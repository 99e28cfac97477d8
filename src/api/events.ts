import { InputError } from "../base/errors.js";
import { collect } from "../compute/arrays.js";
import type { ModelData } from "../models/contract.js";
import { SEARCH_SETTINGS } from "../models/network-settings.js";
import { resolveSettings, type SettingValues } from "../models/settings.js";
import { requireStories } from "../models/story-model.js";
import { type EdgeRule, findEdges } from "../network/edges.js";
import type { SearchSettings, StoryCorpus } from "../network/neighbours.js";
import { type EventsReport, surveyTask } from "../network/story-map.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface EventsOptions extends EdgeRule, RunOptions {
  /** The fewest stories that make an event. @default 2 */
  minSize?: number;
  /** @default the model's */
  seed?: number;
  /** The search's settings, such as `{ candidates: 200 }` for a very large model. @default the model's */
  settings?: SettingValues;
}

/** With `drawn`, the result is a `StoryMap`. */
export async function surveyModel(
  model: ModelData,
  options: EventsOptions,
  drawn: boolean,
): Promise<EventsReport> {
  const { info, stories, vectors } = requireStories(model, "find events among");
  const { minSize = 2, seed = info.seed } = options;
  if (!Number.isInteger(minSize) || minSize < 1)
    throw new InputError(`--min-size must be at least 1, not ${minSize}.`);
  const { weights, normalize, candidates } = info.settings;
  const settings = resolveSettings<SearchSettings>("events", SEARCH_SETTINGS, {
    weights,
    normalize,
    candidates,
    ...options.settings,
  });
  const corpus: StoryCorpus = {
    info: { tokenizer: info.tokenizer, settings },
    stories: { ids: stories.ids, tokens: stories.tokens },
    vectors,
  };
  const { runner, reporter } = resolveRun(options);
  const network = await findEdges(corpus, options, runner, reporter);
  const [report] = await collect(
    runner.map(surveyTask, {}, [{ ...network, stories, labels: info.labels, minSize, seed, drawn }]),
  );
  return report;
}
