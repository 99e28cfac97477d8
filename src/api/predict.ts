import type { DocumentInput } from "../corpus/document.js";
import { checkAudiences } from "../inference/audiences.js";
import { streamForecasts } from "../inference/predict.js";
import { type BuiltInOptions, builtInRoutes, type Routes } from "../inference/routes.js";
import type { Forecast } from "../models/forecast.js";
import { batchesOf, gather, type Inputs } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface PredictOptions extends RunOptions {
  /** Add the words and stories behind each forecast. @default false */
  explain?: boolean;
  /** Forecast for this audience, whatever the rows name. One that the model does not know is refused. */
  audience?: string;
}

export async function* predictBy(
  routes: Routes,
  inputs: Inputs,
  options: PredictOptions,
): AsyncGenerator<Forecast[]> {
  const { explain, audience } = options;
  checkAudiences(routes, audience === undefined ? [] : [audience]);
  yield* streamForecasts(routes, batchesOf(inputs), { ...resolveRun(options), explain, audience });
}

/** Like `predict`, for input of any size: yields batches of forecasts, in input order. */
export function predictStream(
  inputs: Inputs,
  options: PredictOptions & BuiltInOptions = {},
): AsyncGenerator<Forecast[]> {
  return predictBy(builtInRoutes("reactions", options), inputs, options);
}

/** How readers will feel about each text, from the built-in for its language. */
export function predict(
  inputs: readonly DocumentInput[],
  options: PredictOptions & BuiltInOptions = {},
): Promise<Forecast[]> {
  return gather(predictStream(inputs, options), "Predicting", inputs, options.reporter);
}
