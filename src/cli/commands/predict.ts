import type { Command } from "commander";
import { load } from "../../api/load.js";
import { resolveRun } from "../../api/options.js";
import type { Cell } from "../../base/csv.js";
import { collect } from "../../compute/arrays.js";
import { streamForecasts } from "../../inference/predict.js";
import { builtInRoutes, routedLabels } from "../../inference/routes.js";
import type { Forecast } from "../../models/forecast.js";
import {
  addEncoderFlags,
  addQueueFlag,
  addRunFlags,
  type EncoderFlags,
  formatFlag,
  type RunFlags,
  runOptions,
} from "../flags.js";
import { print, printRows, type RowFormat } from "../output.js";
import { addTextFlags, type TextFlags, TextInput } from "../texts.js";
import { forecastCard, forecastLine, type Shown, sideBySide } from "../views/forecasts.js";

interface Flags extends TextFlags, RunFlags, EncoderFlags {
  model?: string;
  explain?: boolean;
  format: RowFormat;
}

function csvColumns(
  labels: string[],
  { explain, model }: Flags,
): { header: string[]; lines(row: Forecast): Cell[][] } {
  const extras = ["reason", ...(model ? [] : ["model"]), ...(explain ? ["evidence"] : []), "language"] as (
    | "language"
    | "reason"
    | "model"
    | "evidence"
  )[];
  return {
    header: ["id", "top", "labels", ...labels, ...extras],
    lines: (row: Forecast): Cell[][] => [
      [
        row.id,
        row.top,
        row.labels.join("|"),
        ...labels.map((label) => row.emotions[label]),
        ...extras.map((extra) => (extra === "evidence" ? JSON.stringify(row.evidence) : row[extra])),
      ],
    ],
  };
}

async function run(given: string[], flags: Flags): Promise<void> {
  const { explain, format } = flags;
  const texts = new TextInput(given, flags);
  const routes =
    flags.model === undefined ? builtInRoutes("reactions", flags) : (await load(flags.model, flags)).routes;
  const batches = streamForecasts(routes, texts.batches(), { ...resolveRun(runOptions(flags)), explain });
  const withTexts = (forecasts: Forecast[]): Shown[] =>
    texts.take(forecasts.length).map((document, row) => ({ document, forecast: forecasts[row] }));

  if (format === "table" && given.length > 0) {
    const shown = withTexts((await collect(batches)).flat());
    return print(shown.length === 1 ? forecastCard(shown[0]) : sideBySide(shown));
  }
  await printRows(batches, format, {
    count: () => texts.count(),
    table: (forecasts) =>
      withTexts(forecasts)
        .map((shown) => (explain ? `${forecastCard(shown)}\n` : forecastLine(shown)))
        .join(""),
    csv: () => csvColumns(routedLabels(routes), flags),
  });
}

export function define(command: Command): void {
  command
    .description("forecast how readers will feel about each text")
    .option("--model <model>", "a model file or a built-in (default: the built-in for each text's language)")
    .option("--explain", "show the words and earlier stories behind each forecast")
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addEncoderFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addTextFlags(command);
}
