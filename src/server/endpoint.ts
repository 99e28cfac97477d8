/** An endpoint is declared once. The same schemas check its requests and make its OpenAPI entry. */
import type { RouteConfig, z } from "@hono/zod-openapi";
import type { Awaitable } from "../compute/task.js";
import { JSON_TYPE } from "./reply.js";
import { Failure } from "./schemas/results.js";

export interface Call<Query = unknown, Body = unknown> {
  query: Query;
  body: Body;
  /** Aborted if the client leaves before it has its answer. */
  signal: AbortSignal;
}

export interface Endpoint<Query = unknown, Body = unknown, Result extends object = object> {
  method: "get" | "post" | "delete";
  path: string;
  /** Its name in generated clients. */
  operationId: string;
  summary: string;
  /** `open` needs no token. Only `queued` work counts towards the queue, so probes answer under load. */
  access: "open" | "direct" | "queued";
  query?: z.ZodType<Query> & z.ZodObject;
  /** The schema of a JSON body, `file` for a file's bytes, or `stream` for the unread request. */
  body?: z.ZodType<Body> | "file" | "stream";
  result?: z.ZodType<Result>;
  /** Media types that it can answer in, other than JSON. */
  otherTypes?: string[];
  answer(request: Call<Query, Body>): Awaitable<NoInfer<Result> | Response>;
}

/** Infers the handler's types from the schemas. */
export function endpoint<Query, Body = Buffer, Result extends object = never>(
  declaration: Endpoint<Query, Body, Result>,
): Endpoint {
  return declaration;
}

function failure(description: string): RouteConfig["responses"][number] {
  return { description, content: { [JSON_TYPE]: { schema: Failure } } };
}

export function describeEndpoint(declared: Endpoint): RouteConfig {
  const { method, path, operationId, summary, access, query, body, result, otherTypes = [] } = declared;
  const accepted =
    typeof body === "string"
      ? { "application/octet-stream": { schema: { type: "string", format: "binary" } as const } }
      : body && { [JSON_TYPE]: { schema: body } };
  return {
    method,
    path,
    operationId,
    summary,
    security: access === "open" ? [] : [{ token: [] }, {}],
    request: { query, body: accepted && { required: true, content: accepted } },
    responses: {
      200: {
        description: "The result.",
        content: {
          ...(result && { [JSON_TYPE]: { schema: result } }),
          ...Object.fromEntries(otherTypes.map((type) => [type, { schema: { type: "string" } }])),
        },
      },
      "4XX": failure("The request is refused. The message says why, and what to do."),
      ...(access === "queued" && { 503: failure("The queue is full. Wait for Retry-After seconds.") }),
    },
  };
}
