/** Calibrates a built-in on development rows. */

import { Model } from "../../src/api/model.js";
import { silentReporter } from "../../src/base/reporter.js";
import { rowOf } from "../../src/compute/arrays.js";
import { threadRunner } from "../../src/compute/threads.js";
import type { Document } from "../../src/corpus/document.js";
import { forecastAll } from "../../src/inference/predict.js";
import { audienceFinder } from "../../src/models/audiences.js";
import type { Blend } from "../../src/models/auto/stack.js";
import type { Calibration } from "../../src/models/certainty.js";
import type { ModelData } from "../../src/models/contract.js";
import { targetsOf } from "../../src/models/targets.js";
import { calibrate } from "../../src/models/validation/calibration.js";

async function calibrationOn({ info, state }: ModelData, rows: Document[]): Promise<Calibration | undefined> {
  const { routes } = new Model({ info: { ...info, languages: [] }, state });
  const forecasts = await forecastAll(routes, rows, threadRunner(), silentReporter);
  const { shares } = targetsOf(rows, info.labels);
  return calibrate(
    forecasts.map(({ emotions }) => info.labels.map((label) => emotions[label])),
    rows.map((_, row) => rowOf(shares, row, info.labels.length)),
  );
}

/** The recipe repeats its hard, written rows. They are no sample of what users send, so they are left out here. */
export async function calibrated<Own extends Omit<Blend, "weights">>(
  blend: Own,
  model: ModelData,
  development: Document[],
): Promise<Own> {
  const uses = new Map<string, number>();
  for (const { text } of development) uses.set(text, (uses.get(text) ?? 0) + 1);
  const rows = development.filter(({ text }) => uses.get(text) === 1);
  const { forAudiences } = blend;
  const isKnown = audienceFinder(model.info.audiences);
  return {
    ...blend,
    calibration: await calibrationOn(
      model,
      rows.map(({ audience, ...row }) => row),
    ),
    forAudiences: forAudiences && {
      ...forAudiences,
      calibration: await calibrationOn(model, rows.filter(isKnown)),
    },
  };
}
