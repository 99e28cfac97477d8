/** The endpoints that answer text by text. */
import { z } from "@hono/zod-openapi";
import { type AnalyzeOptions, analyze } from "../../api/analyze.js";
import { toDocuments } from "../../api/inputs.js";
import type { RunOptions } from "../../api/options.js";
import { type PredictOptions, predict } from "../../api/predict.js";
import { InputError } from "../../base/errors.js";
import { counted } from "../../base/reporter.js";
import type { Document, DocumentInput } from "../../corpus/document.js";
import { Batcher } from "../batcher.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import type { Served } from "../model-registry.js";
import { isShort } from "../runners.js";
import { Analysis } from "../schemas/posts.js";
import { MOST_DETAILED_TEXTS, ModelName, Texts, Tier } from "../schemas/requests.js";
import { Forecast, SimilarStories } from "../schemas/results.js";
import { pipelineOptions, requireServed, type Service, servedFor } from "../service.js";
import { TIERS, type TierName } from "../tiers.js";

interface Choices {
  explain?: boolean;
  tier?: TierName;
}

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

/** The larger encoder may need a download, and takes ten times as long. */
function isQuick({ options }: Service, documents: Document[], { explain, tier }: Choices): boolean {
  return isShort(documents, explain) && (tier !== "accurate" || options.accurate === true);
}

/** One batcher for each model and tier. */
function batchersOf<Result>(
  { runners }: Service,
  answer: (
    documents: Document[],
    served: Served | undefined,
    tier: TierName | undefined,
    run: RunOptions,
  ) => Promise<Result[]>,
): (served: Served | undefined, tier: TierName | undefined) => Batcher<Result> {
  const byModel = new WeakMap<object, Map<TierName | undefined, Batcher<Result>>>();
  return (served, tier) => {
    const byTier = byModel.get(served ?? runners) ?? new Map<TierName | undefined, Batcher<Result>>();
    const batcher =
      byTier.get(tier) ??
      new Batcher(runners.short, (documents, runner) => answer(documents, served, tier, { runner }));
    byModel.set(served ?? runners, byTier.set(tier, batcher));
    return batcher;
  };
}

function predictEndpoint(service: Service): Endpoint {
  const { options, runners } = service;
  const forecast = async (
    documents: Document[],
    served: Served | undefined,
    tier: TierName | undefined,
    run: PredictOptions,
  ): Promise<Forecast[]> =>
    served
      ? (await served.current(tier)).predict(documents, run)
      : predict(documents, { ...options, ...(tier && TIERS[tier]), ...run });
  const batcherFor = batchersOf(service, forecast);
  return endpoint({
    method: "post",
    path: "/predict",
    operationId: "predict",
    summary: "Forecast how readers will feel about each text",
    access: "queued",
    body: Texts.extend({
      model: ModelName,
      tier: Tier,
      audience: z.string().optional().describe("Forecast every text for this one of the model's audiences."),
    }),
    result: z.object({ results: z.array(Forecast) }),
    async answer({ body, signal }) {
      const { explain, tier, audience } = body;
      const [documents, served] = [documentsOf(body, explain), servedFor(service, body.model)];
      const quick = isQuick(service, documents, body);
      if (quick && !explain && audience === undefined)
        return { results: await batcherFor(served, tier).answer(documents) };
      const run = { runner: quick ? runners.short : runners.long(signal), explain, audience };
      return { results: await forecast(documents, served, tier, run) };
    },
  });
}

function analyzeEndpoint(service: Service): Endpoint {
  const { runners } = service;
  const read = async (
    documents: Document[],
    tier: TierName | undefined,
    run: AnalyzeOptions,
  ): ReturnType<typeof analyze> => analyze(documents, { ...(await pipelineOptions(service, tier)), ...run });
  const batcherFor = batchersOf(service, (documents, _, tier, run) => read(documents, tier, run));
  return endpoint({
    method: "post",
    path: "/analyze",
    operationId: "analyze",
    summary: "Read each post's topic, and its writer's emotion",
    access: "queued",
    body: Texts.extend({ tier: Tier }),
    result: z.object({ results: z.array(Analysis) }),
    async answer({ body, signal }) {
      const { explain, tier } = body;
      const documents = documentsOf(body, explain);
      const quick = isQuick(service, documents, body);
      if (quick && !explain) return { results: await batcherFor(undefined, tier).answer(documents) };
      const runner = quick ? runners.short : runners.long(signal);
      return { results: await read(documents, tier, { runner, explain }) };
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
    async answer({ body, signal }) {
      const { k, explain } = body;
      const documents = documentsOf(body, true);
      // A search costs about as much as a forecast's evidence.
      const runner = isShort(documents, true) ? service.runners.short : service.runners.long(signal);
      const model = await requireServed(service, body.model).current();
      return { results: await model.similar(documents, { runner, k, explain }) };
    },
  });
}

export function textEndpoints(service: Service): Endpoint[] {
  return [predictEndpoint(service), analyzeEndpoint(service), similarEndpoint(service)];
}
