import { counted } from "../../base/reporter.js";
import { sum } from "../../compute/arrays.js";
import type { Evidence, NeighbourEvidence, TopicEvidence, WordEffect } from "../../models/evidence.js";
import { clip, percent, screenWidth, styled, table } from "../terminal.js";

const NEIGHBOURS_SHOWN = 5;
export const NONE_ALIKE = "No stored story is really alike.";
const PAIRS_SHOWN = 5;
/** A word that moves a share by less than half a point is noise to a reader. */
export const LEAST_EFFECT_SHOWN = 0.005;

function section(title: string, body: string): string {
  return body ? `\n  ${styled("bold", title)}\n${body}` : "";
}

function wordLines(lists: [label: string, effects: WordEffect[]][]): string {
  const rows = lists.map(([label, effects]) => [
    label,
    effects
      .filter(({ effect }) => Math.abs(effect) >= LEAST_EFFECT_SHOWN)
      .map(({ word, effect }) => `${clip(word, 20)} ${effect > 0 ? "+" : "−"}${percent(Math.abs(effect))}`)
      .join(", "),
  ]);
  return table(
    rows.filter(([, listed]) => listed),
    { indent: "    " },
  );
}

export function pairsText(pairs: NeighbourEvidence["pairs"]): string {
  return pairs.map(({ from, to }) => (from === to ? from : `${from} → ${to}`)).join(", ");
}

function neighbourLines({ id, title, distance, weight, alike, votes, pairs }: NeighbourEvidence): string {
  const counts = Object.entries(votes)
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
  const part = weight > 0 ? `weight ${percent(weight, weight < 0.01 ? 1 : 0)}` : "no part in the forecast";
  const details = [
    `distance ${distance.toFixed(3)}${alike ? "" : " (unlike)"}, ${part}, id ${id}`,
    `${counted(Math.round(sum(Object.values(votes))), "vote")}: ${counts.map(([label, count]) => `${label} ${count}`).join(", ")}`,
    `matched: ${pairsText(pairs.slice(0, PAIRS_SHOWN))}`,
  ];
  const width = screenWidth() - 7;
  return `    ${clip(title, width)}\n${details.map((line) => `      ${styled("dim", clip(line, width))}\n`).join("")}`;
}

/** A story that is neither alike nor a voter explains nothing, so it is not shown. */
function nearestLines(neighbours: NeighbourEvidence[]): string {
  const shown = neighbours.filter(({ alike, weight }) => alike || weight > 0).slice(0, NEIGHBOURS_SHOWN);
  const caveat = neighbours.length > 0 && !neighbours.some(({ alike }) => alike) ? `    ${NONE_ALIKE}\n` : "";
  return caveat + shown.map(neighbourLines).join("");
}

function topicLines(topics: TopicEvidence[]): string {
  return table(
    topics.map(({ label, share, words }) => [label, percent(share).padStart(4), words.join(" ")]),
    { indent: "    " },
  );
}

/** Each answer's evidence, with the labels whose words to list, its leading one first. */
export function evidenceView(answers: [evidence: Evidence, labels: string[]][]): string {
  const neighbours = answers.flatMap(([evidence]) => evidence.neighbours ?? []);
  const topics = answers.flatMap(([evidence]) => evidence.topics ?? []);
  return [
    section(
      "Words that raise each share",
      wordLines(
        answers.flatMap(([{ words }, labels]) =>
          labels.map((label): [string, WordEffect[]] => [label, words[label]]),
        ),
      ),
    ),
    section(
      "Words that lower the leading one",
      wordLines(answers.map(([{ against }, [top]]) => [top, against])),
    ),
    section("Topics", topicLines(topics)),
    section("Nearest stories", nearestLines(neighbours)),
  ].join("");
}
