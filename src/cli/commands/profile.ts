import { type Command, Option } from "commander";
import { profileReport, profileWithCounts } from "../../api/profile.js";
import type { Cell } from "../../base/csv.js";
import { streamDocuments } from "../../corpus/read.js";
import { PERIODS, type Period } from "../../posts/periods.js";
import type { Profile } from "../../posts/profiles.js";
import { addColumnFlags, addQueueFlag, type ColumnFlags, formatFlag, readOptions } from "../flags.js";
import { saveReport } from "../out-file.js";
import { printRows, type RowFormat } from "../output.js";
import { addPipelineFlags, type PipelineFlags, pipelineOptions } from "../pipeline-flags.js";
import { profilesView } from "../views/profiles.js";

interface Flags extends ColumnFlags, PipelineFlags {
  period?: Period;
  report?: string;
  format: RowFormat;
}

const CSV_HEADER: string[] = [
  "author",
  "topic",
  "posts",
  "emotion",
  "count",
  "share",
  "low",
  "high",
  "before",
  "after",
  "since",
  "p",
];

/** A line for each emotion, the shape that a pivot table wants. The one that rose carries the change. */
function csvLinesOf({ author, topic, posts, counts, emotions, intervals, change }: Profile): Cell[][] {
  return Object.entries(counts).map(([emotion, count]) => {
    const { before, after, since, p } = change?.emotion === emotion ? change : {};
    return [
      author,
      topic,
      posts,
      emotion,
      count,
      emotions[emotion],
      ...intervals[emotion],
      before,
      after,
      since,
      p,
    ];
  });
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { report, period, format } = flags;
  const options = { period, ...(await pipelineOptions(flags)) };
  const { profiles, leftOut } = await profileWithCounts(
    streamDocuments(files, { ...readOptions(flags), supervised: false }),
    options,
  );
  if (report !== undefined) await saveReport(report, await profileReport(profiles, leftOut));
  await printRows([profiles], format, {
    table: profilesView,
    csv: () => ({ header: CSV_HEADER, lines: csvLinesOf }),
  });
}

export function define(command: Command): void {
  command
    .description("show how each author feels about each topic")
    .argument("<files...>", "posts with authors; - is standard input")
    .option("--report <file>", "also write an HTML page with heat maps, intervals and change over time")
    .addOption(
      new Option("--period <length>", "the timelines' step (default: suits the posts' span)").choices(
        PERIODS,
      ),
    )
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addPipelineFlags(command);
  addQueueFlag(command);
  addColumnFlags(command);
}
