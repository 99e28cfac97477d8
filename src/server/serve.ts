/** Puts the server together from its parts. */

import { setTimeout as pause } from "node:timers/promises";
import type { Reporter } from "../base/reporter.js";
import { type BuiltInOptions, tierOf } from "../inference/routes.js";
import { buildApp } from "./app.js";
import { networkEndpoints } from "./endpoints/network.js";
import { postsEndpoint } from "./endpoints/posts.js";
import { reportEndpoints } from "./endpoints/report.js";
import { statusEndpoints } from "./endpoints/status.js";
import { textEndpoints } from "./endpoints/texts.js";
import { trainingEndpoints } from "./endpoints/training.js";
import { Gate, type GateOptions } from "./gate.js";
import { type Listener, listen } from "./listener.js";
import { Metrics } from "./metrics.js";
import { ModelRegistry, type Served } from "./model-registry.js";
import { Queue } from "./queue.js";
import { Runners } from "./runners.js";
import type { Service } from "./service.js";
import { defaultFolder, ModelFolder } from "./training/model-folder.js";
import { Trainer } from "./training/trainer.js";

export interface ServeOptions extends GateOptions, BuiltInOptions {
  port: number;
  /** Files or built-ins. The first answers requests that name no model. */
  models: string[];
  topicModel?: string;
  emotionModel?: string;
  /** Where `/train` keeps its models, all of which are served. @default the user's data folder */
  folder?: string;
  /** Refuse every change to the models. */
  readOnly?: boolean;
  /** How many requests may be waiting or being worked on at once. */
  maxPending: number;
  threads?: number;
  /** Hears of the server's own troubles, never of a client's text. */
  reporter: Reporter;
}

/** How long threads and a training get to stop, once their clients are gone. */
const STOPPING_MS = 1000;

/** Downloads at the start, where progress and failure can be seen, rather than within some request. */
async function fetchEncoders(
  models: Iterable<Served>,
  { encoder: folder, reporter }: ServeOptions,
): Promise<void> {
  for (const served of models) {
    const { encoder } = (await served.current()).data.info;
    if (!encoder) continue;
    const { fetchEncoder } = await import("../vectors/encoder/index.js");
    await fetchEncoder(encoder, { folder, reporter });
  }
}

async function openService(given: ServeOptions): Promise<Service> {
  const { threads, fast, accurate, encoder, readOnly, reporter, topicModel, emotionModel } = given;
  const runners = new Runners(threads);
  const options = { runner: runners.long(), ...tierOf(given), encoder };
  const registry = new ModelRegistry({ ...options, runner: runners.short, readOnly, reporter });
  const named = new Map<string | undefined, Served>();
  for (const name of new Set([...given.models, topicModel, emotionModel])) {
    if (name !== undefined) named.set(name, await registry.add(name));
  }
  if (!fast) await fetchEncoders(accurate ? registry.all : named.values(), given);
  const defaults = {
    model: named.get(given.models[0]),
    topicModel: named.get(topicModel),
    emotionModel: named.get(emotionModel),
  };
  return { registry, defaults, runners, options };
}

export async function serve(options: ServeOptions): Promise<Listener & { folder: string }> {
  const gate = new Gate(options);
  const queue = new Queue(options.maxPending);
  const metrics = new Metrics(queue);
  const service = await openService(options);
  const folder = new ModelFolder(options.folder || defaultFolder(), service.registry, options.reporter);
  const trainer = new Trainer(folder, options);
  await folder.scan();
  const endpoints = [
    ...textEndpoints(service),
    postsEndpoint(service),
    ...networkEndpoints(service),
    ...reportEndpoints(service),
    ...trainingEndpoints(trainer),
    ...statusEndpoints(service, metrics, folder),
  ];
  const app = buildApp(endpoints, { gate, queue, metrics, reporter: options.reporter });
  const listener = await listen(app, options.host, options.port);
  return {
    url: listener.url,
    folder: folder.path,
    async close(graceMs: number): Promise<number> {
      const unfinished = await listener.close(graceMs);
      await Promise.race([Promise.all([service.runners.settled(), trainer.close()]), pause(STOPPING_MS)]);
      return unfinished;
    },
  };
}
