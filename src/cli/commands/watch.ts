import { promisify } from "node:util";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type WatchOptions, watch } from "../../api/watch.js";
import { printable } from "../../corpus/faults.js";
import { type Alert, describeAlert } from "../../watch/alert.js";
import { addEncoderFlags, addFeedFlags, addRunFlags, formatFlag, repeated } from "../flags.js";
import { terminalReporter } from "../reporter.js";
import { stopSignal } from "../stop-signal.js";
import { styled } from "../terminal.js";

interface Flags extends WatchOptions {
  format: "table" | "jsonl";
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

function seconds(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(s|sec|m|min|h|d)$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError("Expected a time with its unit, such as 30s, 10m or 2h.");
  return Number(amount) * UNIT_SECONDS[unit[0]];
}

function alertCard(alert: Alert): string {
  const source = [alert.feed, alert.time?.slice(0, 10), alert.link].filter(Boolean).join("  ");
  const lines = [
    styled("bold", printable(alert.title)),
    printable(describeAlert(alert)),
    ...(source ? [styled("dim", printable(source))] : []),
  ];
  return `${lines.join("\n  ")}\n`;
}

/** An alert counts as printed only once the system has it, so one that meets a closed pipe is printed next time. */
function printWhole(text: string): Promise<void> {
  terminalReporter.clear();
  return promisify<string, void>(process.stdout.write).call(process.stdout, text);
}

async function run(sources: string[], { format, ...options }: Flags): Promise<void> {
  const stop = new AbortController();
  stopSignal().then(() => stop.abort());
  await watch(sources, {
    ...options,
    webhook: options.webhook || undefined,
    signal: stop.signal,
    reporter: terminalReporter,
    onAlert: (alert) => printWhole(format === "jsonl" ? `${JSON.stringify(alert)}\n` : alertCard(alert)),
  });
}

export function define(command: Command): void {
  command
    .description("follow feeds, and say when a story's forecast crosses a line")
    .requiredOption("--alert <rule>", 'a rule such as "angry>0.5"; may be repeated', repeated)
    .option("--every <time>", "the time from one round to the next (default: 10m)", seconds)
    .addOption(new Option("--once", "run one round, as from cron").conflicts("every"))
    .option("--out <file>", "the JSON Lines archive to add to", "moodcast-watch.jsonl")
    .addOption(
      new Option("--webhook <url>", "post each alert here, as Slack takes it").env("MOODCAST_WEBHOOK"),
    )
    .option("--model <model>", "a model file or a built-in (default: the built-in for each story's language)")
    .addOption(formatFlag("jsonl"))
    .action(run);
  addFeedFlags(command);
  addEncoderFlags(command);
  addRunFlags(command);
}
