import type { Cell } from "../../base/csv.js";
import { counted } from "../../base/reporter.js";
import type { NewsEvent } from "../../network/events.js";
import type { EventsReport } from "../../network/story-map.js";
import { bar, clip, percent, screenWidth, styled } from "../terminal.js";
import { ranked } from "./shares.js";

const EMOTIONS_SHOWN = 3;
const EVENTS_SHOWN = 100;

export function eventLines(event: NewsEvent, rank: number): string {
  const { id, size, title, words, emotions, forecasts, cmp, cvp, mn, from, to } = event;
  const leading = ranked(emotions).slice(0, EMOTIONS_SHOWN);
  const shares = leading.map(([label, share]) => `${label} ${percent(share)}`).join(", ");
  const mark =
    forecasts === size ? " (forecast)" : forecasts > 0 ? ` (${forecasts} of ${size} forecast)` : "";
  const facts = [
    counted(size, "story", "stories"),
    [...new Set([from?.slice(0, 10), to?.slice(0, 10)])].join(" to "),
    cmp !== null && `CMP ${cmp.toFixed(2)}, CVP ${cvp?.toFixed(2)}`,
    mn > 0 && `MN ${mn.toFixed(0)}`,
    id,
  ];
  const width = screenWidth() - 6;
  return [
    `${String(rank + 1).padStart(3)}  ${styled("bold", clip(title, width))}`,
    clip(words.join(", "), width),
    leading.length > 0 ? clip(`${bar(leading[0][1], 20)} ${shares}${mark}`, width) : "no votes",
    `${styled("dim", facts.filter(Boolean).join(" · "))}\n\n`,
  ].join("\n     ");
}

export function eventsView({
  events,
  threshold,
  modularity,
  unattached,
  meanCmp,
  shuffledCmp,
}: EventsReport): string {
  const network =
    threshold === null
      ? ""
      : ` among stories closer than ${threshold.toFixed(3)}, modularity ${modularity?.toFixed(2)}`;
  const lines = [
    `${counted(events.length, "event")}${network}; ${counted(unattached, "story", "stories")} in none.`,
    events.length > EVENTS_SHOWN &&
      `These are the ${EVENTS_SHOWN} largest. --format csv or json has them all.`,
    meanCmp !== null && `Mean CMP ${meanCmp.toFixed(2)}, against ${shuffledCmp?.toFixed(2)} when shuffled.`,
  ];
  return `${events.slice(0, EVENTS_SHOWN).map(eventLines).join("")}${lines.filter(Boolean).join("\n")}\n`;
}

export function eventColumns(labels: readonly string[]): string[] {
  return [
    "id",
    "size",
    "from",
    "to",
    "top",
    ...labels,
    "forecasts",
    "cmp",
    "cvp",
    "mn",
    "words",
    "ids",
    "link",
    "title",
  ];
}

export function eventCells(event: NewsEvent, labels: readonly string[]): Cell[] {
  const { id, size, from, to, top, emotions, forecasts, cmp, cvp, mn, words, ids, link, title } = event;
  const shares = labels.map((label) => (top === null ? undefined : emotions[label]));
  return [
    id,
    size,
    from,
    to,
    top,
    ...shares,
    forecasts,
    cmp,
    cvp,
    mn,
    words.join(" "),
    ids.join(" "),
    link,
    title,
  ];
}
