import { z } from "@hono/zod-openapi";
import { pipelineOf } from "../../api/analyze.js";
import { collect } from "../../compute/arrays.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { JSON_TYPE, reply } from "../reply.js";
import { PostsPreview, PostsReport } from "../schemas/posts.js";
import { MOST_TEXTS } from "../schemas/requests.js";
import { pipelineOptions, type Service } from "../service.js";
import { uploadTask } from "../upload.js";

const Column = z.string().optional().describe("A column's name. Columns are found by their names otherwise.");

export function postsEndpoint(service: Service): Endpoint {
  return endpoint({
    method: "post",
    path: "/posts",
    operationId: "analyzeFile",
    summary: "Analyse a file of posts, in any format that the command reads, and profile its authors",
    access: "queued",
    query: z.strictObject({
      name: z
        .string()
        .max(255)
        .default("upload")
        .describe("Its ending tells the format. It is never opened."),
      format: z
        .enum(["json", "csv", "html", "preview"])
        .default("json")
        .describe("`html` is the report of `moodcast profile`; `preview` is the columns and first rows."),
      text: Column,
      title: Column,
      id: Column,
      author: Column,
      time: Column,
      sheet: z.string().optional(),
      encoding: z.string().optional(),
      dateOrder: z.enum(["dmy", "mdy"]).optional(),
      header: z.stringbool().optional().describe("`false` if a table's first row is data."),
      strictDates: z.stringbool().optional().describe("Refuse dates whose day and month are in doubt."),
    }),
    body: "file",
    result: z.union([PostsReport, PostsPreview]),
    otherTypes: ["text/csv", "text/html"],
    async answer({ query: { name, format, ...columns }, body: bytes, signal }) {
      const pipeline = pipelineOf(await pipelineOptions(service));
      const upload = { name, bytes, columns, format, mostPosts: MOST_TEXTS };
      const [text] = await collect(service.runners.long(signal).map(uploadTask, pipeline, [upload]));
      return reply(text, format === "csv" || format === "html" ? `text/${format}; charset=utf-8` : JSON_TYPE);
    },
  });
}
