/** The endpoints that tell of the server itself. */
import { z } from "@hono/zod-openapi";
import { type Endpoint, endpoint } from "../endpoint.js";
import type { Metrics } from "../metrics.js";
import type { Served } from "../model-registry.js";
import { reply } from "../reply.js";
import { ModelCard } from "../schemas/results.js";
import { ServedFile } from "../served-file.js";
import type { Service } from "../service.js";
import type { ModelFolder } from "../training/model-folder.js";

/** The question that a model answers. A file forecasts readers' reactions unless it was given another job. */
function taskOf(served: Served, { topicModel, emotionModel }: Service["defaults"]): string {
  if (!(served instanceof ServedFile)) return served.name.split("-")[0];
  return served === topicModel ? "topics" : served === emotionModel ? "emotions" : "reactions";
}

async function cardOf(served: Served, { defaults }: Service): Promise<ModelCard> {
  const { info } = await served.current();
  const isFile = served instanceof ServedFile;
  // Parsing drops what the card does not list, such as an encoder's folder.
  return ModelCard.parse({
    ...info,
    name: served.name,
    default: served === defaults.model,
    task: taskOf(served, defaults),
    builtIn: !isFile,
    writable: isFile && info.stories > 0 && served.isWritable,
  });
}

export function statusEndpoints(service: Service, { registry }: Metrics, folder: ModelFolder): Endpoint[] {
  return [
    endpoint({
      method: "get",
      path: "/models",
      operationId: "listModels",
      summary: "List the models that requests may name",
      access: "direct",
      result: z.object({ models: z.array(ModelCard) }),
      async answer() {
        await folder.scan();
        return { models: await Promise.all(service.registry.all.map((served) => cardOf(served, service))) };
      },
    }),
    endpoint({
      method: "get",
      path: "/health",
      operationId: "checkHealth",
      summary: "Check that the server is up",
      access: "open",
      result: z.object({ status: z.string() }),
      answer: () => ({ status: "ok" }),
    }),
    endpoint({
      method: "get",
      path: "/metrics",
      operationId: "readMetrics",
      summary: "Read metrics in Prometheus's text format",
      access: "direct",
      otherTypes: ["text/plain"],
      answer: async () => reply(await registry.metrics(), registry.contentType),
    }),
  ];
}
