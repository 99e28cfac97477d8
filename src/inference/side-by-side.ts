/** Forecasts of the same documents by several models, or for several audiences. */
import { collect } from "../compute/arrays.js";
import type { Source } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import type { Forecast } from "../models/forecast.js";
import { type InferenceOptions, streamForecasts } from "./predict.js";
import type { Routes } from "./routes.js";

export interface Side {
  routes: Routes;
  /** Goes on each forecast as its `model`. */
  name?: string;
  audience?: string;
}

/** Batches in which each document has one forecast for each side, in order. */
export async function* streamSideBySide(
  sides: readonly Side[],
  batches: Source<readonly Document[]>,
  options: InferenceOptions,
): AsyncGenerator<Forecast[]> {
  const streamOf = (
    { routes, audience }: Side,
    source: Source<readonly Document[]>,
  ): AsyncGenerator<Forecast[]> => streamForecasts(routes, source, { ...options, audience });
  if (sides.length === 1) return yield* streamOf(sides[0], batches);
  for await (const batch of batches) {
    const bySide: Forecast[][] = [];
    for (const side of sides) bySide.push((await collect(streamOf(side, [batch]))).flat());
    yield batch.flatMap((_, row) =>
      sides.map(({ name }, side) => ({ ...bySide[side][row], ...(name && { model: name }) })),
    );
  }
}
