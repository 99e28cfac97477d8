import { percent } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import type { Forecast } from "../models/forecast.js";

/** A story's forecast that met a rule. */
export interface Alert extends Forecast {
  /** Every rule that it met, as written. */
  rules: string[];
  /** The story's title, or else its opening words. */
  title: string;
  time?: string;
  link?: string;
  /** The title of its feed. */
  feed?: string;
}

const LONGEST_TITLE = 300;
const SHARES_SHOWN = 3;

export function alertOf(
  { title, text, time, link, audience }: Document,
  forecast: Forecast,
  rules: string[],
): Alert {
  const characters = [...(title ?? text).slice(0, 2 * LONGEST_TITLE + 2)];
  const opening =
    characters.slice(0, LONGEST_TITLE).join("") + (characters.length > LONGEST_TITLE ? "…" : "");
  return { ...forecast, rules, title: opening, time, link, feed: audience };
}

/** Such as `angry 61%, sad 22%, wow 9% (angry>0.5)`. */
export function describeAlert({ emotions, rules }: Alert): string {
  const largest = Object.entries(emotions)
    .sort((one, other) => other[1] - one[1])
    .slice(0, SHARES_SHOWN);
  return `${largest.map(([label, share]) => `${label} ${percent(share)}`).join(", ")} (${rules.join("; ")})`;
}
