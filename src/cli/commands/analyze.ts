import type { Command } from "commander";
import { analyzeStream, pipelineOf } from "../../api/analyze.js";
import type { Cell } from "../../base/csv.js";
import { routedLabels } from "../../inference/routes.js";
import type { Analysis, Pipeline } from "../../posts/analysis.js";
import { addQueueFlag, formatFlag } from "../flags.js";
import { printRows, type RowFormat, type RowView } from "../output.js";
import { addPipelineFlags, type PipelineFlags, pipelineOptions } from "../pipeline-flags.js";
import { addTextFlags, type TextFlags, TextInput } from "../texts.js";
import { analysisCard, analysisLine } from "../views/analyses.js";

interface Flags extends TextFlags, PipelineFlags {
  explain?: boolean;
  format: RowFormat;
}

function csvColumns(pipeline: Pipeline, explain: boolean = false): ReturnType<RowView<Analysis>["csv"]> {
  const [topics, emotions] = [routedLabels(pipeline.topic), routedLabels(pipeline.emotion)];
  return {
    header: [
      ...["id", "topic", "emotion"],
      ...topics.map((label) => `topic:${label}`),
      ...emotions.map((label) => `emotion:${label}`),
      ...["reason", "topicModel", "emotionModel"],
      ...(explain ? ["evidence"] : []),
      "language",
    ],
    lines: (row: Analysis): Cell[][] => [
      [
        ...[row.id, row.topic, row.emotion],
        ...topics.map((label) => row.topics[label]),
        ...emotions.map((label) => row.emotions[label]),
        ...[row.reason, row.topicModel, row.emotionModel],
        ...(explain ? [JSON.stringify(row.evidence)] : []),
        row.language,
      ],
    ],
  };
}

async function run(given: string[], flags: Flags): Promise<void> {
  const { explain, format } = flags;
  const texts = new TextInput(given, flags);
  const options = { explain, ...(await pipelineOptions(flags)) };
  const inFull = explain || given.length > 0;
  await printRows(analyzeStream(texts.batches(), options), format, {
    count: () => texts.count(),
    table: (analyses, first) =>
      texts
        .take(analyses.length)
        .map((post, row) =>
          inFull
            ? (first + row > 0 ? "\n" : "") + analysisCard(post, analyses[row])
            : analysisLine(post, analyses[row]),
        )
        .join(""),
    csv: () => csvColumns(pipelineOf(options), explain),
  });
}

export function define(command: Command): void {
  command
    .description("read each post's topic and its writer's emotion")
    .option("--explain", "show the words behind each topic and emotion")
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addPipelineFlags(command);
  addQueueFlag(command);
  addTextFlags(command);
}
