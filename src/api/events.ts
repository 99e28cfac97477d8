import { InputError } from "../base/errors.js";
import { collect } from "../compute/arrays.js";
import { type BuiltInOptions, builtInRoutes, type Routes } from "../inference/routes.js";
import { withStandIns } from "../inference/stand-ins.js";
import type { ModelData } from "../models/contract.js";
import { SEARCH_SETTINGS } from "../models/network-settings.js";
import { resolveSettings, type SettingValues } from "../models/settings.js";
import { requireStories } from "../models/story-model.js";
import { DEFAULT_LINKAGE, type LinkageSettings } from "../network/clustering/linkage.js";
import { type EdgeRule, findEdges } from "../network/edges.js";
import type { RatedStories } from "../network/events.js";
import type { SearchSettings, StoryCorpus } from "../network/neighbours.js";
import {
  EVENT_METHODS,
  type EventMethod,
  type EventsReport,
  type StoryMap,
  type Survey,
  surveyTask,
} from "../network/story-map.js";
import { corpusStories, distinctDocuments } from "./corpus-stories.js";
import type { Inputs } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface EventsOptions extends EdgeRule, Partial<LinkageSettings>, RunOptions {
  /** `linkage` groups by words and time; `network` is the paper's. @default "network" with `threshold` or `quantile`, else "linkage" */
  method?: EventMethod;
  /** The fewest stories that make an event. @default 2 */
  minSize?: number;
  /** @default the model's */
  seed?: number;
  /** The search's settings for `network`, such as `{ candidates: 200 }` for a very large model. @default the model's */
  settings?: SettingValues;
}

export interface CorpusEventsOptions extends EventsOptions, BuiltInOptions {
  /** Forecasts the stories that have no votes. @default the built-in for each one's language */
  model?: { routes: Routes };
}

/** A server asks one model for its events at many settings. */
const ratedByModel = new WeakMap<ModelData, RatedStories>();

/** The settings of `linkage`, or undefined for `network`. Checks the options, before any work. */
function linkageOf(options: EventsOptions): LinkageSettings | undefined {
  const { cohesion = DEFAULT_LINKAGE.cohesion, days = DEFAULT_LINKAGE.days, minSize = 2 } = options;
  const hasEdgeRule = options.threshold !== undefined || options.quantile !== undefined;
  const { method = hasEdgeRule ? "network" : "linkage" } = options;
  if (!EVENT_METHODS.includes(method))
    throw new InputError(`Events have no method "${method}". The methods are ${EVENT_METHODS.join(", ")}.`);
  if (!Number.isInteger(minSize) || minSize < 1)
    throw new InputError(`--min-size must be at least 1, not ${minSize}.`);
  resolveSettings<SearchSettings>("events", SEARCH_SETTINGS, options.settings);
  if (method === "network") {
    if (options.cohesion === undefined && options.days === undefined) return undefined;
    throw new InputError(
      "--cohesion and --days are for --method linkage, and --threshold and --quantile for network.",
    );
  }
  if (hasEdgeRule) throw new InputError("--threshold and --quantile are for --method network.");
  if (!(cohesion > 0 && cohesion < 1))
    throw new InputError(`--cohesion must be between 0 and 1, not ${cohesion}.`);
  if (!(days > 0)) throw new InputError(`--days must be above 0, not ${days}.`);
  if (Object.keys(options.settings ?? {}).length > 0)
    resolveRun(options).reporter.note("--set has no effect without --method network.");
  return { cohesion, days };
}

function networkOf(
  { info, stories: { ids, tokens }, vectors }: StoryCorpus,
  options: EventsOptions,
): Promise<Survey["grouping"]> {
  const { weights, normalize, candidates } = info.settings;
  const given = { weights, normalize, candidates, ...options.settings };
  const settings = resolveSettings<SearchSettings>("events", SEARCH_SETTINGS, given);
  const { runner, reporter } = resolveRun(options);
  const corpus = { info: { tokenizer: info.tokenizer, settings }, stories: { ids, tokens }, vectors };
  return findEdges(corpus, options, runner, reporter);
}

async function survey(
  rated: RatedStories,
  grouping: Survey["grouping"],
  { minSize = 2, seed = 1, ...options }: EventsOptions,
  drawn: boolean,
): Promise<EventsReport> {
  const stories = { ...rated.stories, embeddings: undefined };
  const part: Survey = { ...rated, stories, grouping, minSize, seed, drawn };
  const [report] = await collect(resolveRun(options).runner.map(surveyTask, {}, [part]));
  return report;
}

/** With `drawn`, the result is a `StoryMap`. */
export async function surveyModel(
  model: ModelData,
  options: EventsOptions,
  drawn: boolean,
  routes: Routes = { fallback: model },
): Promise<EventsReport> {
  const { stories, info, vectors } = requireStories(model, "find events among");
  const grouping = linkageOf(options) ?? (await networkOf({ info, stories, vectors }, options));
  const rated =
    ratedByModel.get(model) ?? (await withStandIns(stories, info.labels, routes, resolveRun(options)));
  ratedByModel.set(model, rated);
  return survey(
    { ...rated, heirs: model.growth?.heirs },
    grouping,
    { ...options, seed: options.seed ?? info.seed },
    drawn,
  );
}

/** Apart, so that the documents can be freed before the stories are grouped. */
async function prepare(
  inputs: Inputs,
  options: CorpusEventsOptions,
): Promise<[RatedStories, Survey["grouping"]]> {
  const linkage = linkageOf(options);
  const { runner, reporter } = resolveRun(options);
  const documents = await distinctDocuments(inputs, runner, reporter);
  const rated = await corpusStories(documents, runner, reporter);
  if (linkage) return [rated, linkage];
  const [{ vectorsFor }, { buildTrainingSet }] = await Promise.all([
    import("../models/default-vectors.js"),
    import("../models/training-set.js"),
  ]);
  const { stories } = rated;
  // Word vectors come from a training set's words alone, so any one label will do.
  const rows = documents.map(({ id, title, text }) => ({ id, title, text, label: "story" }));
  const data = await buildTrainingSet(rows, { tokenizer: "standard", runner, reporter });
  const vectors = await vectorsFor(data, { vectors: [], seed: options.seed ?? 1 }, runner, reporter);
  return [
    rated,
    await networkOf({ info: { tokenizer: "standard", settings: {} }, stories, vectors }, options),
  ];
}

async function surveyCorpus(
  inputs: Inputs,
  options: CorpusEventsOptions,
  drawn: boolean,
): Promise<EventsReport> {
  const routes = options.model?.routes ?? builtInRoutes("reactions", options);
  const [{ stories, labels }, grouping] = await prepare(inputs, options);
  return survey(await withStandIns(stories, labels, routes, resolveRun(options)), grouping, options, drawn);
}

/** The events among any stories, with or without votes. It needs no model. */
export function events(inputs: Inputs, options: CorpusEventsOptions = {}): Promise<EventsReport> {
  return surveyCorpus(inputs, options, false);
}

/** The events, with every story's place in a drawing, and the edges between them. */
export function storyMap(inputs: Inputs, options: CorpusEventsOptions = {}): Promise<StoryMap> {
  return surveyCorpus(inputs, options, true) as Promise<StoryMap>;
}
