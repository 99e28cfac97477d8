import type { Change, Shares } from "../../report/mood.js";
import type { Report } from "../../report/report.js";
import {
  daysInWords,
  driverName,
  points,
  realChanges,
  summaryOf,
  surpriseInWords,
} from "../../report/wording.js";
import { clip, percent, screenWidth, styled, table } from "../terminal.js";
import { ranked, shareCell } from "./shares.js";

const ROWS_SHOWN = 5;
const GROUPS_SHOWN = 10;

function section(title: string, body: string): string {
  return body && `\n${styled("bold", clip(title, screenWidth()))}\n${body}`;
}

/** The last column is cut to the screen. */
function listing(rows: string[][]): string {
  const lines = table(rows, { indent: "  " }).split("\n").slice(0, -1);
  return lines.map((line) => `  ${clip(line.slice(2), screenWidth() - 3)}\n`).join("");
}

function paragraph(text: string): string {
  return `${clip(text, 4 * text.length).replace(new RegExp(`(?=.{${screenWidth()}})(.{1,${screenWidth() - 1}}) `, "g"), "$1\n")}\n`;
}

function changeCell(change?: Change): string {
  return change ? `${points(change.change).padStart(5)}${change.significant ? " *" : ""}` : "";
}

function leading(shares: Shares | null): string {
  const [top] = ranked(shares ?? {});
  return top ? `${top[0]} ${percent(top[1])}` : "no votes";
}

function moodLines({ emotions, weighted, changes, previous }: Report): string {
  const rows = ranked(emotions).map(([label, share]) => [
    label,
    shareCell(share, 20),
    changeCell(changes.emotions?.[label]),
    weighted ? percent(weighted[label]).padStart(4) : "",
    changeCell(changes.weighted?.[label]),
  ]);
  const header = [
    "",
    "by story",
    changes.emotions && "change",
    weighted && "by reactions",
    changes.weighted && "change",
  ];
  const key = changes.emotions
    ? styled("dim", `  Changes are in points against ${daysInWords(previous)}; * exceeds noise.\n`)
    : "";
  return table([header.map((title) => title ?? ""), ...rows], { header: true, indent: "  " }) + key;
}

export function reportView(report: Report): string {
  const { emotions, drivers, events, surprises, groups, disagreements, by, notes, forecaster } = report;
  const driverRows = ranked(emotions).flatMap(([label]) =>
    [...drivers[label].events.slice(0, 1), ...drivers[label].sections.slice(0, 1)].map((driver, rank) => [
      rank === 0 ? label : "",
      points(driver.effect),
      driver.id ? driverName(driver) : `section: ${driver.name}`,
    ]),
  );
  const groupRows = groups.slice(0, GROUPS_SHOWN).map(({ name, stories, emotions: own, changes }) => [
    clip(name, 30),
    String(stories).padStart(5),
    leading(own),
    realChanges(changes.emotions)
      .map(([label, { change }]) => `${label} ${points(change)}`)
      .join(", "),
  ]);
  const splitRows = disagreements.slice(0, ROWS_SHOWN).map(({ title, label, groups: sides }) => {
    const ends = [sides[0], sides[sides.length - 1]].map(
      ({ name, emotions: own }) => `${clip(name, 20)} ${percent(own[label])}`,
    );
    return [`${label}: ${ends.join(", ")}`, title];
  });
  return [
    `${styled("bold", `Readers' mood, ${daysInWords(report)}`)}\n${paragraph(summaryOf(report))}\n${moodLines(report)}`,
    section("What drove each emotion, in points", listing(driverRows)),
    section(
      "Largest events",
      listing(
        events
          .slice(0, ROWS_SHOWN)
          .map(({ size, emotions: own, title }) => [String(size).padStart(4), leading(own), title]),
      ),
    ),
    section(
      "Surprises",
      listing(surprises.slice(0, ROWS_SHOWN).map((surprise) => [surpriseInWords(surprise), surprise.title])),
    ),
    section(`By ${by}`, listing(groupRows)),
    section("One event, taken differently", listing(splitRows)),
    `\n${styled("dim", [forecaster, ...notes].map((note) => paragraph(note)).join(""))}`,
  ].join("");
}
