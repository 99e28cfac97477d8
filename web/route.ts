/** The whole view is kept in the address, so that links, reloading and the Back button work. */
import { useLayoutEffect, useState } from "preact/hooks";

export const VIEWS = {
  draft: "Draft",
  audience: "My audience",
  report: "Report",
  network: "Network",
  trends: "Trends",
  posts: "Posts",
};
export type View = keyof typeof VIEWS;

/** How the events are found. Network and Trends share it. */
export interface Grouping {
  method?: string;
  threshold?: string;
  cohesion?: string;
}

/** The first and last day, such as `2026-03-02`. Both count. */
export interface Days {
  since?: string;
  until?: string;
}

export interface Params extends Grouping, Days {
  model?: string;
  /** The audiences that Draft compares. */
  audience?: string[];
  story?: string;
  event?: string;
  /** One of the event's stories, which finds it again after it has merged or been cut up anew. */
  via?: string;
  search?: string;
  colour?: string;
  step?: string;
  weight?: string;
  order?: string;
  by?: string;
}

export interface Route {
  view: View;
  params: Params;
}

/** Browsers ignore a page that rewrites its address several times a second, as a slider would. */
const REWRITE_MS = 400;

const listeners = new Set<(route: Route) => void>();
const lastParams = new Map<View, Params>();
let current: Route = routeInAddress();
/** The address as it was last read or written. */
let knownHash: string = location.hash;
let rewrite = 0;
let rewrittenAt = Number.NEGATIVE_INFINITY;

function routeInAddress(): Route {
  const [, name, query] = /^#?([^?]*)(.*)$/.exec(location.hash) ?? [];
  const given = new URLSearchParams(query);
  const audience = given.has("audience") ? given.getAll("audience") : undefined;
  return {
    view: Object.hasOwn(VIEWS, name) ? (name as View) : "draft",
    params: { ...Object.fromEntries(given), audience },
  };
}

export function groupingOf({ method, threshold, cohesion }: Params): Grouping {
  return { method, threshold, cohesion };
}

function enter(route: Route): void {
  lastParams.set(current.view, current.params);
  current = route;
  for (const listener of listeners) listener(route);
}

addEventListener("hashchange", () => {
  clearTimeout(rewrite);
  knownHash = location.hash;
  enter(routeInAddress());
});

/** The address of a view of the present model. */
export function linkTo(view: View, params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [key, values] of Object.entries({ model: current.params.model, ...params })) {
    for (const value of [values ?? []].flat()) query.append(key, value);
  }
  return `#${view}${query.size > 0 ? `?${query}` : ""}`;
}

/** The present address, with some of it changed. */
export function linkHere(changes: Params): string {
  return linkTo(current.view, { ...current.params, ...changes });
}

/** The address of a view as it was left, unless the model has changed since. */
export function linkBackTo(view: View): string {
  if (view === current.view) return linkHere({});
  const { model, ...left } = lastParams.get(view) ?? {};
  const sharesMap = [view, current.view].every((name) => name === "network" || name === "trends");
  return linkTo(view, {
    ...(model === current.params.model && left),
    ...(sharesMap && groupingOf(current.params)),
  });
}

function writeAddress(): void {
  // A link was followed a moment ago, and its event has yet to arrive.
  if (location.hash !== knownHash) return;
  rewrittenAt = performance.now();
  history.replaceState(null, "", linkHere({}));
  knownHash = location.hash;
}

/** Changes some of the view's params, and adds no step for the Back button. */
export function amend(changes: Params): void {
  enter({ view: current.view, params: { ...current.params, ...changes } });
  clearTimeout(rewrite);
  const wait = rewrittenAt + REWRITE_MS - performance.now();
  if (wait > 0) rewrite = window.setTimeout(writeAddress, wait);
  else writeAddress();
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setRoute);
    setRoute(current);
    return () => listeners.delete(setRoute);
  }, []);
  return route;
}
