/** Forecasts for batches of documents, on any runner. */
import type { Reporter } from "../base/reporter.js";
import { mapPaced } from "../compute/paced.js";
import type { Runner, Source, Task } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import type { Forecast, ForecastOptions } from "../models/forecast.js";
import { withEncodersFetched } from "./encoders.js";
import { Router } from "./router.js";
import type { Routes } from "./routes.js";
import { packForecasts, unpackForecasts } from "./wire.js";

/** Documents as they are sent to a worker. */
export interface ForecastRequest extends ForecastOptions {
  documents: Document[];
}

export interface InferenceOptions extends ForecastOptions {
  runner: Runner;
  reporter: Reporter;
  /** Takes the place of each row's own. */
  audience?: string;
}

/** Most of a forecast's code is JavaScript, which each thread compiles for itself. */
export const FORECAST_WARM_UP_MS = 900;

/** An encoder batches texts of one length, so it needs this many to find some. An explanation is a batch in itself. */
export function fullPartOf({ fallback }: Routes, { explain }: ForecastOptions): number | undefined {
  return !explain && (typeof fallback === "string" || fallback.info.encoder) ? 384 : undefined;
}

/** A model may read every field of a document but those that it is to predict, and kept columns, which may hold them. */
export function withoutTargets(document: Document): Document {
  if (!document.votes && !document.label && !document.labels && !document.columns) return document;
  const { votes, label, labels, columns, ...fields } = document;
  return fields;
}

export function requestOf(
  documents: readonly Document[],
  { explain, exact }: ForecastOptions,
): ForecastRequest {
  return { documents: documents.map(withoutTargets), explain, exact };
}

export const predictTask: Task<Routes, ForecastRequest, Forecast[]> = {
  name: "predict",
  warmUpMs: FORECAST_WARM_UP_MS,
  wire: { pack: packForecasts, unpack: unpackForecasts },
  prepare(routes: Routes): (request: ForecastRequest) => Promise<Forecast[]> {
    const router = new Router(routes);
    return (request) => router.predict(router.read(request.documents), request);
  },
};

/** Batches of forecasts, in input order, for documents that have been checked. */
export async function* streamForecasts(
  routes: Routes,
  batches: Source<readonly Document[]>,
  options: InferenceOptions,
): AsyncGenerator<Forecast[]> {
  const ready = withEncodersFetched(batches, [routes], options.reporter);
  const { audience } = options;
  const send = (documents: Document[]): ForecastRequest =>
    requestOf(audience ? documents.map((document) => ({ ...document, audience })) : documents, options);
  for await (const [, forecasts] of mapPaced(
    options.runner,
    predictTask,
    routes,
    ready,
    send,
    fullPartOf(routes, options),
  ))
    yield forecasts;
}

/** Every document's forecast, unrounded, for scoring. */
export async function forecastAll(
  routes: Routes,
  documents: readonly Document[],
  runner: Runner,
  reporter: Reporter,
): Promise<Forecast[]> {
  const forecasts: Forecast[] = [];
  for await (const batch of streamForecasts(routes, [documents], { runner, reporter, exact: true })) {
    forecasts.push(...batch);
    reporter.progress("Predicting", forecasts.length, documents.length);
  }
  return forecasts;
}
