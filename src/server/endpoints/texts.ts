/** The endpoints that answer text by text. */
import { z } from "@hono/zod-openapi";
import { type AnalyzeOptions, analyze } from "../../api/analyze.js";
import { toDocuments } from "../../api/inputs.js";
import { type PredictOptions, predict } from "../../api/predict.js";
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/reporter.js";
import type { Document, DocumentInput } from "../../corpus/document.js";
import { Batcher } from "../batcher.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import type { Served } from "../model-registry.js";
import { Analysis } from "../schemas/posts.js";
import { MOST_DETAILED_TEXTS, ModelName, Texts } from "../schemas/requests.js";
import { Forecast, SimilarStories } from "../schemas/results.js";
import { pipelineOptions, requireServed, type Service, servedFor } from "../service.js";

const MOST_NEIGHBOURS = 100;

function documentsOf({ text, texts }: Texts, isDetailed: boolean = false): Document[] {
  if ((text === undefined) === (texts === undefined)) {
    throw new InputError('Send either "text", a string, or "texts", a list of strings or documents.');
  }
  if (isDetailed && texts && texts.length > MOST_DETAILED_TEXTS) {
    const limit = counted(MOST_DETAILED_TEXTS, "text");
    throw new InputError(`With evidence or neighbours, the limit is ${limit} a request. Split it.`);
  }
  return toDocuments((texts ?? [text]) as DocumentInput[]);
}

function predictEndpoint(service: Service): Endpoint {
  const { options } = service;
  const forecast = async (
    documents: Document[],
    served: Served | undefined,
    run: PredictOptions,
  ): Promise<Forecast[]> =>
    served ? (await served.current()).predict(documents, run) : predict(documents, { ...options, ...run });
  const batchers = new Map(
    [undefined, ...service.registry.all].map((served) => [
      served,
      new Batcher(options.runner, (documents, runner) => forecast(documents, served, { runner })),
    ]),
  );
  return endpoint({
    method: "post",
    path: "/predict",
    operationId: "predict",
    summary: "Forecast how readers will feel about each text",
    access: "queued",
    body: Texts.extend({ model: ModelName }),
    result: z.object({ results: z.array(Forecast) }),
    async answer({ body }) {
      const [documents, served] = [documentsOf(body, body.explain), servedFor(service, body.model)];
      const batcher = body.explain ? undefined : batchers.get(served);
      return {
        results: await (batcher?.answer(documents) ??
          forecast(documents, served, { ...options, explain: body.explain })),
      };
    },
  });
}

function analyzeEndpoint(service: Service): Endpoint {
  const read = async (documents: Document[], run: AnalyzeOptions): ReturnType<typeof analyze> =>
    analyze(documents, { ...(await pipelineOptions(service)), ...run });
  const batcher = new Batcher(service.options.runner, (documents, runner) => read(documents, { runner }));
  return endpoint({
    method: "post",
    path: "/analyze",
    operationId: "analyze",
    summary: "Read each post's topic, and its writer's emotion",
    access: "queued",
    body: Texts,
    result: z.object({ results: z.array(Analysis) }),
    async answer({ body }) {
      const documents = documentsOf(body, body.explain);
      return {
        results: await (body.explain ? read(documents, { explain: true }) : batcher.answer(documents)),
      };
    },
  });
}

function similarEndpoint(service: Service): Endpoint {
  return endpoint({
    method: "post",
    path: "/similar",
    operationId: "similar",
    summary: "Find the stored stories nearest to each text",
    access: "queued",
    body: Texts.extend({ model: ModelName, k: z.int().min(1).max(MOST_NEIGHBOURS).optional() }),
    result: z.object({ results: z.array(SimilarStories) }),
    async answer({ body }) {
      const { k, explain } = body;
      const model = await requireServed(service, body.model).current();
      return { results: await model.similar(documentsOf(body, true), { ...service.options, k, explain }) };
    },
  });
}

export function textEndpoints(service: Service): Endpoint[] {
  return [predictEndpoint(service), analyzeEndpoint(service), similarEndpoint(service)];
}
