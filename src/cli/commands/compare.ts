import { type Command, InvalidArgumentError, Option } from "commander";
import { type CompareOptions, compare, comparisonReport } from "../../api/compare.js";
import { readCorpus } from "../../corpus/read.js";
import type { SettingSweep } from "../../evaluate/entries.js";
import { comparisonTable, type TableFormat } from "../../evaluate/reports/tables.js";
import { SPLIT_NAMES } from "../../evaluate/splits.js";
import { METRIC_NAMES } from "../../metrics/scorecard.js";
import {
  addColumnFlags,
  addLearningFlags,
  addQueueFlag,
  addRunFlags,
  type ColumnFlags,
  commaList,
  corpusOptions,
  decimalNumber,
  formatFlag,
  keyAndValue,
  type LearningFlags,
  learningOptions,
  repeated,
  wholeNumber,
} from "../flags.js";
import { saveReport } from "../out-file.js";
import { print, printReport, type ReportFormat } from "../output.js";
import { comparisonView } from "../views/comparison.js";

interface Flags
  extends LearningFlags,
    ColumnFlags,
    Pick<CompareOptions, "methods" | "metrics" | "sweep" | "split" | "testShare" | "folds" | "includeSeen"> {
  test?: string[];
  report?: string;
  format: ReportFormat | TableFormat;
}

function sweepOf(text: string, earlier?: SettingSweep): SettingSweep {
  if (earlier) throw new InvalidArgumentError("Sweep one setting at a time.");
  const [[key, values]] = Object.entries(keyAndValue(text));
  return { key, values: commaList(values) };
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { methods, metrics, sweep, split, testShare, folds, includeSeen, report, format } = flags;
  const documents = await readCorpus(files, corpusOptions(flags));
  const test = flags.test && (await readCorpus(flags.test, corpusOptions(flags)));
  const options = {
    methods,
    metrics,
    sweep,
    split,
    testShare,
    folds,
    includeSeen,
    test,
    ...learningOptions(flags),
  };
  const comparison = await compare(documents, options);
  // The page comes first, since a reader such as `head` may end the process.
  if (report !== undefined) await saveReport(report, await comparisonReport(comparison));
  if (format === "table" || format === "json") await printReport(comparison, format, comparisonView);
  else await print(comparisonTable(comparison, format));
}

export function define(command: Command): void {
  command
    .description("run many methods on one split, with intervals and significance")
    .argument("<files...>", "the corpus; - is standard input")
    .option("--methods <names>", "the methods, or all (default: every reader-emotion method)", commaList)
    .option("--test <file>", "test on this file and train on the whole corpus; may be repeated", repeated)
    .addOption(
      new Option("--split <kind>", "test on the latest rows or random ones (default: time)").choices(
        SPLIT_NAMES,
      ),
    )
    .option("--test-share <share>", "the share of the rows to test on (default: 0.25)", decimalNumber)
    .option("--folds <n>", "cross-validate with this many random folds", wholeNumber)
    .option("--sweep <key=values>", "try each value of a setting, as in topics=40,80,120", sweepOf)
    .option(
      "--metrics <names>",
      `the scores to show, ranked by the first: ${METRIC_NAMES.join(", ")}`,
      commaList,
    )
    .option("--include-seen", "also test on rows that a method, or a built-in behind it, learned from")
    .option("--report <file>", "also write an HTML page with plots and the worst errors")
    .addOption(formatFlag("json", "csv", "markdown", "latex"))
    .action(run);
  addLearningFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addColumnFlags(command);
}
