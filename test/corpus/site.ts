import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type FeedOptions, fetchFeeds } from "moodcast";
import { onTestFinished } from "vitest";

type Route = string | Buffer | ((response: ServerResponse, request: IncomingMessage) => unknown);

/** A web site on loopback for one test. `visits` lists the paths asked for, and when. */
export async function startSite(routes: Record<string, Route>) {
  const visits: { path: string; at: number }[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    visits.push({ path, at: performance.now() });
    const route = routes[path];
    if (typeof route === "function") route(response, request);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, server, visits, paths: () => visits.map(({ path }) => path) };
}

export async function collect(sources: string | string[], options: FeedOptions = {}) {
  const warnings: string[] = [];
  const reporter = { note() {}, warn: (message: string) => void warnings.push(message), progress() {} };
  const articles = await fetchFeeds(sources, { delay: 0, reporter, ...options });
  return { articles, warned: warnings.join("\n") };
}

export function redirect(location: string): Route {
  return (response) => response.writeHead(302, { location }).end();
}

export function item(link: string, title = link) {
  return `<item><title>${title}</title><link>${link}</link><description>&lt;p&gt;In &lt;b&gt;brief&lt;/b&gt;.</description></item>`;
}

export function rss(...items: string[]) {
  return `<rss version="2.0"><channel><title>Valley News</title>${items.join("")}</channel></rss>`;
}

export const PARAGRAPH = "The river rose overnight, and by morning the lower town was under water. "
  .repeat(5)
  .trim();

export const PAGE = `<!doctype html><html><head><title>Flood</title><script>track()</script></head><body>
  <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
  <article><p>${PARAGRAPH}</p><p>${PARAGRAPH}</p></article><footer>All rights reserved</footer></body></html>`;
