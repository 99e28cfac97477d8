/** How sure a forecast is, in plain words. The judgements are the library's, so the command says the same. */
import { differ, tooClose } from "../../src/models/certainty.js";
import type { Forecast } from "../../src/server/schemas/results.js";
import { ranked } from "../shares.js";

const VERY_LIKELY = 0.85;
const LIKELY = 0.65;

export function describeConfidence(forecast: Forecast): string {
  const { confidence, emotions, top } = forecast;
  if (confidence === null)
    return "This model was not scored on held-out stories, so it cannot say how sure it is.";
  const odds = `about ${Math.min(9, Math.round(10 * confidence))} times in 10`;
  if (tooClose(forecast)) {
    return `Too close to call: ${top} leads in such stories ${odds}, and ${ranked(emotions)[1][0]} is next.`;
  }
  const strength =
    confidence >= VERY_LIKELY ? "Very likely" : confidence >= LIKELY ? "Likely" : "More likely than not";
  return `${strength}: ${top} leads in such stories ${confidence >= 0.95 ? "nearly every time" : odds}.`;
}

/** How a headline's forecast stands to that of headline A. Empty where that cannot be told. */
export function describeDifference(forecast?: Forecast, first?: Forecast): string {
  if (!forecast?.top || !first?.top) return "";
  const labels = differ(forecast, first);
  if (!labels || !Object.keys(forecast.emotions).some((label) => label in first.emotions)) return "";
  if (labels.length === 0) return "No real difference from A.";
  const ways = labels.map(
    (label) => `${forecast.emotions[label] > first.emotions[label] ? "more" : "less"} ${label}`,
  );
  return `Really differs from A: ${ways.slice(0, 2).join(", ")}.`;
}
