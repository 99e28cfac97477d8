import { chunks } from "../../compute/arrays.js";
import { differ, type Interval, tooClose } from "../../models/certainty.js";
import type { Forecast } from "../../models/forecast.js";
import { headlineOf } from "../../network/stories.js";
import type { Joined } from "../joined.js";
import { clip, inColumns, percent, screenWidth, styled, table } from "../terminal.js";
import { evidenceView, LEAST_EFFECT_SHOWN } from "./evidence.js";
import { ranked, shareCell } from "./shares.js";

const NARROWEST_COLUMN = 18;
const WIDEST_BAR = 24;
const PARTING_WORDS = 4;

type Shown = Joined<Forecast>;

function sourceOf({ model, audience }: Forecast): string {
  return [model, audience].filter(Boolean).join(", ");
}

function heading(
  { document, result }: Shown,
  prefix: string = "",
  source: string = sourceOf(result),
): string {
  const tail = source && `  ${clip(source, 50)}`;
  const title = clip(prefix + headlineOf(document), screenWidth() - tail.length - 1);
  const caveat = result.reason ? `  No forecast: ${result.reason}.\n` : "";
  return `${styled("bold", title)}${styled("dim", tail)}\n${caveat}`;
}

function explanation({ result: { evidence, emotions } }: Shown): string {
  return evidence ? evidenceView([[evidence, ranked(emotions).map(([label]) => label)]]) : "";
}

function intervalCell([low, high]: Interval): string {
  return `${Math.round(100 * low)}–${percent(high)}`.padStart(7);
}

function verdict(forecast: Forecast): string {
  if (forecast.confidence === null) return "";
  const [[top], [second]] = ranked(forecast.emotions);
  const chance = `a ${percent(Math.min(0.99, forecast.confidence))} chance of leading`.replace(
    /^a (?=8|11%|18%)/,
    "an ",
  );
  const sentence = tooClose(forecast)
    ? `Too close to call between ${top} and ${second}: ${top} has ${chance}.`
    : `${top} has ${chance}.`;
  return `  ${clip(`${sentence} Ranges hold the real share 4 times in 5.`, 200)}\n`;
}

/** One text in full. A model that abstained shows no shares: its prior would read as an answer. */
export function forecastCard(shown: Shown): string {
  const { emotions, intervals, top } = shown.result;
  const rows = ranked(emotions).map(([label, share]) => [
    label,
    shareCell(share, 40),
    intervals ? intervalCell(intervals[label]) : "",
  ]);
  return (
    heading(shown) +
    (top === null ? "" : table(rows, { indent: "  " }) + verdict(shown.result) + explanation(shown))
  );
}

/** Forecasts with the same labels, a column each. */
function columns(group: Forecast[], nameOf: (forecast: Forecast) => string): string {
  const width = Math.min(WIDEST_BAR, Math.floor((screenWidth() - 16) / group.length) - 7);
  const rows = ranked(group[0].emotions).map(([label]) => [
    label,
    ...group.map(({ emotions }) => shareCell(emotions[label], width)),
  ]);
  const leads = group.map((forecast) =>
    forecast.confidence === null
      ? ""
      : tooClose(forecast)
        ? "too close to call"
        : `${forecast.top}, ${percent(Math.min(0.99, forecast.confidence))} sure`,
  );
  return table(
    [
      ["", ...group.map((forecast) => clip(nameOf(forecast), width + 5).padStart(4))],
      ...rows,
      ...(leads.some(Boolean) ? [["leads", ...leads]] : []),
    ],
    { header: true, indent: "  " },
  );
}

/** Whether each forecast really differs from the first. */
function differences([first, ...others]: Forecast[], nameOf: (forecast: Forecast) => string): string {
  const lines = others.map((other) => {
    const labels = differ(first, other);
    const changes = labels?.map(
      (label) => `${other.emotions[label] > first.emotions[label] ? "more" : "less"} ${label}`,
    );
    if (!changes) return "";
    const line =
      changes.length > 0
        ? `${nameOf(other)} differs from ${nameOf(first)}: ${changes.join(", ")}.`
        : `${nameOf(other)} and ${nameOf(first)} do not clearly differ.`;
    return `  ${clip(line, 200)}\n`;
  });
  return lines.join("");
}

