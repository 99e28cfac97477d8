import type { Command } from "commander";
import { load } from "../../api/load.js";
import { resolveRun } from "../../api/options.js";
import { collect } from "../../compute/arrays.js";
import { checkAudiences } from "../../inference/audiences.js";
import { builtInRoutes } from "../../inference/routes.js";
import { type Side, streamSideBySide } from "../../inference/side-by-side.js";
import type { Forecast } from "../../models/forecast.js";
import {
  addEncoderFlags,
  addQueueFlag,
  addRunFlags,
  type EncoderFlags,
  formatFlag,
  type RunFlags,
  repeated,
  runOptions,
} from "../flags.js";
import { type Joined, joined, joinedCsv, joinedJson, joinsInput } from "../joined.js";
import { print, printRows, type RowFormat, type RowView, saveRows } from "../output.js";
import { addJoinFlags, addTextFlags, type TextFlags, TextInput } from "../texts.js";
import { answeringLabels, forecastColumns } from "../views/forecast-columns.js";
import { forecastCard, forecastLine, sideBySide } from "../views/forecasts.js";

interface Flags extends TextFlags, RunFlags, EncoderFlags {
  model?: string[];
  audience?: string[];
  explain?: boolean;
  format: RowFormat;
}

/** Each model, for each audience. */
async function sidesOf(flags: Flags): Promise<Side[]> {
  const { model: names = [], audience: audiences = [] } = flags;
  const models: Side[] = names.length > 0 ? [] : [{ routes: builtInRoutes("reactions", flags) }];
  for (const name of names)
    models.push({ routes: (await load(name, flags)).routes, name: names.length > 1 ? name : undefined });
  for (const { routes } of models) checkAudiences(routes, audiences);
  return audiences.length > 0
    ? models.flatMap((model) => audiences.map((audience) => ({ ...model, audience })))
    : models;
}

async function run(given: string[], flags: Flags): Promise<void> {
  const { explain = false, format, audience, out } = flags;
  const texts = new TextInput(given, flags, joinsInput(flags));
  const sides = await sidesOf(flags);
  const inFull = format === "table" && given.length > 0;
  const labels = format === "table" || format === "jsonl" ? [] : await answeringLabels(sides, texts);
  // The words on which audiences part come with the evidence.
  const options = {
    ...resolveRun(runOptions(flags)),
    explain: explain || (inFull && (audience?.length ?? 0) > 1),
  };
  const batches = joined(streamSideBySide(sides, texts.batches(), options), texts, sides.length);
  if (inFull) {
    const shown = (await collect(batches)).flat();
    return print(shown.length === 1 ? forecastCard(shown[0]) : sideBySide(shown, sides.length, explain));
  }
  const view: RowView<Joined<Forecast>> = {
    count: () => texts.count().then((rows) => rows && rows * sides.length),
    table: (rows) =>
      rows
        .map((shown) => (explain ? `${forecastCard(shown)}\n` : forecastLine(shown, sides.length > 1)))
        .join(""),
    json: joinedJson,
    csv: joinedCsv(forecastColumns(labels, sides, explain)),
  };
  await (out ? saveRows(batches, out, view) : printRows(batches, format, view));
}

export function define(command: Command): void {
  command
    .description("forecast how readers will feel about each text")
    .option(
      "--model <model>",
      "a model file or a built-in; may be repeated (default: the built-in for each text's language)",
      repeated,
    )
    .option(
      "--audience <name>",
      "forecast for this page or outlet, which info lists; may be repeated",
      repeated,
    )
    .option("--explain", "show the words and earlier stories behind each forecast")
    .addOption(formatFlag("jsonl", "csv"))
    .action(run);
  addJoinFlags(command);
  addEncoderFlags(command);
  addRunFlags(command);
  addQueueFlag(command);
  addTextFlags(command);
}
