/** Many forecasts in a few flat arrays, which cross between threads far quicker than an object for each. */
import { byName } from "../compute/arrays.js";
import type { Interval } from "../models/certainty.js";
import type { Forecast } from "../models/forecast.js";

/** What many rows have in common. */
interface SharedFields extends Pick<Forecast, "model" | "language" | "audience"> {
  names: string[];
}

export interface PackedForecasts {
  ids: string[];
  headers: SharedFields[];
  /** For each row in turn: its header, its shares, its top label or −1, how many labels it has, those, its confidence or −1, and then its intervals. */
  numbers: Float64Array;
  /** By row, for the few that have them. */
  extras: Map<number, Pick<Forecast, "reason" | "evidence">>;
}

export function packForecasts(forecasts: readonly Forecast[]): PackedForecasts {
  const headers: SharedFields[] = [];
  const numbers: number[] = [];
  const extras: PackedForecasts["extras"] = new Map();
  forecasts.forEach((forecast, row) => {
    const { emotions, top, labels, confidence, intervals, audience, language, reason, model, evidence } =
      forecast;
    const names = Object.keys(emotions);
    const header = headers.findIndex(
      (known) =>
        known.model === model &&
        known.language === language &&
        known.audience === audience &&
        known.names.length === names.length &&
        known.names.every((name, at) => name === names[at]),
    );
    numbers.push(header >= 0 ? header : headers.push({ names, model, language, audience }) - 1);
    for (const name in emotions) numbers.push(emotions[name]);
    numbers.push(top === null ? -1 : names.indexOf(top), labels.length);
    for (const label of labels) numbers.push(names.indexOf(label));
    numbers.push(confidence ?? -1);
    for (const name in intervals) numbers.push(intervals[name][0], intervals[name][1]);
    if (reason || evidence) extras.set(row, { reason, evidence });
  });
  return { ids: forecasts.map(({ id }) => id), headers, numbers: new Float64Array(numbers), extras };
}

export function unpackForecasts({ ids, headers, numbers, extras }: PackedForecasts): Forecast[] {
  let at = 0;
  return ids.map((id, row) => {
    const { names, model, language, audience } = headers[numbers[at++]];
    const shares: number[] = new Array(names.length);
    for (let label = 0; label < shares.length; label++) shares[label] = numbers[at++];
    const top = numbers[at++];
    const labels: string[] = [];
    for (let left = numbers[at++]; left > 0; left--) labels.push(names[numbers[at++]]);
    const confidence = numbers[at++];
    const forecast: Forecast = {
      id,
      emotions: byName(names, shares),
      top: top < 0 ? null : names[top],
      labels,
      confidence: confidence < 0 ? null : confidence,
      intervals:
        confidence < 0
          ? null
          : byName(
              names,
              names.map((): Interval => [numbers[at++], numbers[at++]]),
            ),
      language,
    };
    if (audience) forecast.audience = audience;
    const extra = extras.get(row);
    if (extra?.reason) forecast.reason = extra.reason;
    if (model) forecast.model = model;
    if (extra?.evidence) forecast.evidence = extra.evidence;
    return forecast;
  });
}
