import type { Command } from "commander";
import { analyzeStream, pipelineOf } from "../../api/analyze.js";
import { routedLabels } from "../../inference/routes.js";
import type { Analysis, Pipeline } from "../../posts/analysis.js";
import { addQueueFlag, formatFlag } from "../flags.js";
import { type Column, type Joined, joined, joinedCsv, joinedJson, joinsInput } from "../joined.js";
import { printRows, type RowFormat, type RowView, saveRows } from "../output.js";
import { addPipelineFlags, type PipelineFlags, pipelineOptions } from "../pipeline-flags.js";
import { addJoinFlags, addTextFlags, type TextFlags, TextInput } from "../texts.js";
import { analysisCard, analysisLine } from "../views/analyses.js";

interface Flags extends TextFlags, PipelineFlags {
  explain?: boolean;
  format: RowFormat;
}

function csvColumns(pipeline: Pipeline, explain: boolean = false): Column<Analysis>[] {
  const fields = (
    ...names: Exclude<keyof Analysis, "topics" | "emotions" | "evidence">[]
  ): Column<Analysis>[] => names.map((name) => ({ name, cell: (row) => row[name] }));
  // A model that abstained leaves its cells empty, since its prior would skew a column's mean.
  const shares = (side: "topic" | "emotion"): Column<Analysis>[] =>
    routedLabels(pipeline[side]).map((label) => ({
      name: `${side}:${label}`,
      isNumber: true,
      cell: (row) => (row[side] === null ? null : row[`${side}s`][label]),
    }));
  return [
    ...fields("id", "topic", "emotion"),
    ...shares("topic"),
    ...shares("emotion"),
    ...fields("reason", "topicModel", "emotionModel"),
    ...(explain ? [{ name: "evidence", cell: (row: Analysis) => JSON.stringify(row.evidence) }] : []),
    ...fields("language"),
  ];
}

async function run(given: string[], flags: Flags): Promise<void> {
  const { explain, format } = flags;
  const texts = new TextInput(given, flags, joinsInput(flags));
  const options = { explain, ...(await pipelineOptions(flags)) };
  const inFull = explain || given.length > 0;
  const batches = joined(analyzeStream(texts.batches(), options), texts);
  const view: RowView<Joined<Analysis>> = {
    count: () => texts.count(),
    table: (rows, first) =>
      rows
        .map(({ document, result }, row) =>
          inFull
            ? (first + row > 0 ? "\n" : "") + analysisCard(document, result)
            : analysisLine(document, result),
        )
        .join(""),
    json: joinedJson,
    csv: (sample) => joinedCsv(csvColumns(pipelineOf(options), explain))(sample),
  };
  await (flags.out ? saveRows(batches, flags.out, view) : printRows(batches, format, view));
}

export function define(command: Command): void {
  command
    .description("read each post's topic and its writer's emotion")
    .option("--explain", "show the words behind each topic and emotion")
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addJoinFlags(command);
  addPipelineFlags(command);
  addQueueFlag(command);
  addTextFlags(command);
}
