import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { evaluatePipeline, type LabelledPostInput } from "../../api/evaluate-pipeline.js";
import { load } from "../../api/load.js";
import { InputError } from "../../base/errors.js";
import { silentReporter } from "../../base/reporter.js";
import type { Document } from "../../corpus/document.js";
import { readCorpus, streamDocuments } from "../../corpus/read.js";
import { nameOf } from "../../corpus/source.js";
import { addColumnFlags, type ColumnFlags, formatFlag, readOptions, runOptions } from "../flags.js";
import { printReport, type ReportFormat } from "../output.js";
import { addPipelineFlags, type PipelineFlags, pipelineOptions } from "../pipeline-flags.js";
import { addRollingFlags, type RollingFlags, rollingPlan } from "../rolling-flags.js";
import { evaluationView, pipelineView } from "../views/evaluation.js";
import { rollingView } from "../views/rolling.js";

interface Flags extends ColumnFlags, PipelineFlags, RollingFlags {
  model?: string;
  topic?: string;
  emotion?: string;
  closed?: boolean;
  by?: string;
  includeSeen?: boolean;
  format: ReportFormat;
}

/** The reader blames --label for a missing column, which here was asked for under another flag. */
function restated(error: unknown, flag: string): unknown {
  if (!(error instanceof InputError && error.message.includes(" for --label."))) return error;
  const hint = ` for ${flag}. Without --model, evaluate scores analyze's topics and emotions.`;
  return new InputError(error.message.replace(" for --label.", hint));
}

/** A document has one label, so the files are read once for each. */
async function readLabelledPosts(files: string[], flags: Flags): Promise<LabelledPostInput[]> {
  const piped = files.includes("-") && { name: nameOf("-"), bytes: await buffer(process.stdin) };
  const sources = files.map((file) => (file === "-" && piped) || file);
  const read = (side: "topic" | "emotion"): Promise<Document[]> =>
    readCorpus(sources, {
      ...readOptions(flags),
      label: flags[side] ?? side,
      ...(side === "emotion" && { reporter: silentReporter }),
    }).catch((error: unknown) => Promise.reject(restated(error, `--${side}`)));
  const labelOf = ({ label, labels }: Document): string | undefined =>
    labels?.length === 1 ? labels[0] : label;
  const [topics, emotions] = [await read("topic"), await read("emotion")];
  return topics.map((post, row) => ({ ...post, topic: labelOf(post), emotion: labelOf(emotions[row]) }));
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { by, includeSeen, format } = flags;
  const plan = rollingPlan(flags);
  if (flags.model === undefined) {
    if (plan) throw new InputError("--rolling needs --model, a model that stores stories.");
    if (by !== undefined) throw new InputError("--by needs --model.");
    const options = { closed: flags.closed, includeSeen, ...(await pipelineOptions(flags)) };
    return printReport(
      await evaluatePipeline(await readLabelledPosts(files, flags), options),
      format,
      pipelineView,
    );
  }
  const model = await load(flags.model, flags);
  const reading = { ...readOptions(flags), supervised: true, keep: by === undefined ? undefined : [by] };
  const options = { by, includeSeen, ...runOptions(flags) };
  if (!plan)
    return printReport(
      await model.evaluate(streamDocuments(files, reading), options),
      format,
      evaluationView,
    );
  const documents = await readCorpus(files, reading);
  await printReport(await model.evaluateRolling(documents, { ...plan, ...options }), format, rollingView);
}

export function define(command: Command): void {
  const model = new Option(
    "--model <model>",
    "a model file or a built-in (default: score analyze's two models)",
  );
  command
    .description("score a model beside the prior, or score analyze on topic and emotion together")
    .argument("<files...>", "the test corpus; - is standard input")
    .addOption(model.conflicts(["topicModel", "emotionModel", "topic", "emotion", "closed"]))
    .option("--topic <column>", "without --model: the column of true topics (default: topic)")
    .option("--emotion <column>", "without --model: the column of true emotions (default: emotion)")
    .option("--closed", "without --model: choose only among the labels that the rows have")
    .option("--by <column>", "also score each group of rows, such as each page")
    .option("--include-seen", "also score the rows that the model, or a built-in behind it, learned from")
    .addOption(formatFlag("json"))
    .action(run);
  addPipelineFlags(command);
  addRollingFlags(command);
  addColumnFlags(command);
}
