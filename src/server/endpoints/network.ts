/** The endpoints that read and change a model's stored stories. */
import { z } from "@hono/zod-openapi";
import { changeModelFile, type ModelChange } from "../../api/change.js";
import type { EventsOptions } from "../../api/events.js";
import type { Model } from "../../api/model.js";
import { silentReporter } from "../../base/reporter.js";
import type { DocumentInput } from "../../corpus/document.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { Refusal } from "../refusal.js";
import { Events, EventsQuery, StoryMap } from "../schemas/events.js";
import { Document, listOf, ModelName } from "../schemas/requests.js";
import { ChangeReport } from "../schemas/results.js";
import { ServedFile } from "../served-file.js";
import { optionsUntil, requireServed, type Service } from "../service.js";
import { SharedResults } from "../shared-results.js";

const SURVEYS_KEPT = 4;

/** Keeps a survey's last few results, for as long as the model stays as it is. */
function remembering<Result>(
  service: Service,
  survey: (model: Model, options: EventsOptions) => Promise<Result>,
): (request: { query: EventsQuery; signal: AbortSignal }) => Promise<Result> {
  const byModel = new WeakMap<Model, SharedResults<Result>>();
  return async ({ query: { model: name, ...asked }, signal }) => {
    const model = await requireServed(service, name).current();
    const kept = byModel.get(model) ?? new SharedResults<Result>(SURVEYS_KEPT);
    byModel.set(model, kept);
    return kept.get(JSON.stringify(asked), signal, (own) =>
      survey(model, { ...asked, ...optionsUntil(service, own), reporter: silentReporter }),
    );
  };
}

export function networkEndpoints(service: Service): Endpoint[] {
  const options = { ...service.options, reporter: silentReporter };
  const change = (name: string | undefined, wanted: ModelChange): Promise<z.infer<typeof ChangeReport>> => {
    const served = requireServed(service, name);
    if (served instanceof ServedFile) return served.write((path) => changeModelFile(path, wanted, options));
    throw new Refusal(403, `${served.name} is a built-in, which cannot change. Serve a model of your own.`);
  };
  return [
    endpoint({
      method: "post",
      path: "/documents",
      operationId: "addDocuments",
      summary: "Add stories, or new votes for known ids. The answer comes once they are on the disk",
      access: "queued",
      body: z.strictObject({
        documents: listOf(Document),
        model: ModelName,
        replaceWithin: z
          .number()
          .min(0)
          .optional()
          .describe("A new story replaces its nearest older one within this distance."),
        maxSize: z
          .int()
          .min(1)
          .optional()
          .describe("Replace near stories until no more than this many are left."),
        refit: z
          .boolean()
          .optional()
          .describe("Train afresh now, or not now. By default, when the change repays it."),
      }),
      result: ChangeReport,
      answer: ({ body: { documents, model, ...rule } }) =>
        change(model, { add: documents as DocumentInput[], ...rule }),
    }),
    endpoint({
      method: "delete",
      path: "/documents",
      operationId: "removeDocuments",
      summary: "Remove stored stories",
      access: "queued",
      query: z.strictObject({
        id: z
          .union([z.string(), z.array(z.string())], "name the story to remove")
          .describe("May be repeated."),
        model: ModelName,
      }),
      result: ChangeReport,
      answer: ({ query: { id, model } }) => change(model, { remove: [id].flat() }),
    }),
    endpoint({
      method: "get",
      path: "/events",
      operationId: "findEvents",
      summary: "Find the events among the stored stories, with their emotions",
      access: "queued",
      query: EventsQuery,
      result: Events,
      answer: remembering(service, (model, asked) => model.events(asked)),
    }),
    endpoint({
      method: "get",
      path: "/map",
      operationId: "drawMap",
      summary: "Find the events, and lay out every story and link",
      access: "queued",
      query: EventsQuery,
      result: StoryMap,
      answer: remembering(service, (model, asked) => model.storyMap(asked)),
    }),
  ];
}
