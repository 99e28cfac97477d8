/** Which of the server's models a view may show, and which it shows unasked. */
import type { ModelCard } from "../src/server/schemas/results.js";
import type { Route, View } from "./route.js";

export function needsStories(view: View): boolean {
  return view === "network" || view === "trends" || view === "report";
}

/** Draft asks how readers will feel, which a model of topics or of writers' emotions cannot say. */
function suits(card: ModelCard, view: View): boolean {
  return needsStories(view) ? card.stories > 0 : card.task === "reactions";
}

export function modelsFor(view: View, models: ModelCard[]): ModelCard[] {
  return models.filter((card) => suits(card, view));
}

/** Undefined is the built-in for each text's language, or else a model that the address names and the server lacks. */
export function modelFor({ view, params }: Route, models: ModelCard[]): ModelCard | undefined {
  const suitable = modelsFor(view, models);
  const named = models.find(({ name }) => name === params.model);
  if (params.model !== undefined && (!named || suitable.includes(named))) return named;
  const usual = models.find((card) => card.default);
  if (usual && suitable.includes(usual)) return usual;
  // A request that names no model would get the unsuitable default.
  return needsStories(view) || usual ? (suitable[0] ?? named ?? usual) : undefined;
}