function comparison(forecasts: Forecast[], nameOf: (forecast: Forecast) => string): string {
  const perTable = Math.max(1, Math.floor((screenWidth() - 16) / NARROWEST_COLUMN));
  const labelsOf = ({ emotions }: Forecast): string => Object.keys(emotions).sort().join();
  const answered = forecasts.filter(({ top }) => top !== null);
  return [...new Set(answered.map(labelsOf))]
    .map((labels) => answered.filter((forecast) => labelsOf(forecast) === labels))
    .map(
      (group) =>
        [...chunks(group, perTable)].map((part) => `\n${columns(part, nameOf)}`).join("") +
        differences(group, nameOf),
    )
    .join("");
}

/** For each audience, the words that move it furthest from the average. */
function partingWords(forecasts: Forecast[]): string {
  const rows = forecasts.map(({ audience = "", evidence }) => {
    const effects = Object.entries(evidence?.audience ?? {})
      .flatMap(([label, words]) => words.map((word) => ({ ...word, label })))
      .filter(({ effect }) => effect >= LEAST_EFFECT_SHOWN)
      .sort((a, b) => b.effect - a.effect);
    const listed = effects
      .slice(0, PARTING_WORDS)
      .map(({ word, label, effect }) => `${clip(word, 20)} (${label} +${percent(effect)})`);
    return [audience, listed.join(", ")];
  });
  const body = table(
    rows.filter(([, listed]) => listed),
    { indent: "    " },
  );
  return body && `\n  ${styled("bold", "Words on which they part")}\n${body}`;
}

/** Candidate headlines beside each other, or, where each has several `sides`, those. */
export function sideBySide(all: Shown[], sides: number, explain: boolean): string {
  const numberOf = ({ id }: Forecast): string => `[${id}]`;
  const numbered = (shown: Shown): string => heading(shown, `${numberOf(shown.result)} `);
  const resultsOf = (group: Shown[]): Forecast[] => group.map(({ result }) => result);
  const oneText = (group: Shown[]): string => {
    const results = resultsOf(group);
    const isOneModel = results.every(({ model }) => model === results[0].model);
    const nameOf = (forecast: Forecast): string =>
      isOneModel ? (forecast.audience ?? "average") : sourceOf(forecast);
    const reasons = new Set(
      results.flatMap(({ reason, model }) =>
        reason ? [`  No forecast${isOneModel ? "" : ` from ${model}`}: ${reason}.\n`] : [],
      ),
    );
    const title = heading(
      { ...group[0], result: { ...results[0], reason: undefined } },
      "",
      isOneModel ? (results[0].model ?? "") : "",
    );
    return title + [...reasons].join("") + comparison(results, nameOf) + partingWords(results);
  };
  const tables =
    sides > 1
      ? [...chunks(all, sides)].map(oneText)
      : [all.map(numbered).join("") + comparison(resultsOf(all), numberOf)];
  const explained = explain
    ? all.filter(explanation).map((shown) => numbered(shown) + explanation(shown).slice(1))
    : [];
  return [...tables, ...explained].join("\n");
}

/** One line a row, for files. The columns are fixed, since later rows are not known yet. */
export function forecastLine({ document, result }: Shown, withSource: boolean): string {
  const [[top, share], [second, secondShare]] = ranked(result.emotions);
  const runnerUp = `${second} ${percent(secondShare)}${tooClose(result) ? ", too close to call" : ""}`;
  const answer = result.reason
    ? inColumns(`no forecast: ${result.reason}`, 58)
    : `${inColumns(top, 10)} ${shareCell(share, 8)} ${styled("dim", inColumns(runnerUp, 33))}`;
  const name = clip(result.id, 40).padEnd(6) + (withSource ? ` ${inColumns(sourceOf(result), 28)}` : "");
  return `${name}  ${answer} ${clip(headlineOf(document), Math.max(30, screenWidth() - name.length - 62))}\n`;
}
