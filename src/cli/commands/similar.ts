import type { Command } from "commander";
import { load } from "../../api/load.js";
import type { SimilarStories, SimilarStory } from "../../api/similar.js";
import type { Cell } from "../../base/csv.js";
import { toShares } from "../../compute/arrays.js";
import type { Document } from "../../corpus/document.js";
import { headlineOf } from "../../network/stories.js";
import {
  addQueueFlag,
  addRunFlags,
  formatFlag,
  keyAndValue,
  type RunFlags,
  runOptions,
  wholeNumber,
} from "../flags.js";
import { printRows, type RowFormat } from "../output.js";
import { clip, inColumns, percent, screenWidth, styled } from "../terminal.js";
import { addTextFlags, type TextFlags, TextInput } from "../texts.js";
import { NONE_ALIKE, pairsText } from "../views/evidence.js";
import { ranked } from "../views/shares.js";

interface Flags extends TextFlags, RunFlags {
  model: string;
  k?: number;
  explain?: boolean;
  set?: Record<string, string>;
  format: RowFormat;
}

function storyLines({ id, title, time, distance, alike, votes, forecast, pairs }: SimilarStory): string {
  const counts = ranked(forecast ?? votes);
  const [share] = toShares(counts.map(([, count]) => count));
  const mood =
    counts[0][1] > 0 ? `${inColumns(counts[0][0], 10)} ${percent(share).padStart(4)}` : "no votes".padEnd(15);
  const marks = [forecast && "forecast", !alike && "unlike", time?.slice(0, 10), clip(id, 32)];
  const source = `  ${marks.filter(Boolean).join("  ")}`;
  const line = `  ${distance.toFixed(3)}  ${mood}  ${inColumns(title, Math.max(30, screenWidth() - 27 - source.length))}${styled("dim", source)}\n`;
  return pairs ? `${line}         ${styled("dim", clip(pairsText(pairs), screenWidth() - 10))}\n` : line;
}

function card(document: Document, { id, neighbours, alike, reason }: SimilarStories): string {
  const heading = styled("bold", clip(`[${id}] ${headlineOf(document)}`, screenWidth() - 1));
  if (reason) return `${heading}\n  No neighbours: ${reason}.\n`;
  return `${heading}\n${alike ? "" : `  ${NONE_ALIKE}\n`}${neighbours.map(storyLines).join("")}`;
}

/** One line a neighbour, and one for a text that has none. */
function csvColumns(
  labels: string[],
  explain?: boolean,
): { header: string[]; lines(row: SimilarStories): Cell[][] } {
  const header = [
    "id",
    "rank",
    "neighbour",
    "distance",
    "title",
    "time",
    ...labels,
    ...(explain ? ["pairs"] : []),
    "reason",
    "alike",
    "forecast",
  ];
  const lines = ({ id, neighbours, reason }: SimilarStories): Cell[][] =>
    reason
      ? [
          header.map((_, column) =>
            column === 0 ? id : column === header.lastIndexOf("reason") ? reason : undefined,
          ),
        ]
      : neighbours.map(({ id: neighbour, distance, title, time, alike, votes, forecast, pairs }, rank) => [
          ...[id, rank + 1, neighbour, distance, title, time],
          ...labels.map((label) => votes[label]),
          ...(pairs ? [pairsText(pairs)] : []),
          ...[undefined, String(alike), forecast && ranked(forecast)[0][0]],
        ]);
  return { header, lines };
}

async function run(given: string[], flags: Flags): Promise<void> {
  const { k, explain, set: settings, format } = flags;
  const texts = new TextInput(given, flags, format === "table");
  const model = await load(flags.model);
  await printRows(
    model.similarStream(texts.batches(), { k, explain, settings, ...runOptions(flags) }),
    format,
    {
      table: (rows, first) =>
        texts
          .take(rows.length)
          .map((document, row) => `${first + row > 0 ? "\n" : ""}${card(document, rows[row])}`)
          .join(""),
      csv: () => csvColumns(model.info.labels, explain),
    },
  );
}

export function define(command: Command): void {
  command
    .description("find the stored stories nearest to each text, by Word Mover's Distance")
    .requiredOption("--model <file>", "a model that stores stories")
    .option("-k <n>", "how many stories to find for each text (default: 10)", wholeNumber)
    .option("--explain", "show the word pairs that tie each story to the text")
    .option(
      "--set <key=value>",
      "candidates=N ranks only N stories, picked by a quick index; 0 is exact",
      keyAndValue,
    )
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addRunFlags(command);
  addQueueFlag(command);
  addTextFlags(command);
}
