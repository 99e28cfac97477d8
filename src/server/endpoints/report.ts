import { createHash } from "node:crypto";
import { z } from "@hono/zod-openapi";
import { collect } from "../../compute/arrays.js";
import type { Routes } from "../../inference/routes.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { reply } from "../reply.js";
import { NO_MODEL, type ReportRequest, reportPageTask, reportTask } from "../report-tasks.js";
import { Report, ReportQuery } from "../schemas/report.js";
import { Columns } from "../schemas/training.js";
import { requireServed, type Service } from "../service.js";
import { SharedResults } from "../shared-results.js";

const REPORTS_KEPT = 4;

const ColumnList = z
  .union([z.string().transform((names) => names.split(",")), z.array(z.string())])
  .optional()
  .describe("Names, parted by commas or given one by one.");

const UploadQuery = ReportQuery.extend({
  ...Columns.shape,
  name: z.string().max(255).default("upload").describe("Its ending tells the format. It is never opened."),
  text: ColumnList,
  votes: ColumnList,
  header: z.stringbool().optional().describe("`false` if a table's first row is data."),
});

export function reportEndpoints(service: Service): Endpoint[] {
  const { fast, accurate, encoder } = service.options;
  const byModel = new WeakMap<object, SharedResults<Report>>();

  /** A report is kept, so that asking for its page does not train again. */
  async function answer(
    routes: Partial<Routes>,
    { since, until, by, format }: ReportQuery,
    signal: AbortSignal,
    upload?: ReportRequest["upload"],
  ): Promise<Report | Response> {
    const kept = byModel.get(routes) ?? new SharedResults<Report>(REPORTS_KEPT);
    byModel.set(routes, kept);
    const file = upload && { ...upload, bytes: createHash("sha256").update(upload.bytes).digest("hex") };
    const request: ReportRequest = { options: { since, until, by, fast, accurate, encoder }, upload };
    const made = await kept.get(JSON.stringify([since, until, by, file]), signal, async (own) => {
      const [result] = await collect(service.runners.long(own).map(reportTask, routes, [request]));
      return result;
    });
    if (format === "json") return made;
    const [page] = await collect(service.runners.long(signal).map(reportPageTask, NO_MODEL, [made]));
    return reply(page, "text/html; charset=utf-8");
  }
  const routesOf = async (name?: string): Promise<Routes> =>
    (await requireServed(service, name).current()).routes;

  return [
    endpoint({
      method: "get",
      path: "/report",
      operationId: "reportStories",
      summary: "Report a period of the stored stories: its mood, events, surprises and groups",
      access: "queued",
      query: ReportQuery,
      result: Report,
      otherTypes: ["text/html"],
      answer: async ({ query, signal }) => answer(await routesOf(query.model), query, signal),
    }),
    endpoint({
      method: "post",
      path: "/report",
      operationId: "reportFile",
      summary: "Report a period of a file of stories. `model` forecasts it, unless it has seen it",
      access: "queued",
      query: UploadQuery,
      body: "file",
      result: Report,
      otherTypes: ["text/html"],
      async answer({ query: { name, model, since, until, by, format, ...columns }, body: bytes, signal }) {
        const routes = model === undefined ? NO_MODEL : await routesOf(model);
        return answer(routes, { since, until, by, format }, signal, { name, bytes, columns });
      },
    }),
  ];
}
