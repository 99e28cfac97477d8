import type { PipelineOptions } from "../api/analyze.js";
import type { Model } from "../api/model.js";
import { InputError } from "../base/errors.js";
import type { Runner } from "../compute/task.js";
import { isBuiltIn } from "../inference/built-ins.js";
import type { BuiltInOptions } from "../inference/routes.js";
import type { ModelRegistry, Served } from "./model-registry.js";
import type { Runners } from "./runners.js";
import { TIERS, type TierName } from "./tiers.js";

/** What the endpoints work with. */
export interface Service {
  registry: ModelRegistry;
  /** The models that answer when a request names none. */
  defaults: { model?: Served; topicModel?: Served; emotionModel?: Served };
  runners: Runners;
  /** The library's options for long work that goes on if its client leaves, such as a write. */
  options: BuiltInOptions & { runner: Runner };
}

/** The library's options for long work that stops when its client leaves. */
export function optionsUntil({ options, runners }: Service, signal: AbortSignal): Service["options"] {
  return { ...options, runner: runners.long(signal) };
}

export function servedFor({ registry, defaults }: Service, name?: string): Served | undefined {
  return name === undefined ? defaults.model : registry.find(name);
}

/** For work that needs stored stories, which the built-ins lack. */
export function requireServed(service: Service, name?: string): Served {
  const served = servedFor(service, name);
  if (served) return served;
  throw new InputError(
    'The built-in models store no stories. Train a model of your own, and name it with "model" or --model.',
  );
}

export async function pipelineOptions(
  { defaults, options }: Service,
  tier?: TierName,
): Promise<PipelineOptions> {
  // Beside a built-in, `accurate` is meant for that, and a file without the larger encoder is no mistake.
  const open = (served?: Served): Promise<Model> | undefined =>
    served?.current(tier === "accurate" && !isBuiltIn(served.name) ? "default" : tier);
  const [topicModel, emotionModel] = [await open(defaults.topicModel), await open(defaults.emotionModel)];
  return { ...options, ...(tier && TIERS[tier]), topicModel, emotionModel };
}
