/** Takes each request through the gate, the queue and its schemas to its endpoint. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { codeOf } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import type { Reporter } from "../base/reporter.js";
import { parseJson, readBytes, validate } from "./body.js";
import { describeEndpoint, type Endpoint } from "./endpoint.js";
import type { Gate } from "./gate.js";
import type { Metrics } from "./metrics.js";
import { readPages } from "./pages.js";
import type { Queue } from "./queue.js";
import { Refusal } from "./refusal.js";
import { replyFailure, replyJson } from "./reply.js";

export type App = OpenAPIHono<{ Bindings: HttpBindings }>;
type Exchange = Context<{ Bindings: HttpBindings }>;

interface Parts {
  gate: Gate;
  queue: Queue;
  metrics: Metrics;
  reporter: Reporter;
}

async function bodyOf(
  { body }: Endpoint,
  incoming: IncomingMessage,
  charge: (bytes: number) => void = () => {},
): Promise<unknown> {
  if (!body) return undefined;
  if (body === "stream") return incoming;
  const bytes = await readBytes(incoming, charge);
  return body === "file" ? bytes : validate(body, parseJson(bytes, incoming.headers["content-type"]));
}

function queryOf({ query }: Endpoint, { req }: Exchange): unknown {
  if (!query) return undefined;
  const pairs = Object.entries(req.queries()).map(([key, all]) => [key, all.length === 1 ? all[0] : all]);
  return validate(query, Object.fromEntries(pairs));
}

function departureOf(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once("close", (): void => {
    // Nobody reads this status but the metrics, where it is the usual one for a client that left.
    if (!response.writableFinished) controller.abort(new Refusal(499, "The client left."));
  });
  return controller.signal;
}

async function perform(endpoint: Endpoint, exchange: Exchange, { gate, queue }: Parts): Promise<Response> {
  const { incoming, outgoing } = exchange.env;
  gate.checkSite(incoming.headers);
  if (endpoint.access !== "open") gate.checkToken(incoming.headers);
  const query = queryOf(endpoint, exchange);
  const signal = departureOf(outgoing);
  const answer = async (charge?: (bytes: number) => void): Promise<object> =>
    endpoint.answer({ query, body: await bodyOf(endpoint, incoming, charge), signal });
  const result = await (endpoint.access === "queued" ? queue.hold(answer) : answer());
  return result instanceof Response ? result : replyJson(result);
}

/** Wraps what all routes share: the Host check, failures as JSON, and metrics. */
function handler(
  route: string,
  { gate, metrics, reporter }: Parts,
  respond: (exchange: Exchange) => Promise<Response> | Response,
): (exchange: Exchange) => Promise<Response> {
  return async (exchange) => {
    const started = performance.now();
    const { headers, method = "" } = exchange.env.incoming;
    let response: Response;
    try {
      gate.checkHost(headers);
      response = await respond(exchange);
    } catch (error) {
      response = replyFailure(error);
      // A message may quote a user's text, so only the client that sent it gets to read it.
      const kind = codeOf(error) ?? (error instanceof Error ? error.name : "error");
      if (response.status === 500) reporter.warn(`${method} ${route} failed (${kind}).`);
    }
    metrics.record(method, route, response.status, (performance.now() - started) / 1000);
    return response;
  };
}

function misdirected(endpoints: Endpoint[], path: string): Refusal {
  const allow = endpoints
    .flatMap((known) => (known.path === path ? known.method.toUpperCase() : []))
    .join(", ");
  if (allow) return new Refusal(405, `${path} takes only ${allow}.`, { allow });
  if (path === "/") return new Refusal(404, 'The explorer is not built. Run "npm run build".');
  return new Refusal(404, "There is no such endpoint. /openapi.json lists them.");
}

export function buildApp(declared: Endpoint[], parts: Parts): App {
  const app: App = new OpenAPIHono();
  const info = { title: "moodcast", version: VERSION };
  const endpoints: Endpoint[] = [
    ...declared,
    {
      method: "get",
      path: "/openapi.json",
      operationId: "describeApi",
      summary: "This description of the API",
      access: "open",
      answer: (): object => app.getOpenAPI31Document({ openapi: "3.1.0", info }),
    },
  ];
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  for (const endpoint of endpoints) {
    app.openAPIRegistry.registerPath(describeEndpoint(endpoint));
    const respond = (exchange: Exchange): Promise<Response> => perform(endpoint, exchange, parts);
    app.on(endpoint.method, endpoint.path, handler(endpoint.path, parts, respond));
  }
  // The pages hold no data, so they need no token, and a link from another site may open them.
  for (const [path, page] of readPages()) app.get(path, handler("explorer", parts, page));
  app.notFound(handler("unknown", parts, ({ req }) => Promise.reject(misdirected(endpoints, req.path))));
  return app;
}
