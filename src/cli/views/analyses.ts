import { range } from "../../compute/arrays.js";
import type { Document } from "../../corpus/document.js";
import type { Evidence } from "../../models/evidence.js";
import { headlineOf } from "../../network/stories.js";
import type { Analysis } from "../../posts/analysis.js";
import { clip, inColumns, percent, screenWidth, styled, table } from "../terminal.js";
import { evidenceView } from "./evidence.js";
import { ranked, shareCell } from "./shares.js";

const LABELS_SHOWN = 4;
const BAR_WIDTH = 16;

/** A model that abstained shows nothing: its prior would read as an answer. */
function leaders(top: string | null, shares: Record<string, number>): [string, number][] {
  return top === null ? [] : ranked(shares).slice(0, LABELS_SHOWN);
}

/** The evidence for both answers, which are listed together. */
function explanation({ topic, emotion, evidence }: Analysis): string {
  if (!evidence) return "";
  const explained = [
    [topic, evidence.topic],
    [emotion, evidence.emotion],
  ] as [string | null, Evidence][];
  return evidenceView(
    explained.flatMap(([top, own]): [Evidence, string[]][] => (top === null ? [] : [[own, [top]]])),
  );
}

/** One post in full: the likeliest topics beside the likeliest emotions. */
export function analysisCard(post: Document, analysis: Analysis): string {
  const { topic, emotion, topics, emotions, reason, topicModel, emotionModel } = analysis;
  const sides = [leaders(topic, topics), leaders(emotion, emotions)];
  const rows = range(Math.max(...sides.map(({ length }) => length))).map((row) =>
    sides.flatMap((side) => (side[row] ? [side[row][0], shareCell(side[row][1], BAR_WIDTH)] : ["", ""])),
  );
  const models = [topicModel, emotionModel].filter(Boolean).join(", ");
  const verdict = `${topic ?? "no topic"}, ${emotion ?? "no emotion"}`;
  return [
    `${clip(headlineOf(post), screenWidth() - 1)}\n`,
    `${styled("bold", clip(verdict, screenWidth() - 1))}${models && styled("dim", `  ${models}`)}\n`,
    reason ? `  ${reason[0].toUpperCase()}${reason.slice(1)}.\n` : "",
    table(sides[0].length > 0 ? rows : rows.map((cells) => cells.slice(2)), { indent: "  " }),
    explanation(analysis),
  ].join("");
}

function answerCell(top: string | null, shares: Record<string, number>): string {
  return top === null ? "-".padEnd(15) : `${inColumns(top, 10)} ${percent(shares[top]).padStart(4)}`;
}

/** One line a post, for files. The columns are fixed, since later rows are not known yet. */
export function analysisLine(
  post: Document,
  { id, topic, emotion, topics, emotions, reason }: Analysis,
): string {
  const name = clip(id, 40).padEnd(6);
  const text = clip(headlineOf(post), Math.max(20, screenWidth() - name.length - 37));
  const caveat = reason ? styled("dim", `  (${reason})`) : "";
  return `${name}  ${answerCell(topic, topics)}  ${answerCell(emotion, emotions)}  ${text}${caveat}\n`;
}
