/** Forecasts for stories without votes, so that they count in an event's or a period's emotions. */
import { counted } from "../base/reporter.js";
import { chunks, range, toShares } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import type { Forecast } from "../models/forecast.js";
import type { RatedStories } from "../network/events.js";
import { documentAt, isVoted, type Stories } from "../network/stories.js";
import { type InferenceOptions, streamForecasts } from "./predict.js";
import type { Routes } from "./routes.js";

const BATCH_ROWS = 4096;

/** The forecast's own name for each of `labels`. Undefined if it abstained, or lacks one of them. */
export function namesIn({ emotions, top }: Forecast, labels: readonly string[]): string[] | undefined {
  const own = Object.keys(emotions);
  const names = labels.map((label) =>
    Object.hasOwn(emotions, label) ? label : own.find((name) => name.toLowerCase() === label.toLowerCase()),
  );
  return top !== null && names.every((name) => name !== undefined) ? names : undefined;
}

/** Its shares of `labels`, scaled to sum to 1. */
export function sharesOver(forecast: Forecast, labels: readonly string[]): number[] | undefined {
  const names = namesIn(forecast, labels);
  return names && toShares(names.map((name) => forecast.emotions[name]));
}

/** Collects stories' forecasts. Where no story has votes, the labels are whichever the forecasts have. */
export class StandIns {
  readonly #stories: Stories;
  readonly #labels: string[];
  readonly #columns = new Map<string, Float64Array>();

  constructor(stories: Stories, labels: string[]) {
    this.#stories = stories;
    this.#labels = labels;
  }

  /** False if the forecast is of no use. */
  offer(story: number, forecast: Forecast): boolean {
    const labels = this.#labels.length > 0 ? this.#labels : Object.keys(forecast.emotions);
    const shares = sharesOver(forecast, labels);
    shares?.forEach((share, label) => {
      const column = this.#columns.get(labels[label]) ?? new Float64Array(this.#stories.ids.length);
      column[story] = share;
      this.#columns.set(labels[label], column);
    });
    return shares !== undefined;
  }

  get rated(): RatedStories {
    if (this.#columns.size === 0) return { stories: this.#stories, labels: this.#labels };
    const labels = this.#labels.length > 0 ? this.#labels : [...this.#columns.keys()];
    const forecasts = new Float64Array(this.#stories.ids.length * labels.length);
    labels.forEach((label, place) => {
      this.#columns.get(label)?.forEach((share, story) => {
        forecasts[story * labels.length + place] = share;
      });
    });
    const votes = this.#labels.length > 0 ? this.#stories.votes : new Float64Array(forecasts.length);
    return { stories: { ...this.#stories, votes }, labels, forecasts };
  }
}

export function unratedWarning(count: number): string {
  const have = count === 1 ? "has" : "have";
  return `${counted(count, "story", "stories")} ${have} neither votes nor a forecast with the same labels, and count in no emotion.`;
}

export async function withStandIns(
  stories: Stories,
  labels: string[],
  routes: Routes,
  options: InferenceOptions,
): Promise<RatedStories> {
  const standIns = new StandIns(stories, labels);
  const unvoted = range(stories.ids.length).filter((story) => !isVoted(stories, story));
  function* batches(): Generator<Document[]> {
    for (const part of chunks(unvoted, BATCH_ROWS)) yield part.map((story) => documentAt(stories, story));
  }
  let [done, unrated] = [0, 0];
  for await (const batch of unvoted.length > 0 ? streamForecasts(routes, batches(), options) : []) {
    for (const forecast of batch) if (!standIns.offer(unvoted[done++], forecast)) unrated++;
    options.reporter.progress("Forecasting stories without votes", done, unvoted.length);
  }
  if (unrated > 0) options.reporter.warn(unratedWarning(unrated));
  return standIns.rated;
}
