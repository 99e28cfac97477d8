import type { PipelineOptions } from "../api/analyze.js";
import { InputError } from "../base/errors.js";
import type { Runner } from "../compute/task.js";
import type { BuiltInOptions } from "../inference/routes.js";
import type { ModelRegistry, Served } from "./model-registry.js";

/** What the endpoints work with. */
export interface Service {
  registry: ModelRegistry;
  /** The models that answer when a request names none. */
  defaults: { model?: Served; topicModel?: Served; emotionModel?: Served };
  /** The options of every call to the library. */
  options: BuiltInOptions & { runner: Runner };
}

export function servedFor({ registry, defaults }: Service, name?: string): Served | undefined {
  return name === undefined ? defaults.model : registry.find(name);
}

/** For work that needs stored stories, which the built-ins lack. */
export function requireServed(service: Service, name?: string): Served {
  const served = servedFor(service, name);
  if (served) return served;
  throw new InputError(
    'The built-in models store no stories. Make a model with "moodcast train", and serve it with --model.',
  );
}

export async function pipelineOptions({ defaults, options }: Service): Promise<PipelineOptions> {
  const [topicModel, emotionModel] = [
    await defaults.topicModel?.current(),
    await defaults.emotionModel?.current(),
  ];
  return { ...options, topicModel, emotionModel };
}
