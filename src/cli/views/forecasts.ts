import { chunks } from "../../compute/arrays.js";
import type { Document } from "../../corpus/document.js";
import type { Forecast } from "../../models/forecast.js";
import { headlineOf } from "../../network/stories.js";
import { clip, inColumns, percent, screenWidth, styled, table } from "../terminal.js";
import { evidenceView } from "./evidence.js";
import { ranked, shareBars, shareCell } from "./shares.js";

const NARROWEST_COLUMN = 18;
const WIDEST_BAR = 24;

export interface Shown {
  document: Document;
  forecast: Forecast;
}

function heading({ document, forecast }: Shown, prefix: string = ""): string {
  const source = forecast.model ? `  ${forecast.model}` : "";
  const title = clip(prefix + headlineOf(document), screenWidth() - source.length - 1);
  const caveat = forecast.reason
    ? `  No forecast: ${forecast.reason}. Shown are the model's average shares.\n`
    : "";
  return `${styled("bold", title)}${styled("dim", source)}\n${caveat}`;
}

function explanation({ forecast: { evidence, emotions } }: Shown): string {
  return evidence ? evidenceView([[evidence, ranked(emotions).map(([label]) => label)]]) : "";
}

/** One text in full. */
export function forecastCard(shown: Shown): string {
  return `${heading(shown)}${shareBars(shown.forecast.emotions)}${explanation(shown)}`;
}

/** Texts that one model answered, a column each. */
function columns(group: Shown[]): string {
  const width = Math.min(WIDEST_BAR, Math.floor((screenWidth() - 16) / group.length) - 7);
  const rows = ranked(group[0].forecast.emotions).map(([label]) => [
    label,
    ...group.map(({ forecast }) => shareCell(forecast.emotions[label], width)),
  ]);
  return table([["", ...group.map(({ forecast }) => `[${forecast.id}]`.padStart(4))], ...rows], {
    header: true,
    indent: "  ",
  });
}

/** Candidate headlines beside each other, then the evidence for each. */
export function sideBySide(all: Shown[]): string {
  const numbered = (shown: Shown): string => heading(shown, `[${shown.forecast.id}] `);
  const perTable = Math.max(1, Math.floor((screenWidth() - 16) / NARROWEST_COLUMN));
  const groups = [...new Set(all.map(({ forecast }) => forecast.model))].flatMap((model) => [
    ...chunks(
      all.filter(({ forecast }) => forecast.model === model),
      perTable,
    ),
  ]);
  const tables = groups.map((group) => `${group.map(numbered).join("")}\n${columns(group)}`);
  const explained = all.filter(explanation).map((shown) => numbered(shown) + explanation(shown).slice(1));
  return [...tables, ...explained].join("\n");
}

/** One line a row, for files. The columns are fixed, since later rows are not known yet. */
export function forecastLine({ document, forecast: { id, emotions, reason } }: Shown): string {
  const [[top, share], [second, secondShare]] = ranked(emotions);
  const result = reason
    ? inColumns(`no forecast: ${reason}`, 46)
    : `${inColumns(top, 10)} ${shareCell(share, 12)} ${styled("dim", inColumns(`${second} ${percent(secondShare)}`, 17))}`;
  const name = clip(id, 40).padEnd(6);
  return `${name}  ${result} ${clip(headlineOf(document), Math.max(20, screenWidth() - name.length - 50))}\n`;
}
