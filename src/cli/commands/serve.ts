import { type Command, InvalidArgumentError, Option } from "commander";
import { counted } from "../../base/reporter.js";
import { repeated, wholeNumber } from "../flags.js";
import { addPipelineFlags, type PipelineFlags } from "../pipeline-flags.js";
import { terminalReporter } from "../reporter.js";
import { stopSignal } from "../stop-signal.js";

interface Flags extends PipelineFlags {
  model?: string[];
  folder?: string;
  port: number;
  host: string;
  token?: string;
  allowHost?: string[];
  readOnly?: boolean;
  maxPending: number;
  grace: number;
}

function within(least: number, most: number): (text: string) => number {
  return (text) => {
    if (wholeNumber(text) >= least && wholeNumber(text) <= most) return wholeNumber(text);
    throw new InvalidArgumentError(`Expected a number from ${least} to ${most}.`);
  };
}

async function run({ model = [], allowHost, grace, ...flags }: Flags): Promise<void> {
  const { serve } = await import("../../server/serve.js");
  const server = await serve({
    ...flags,
    models: model,
    allowedHosts: allowHost,
    reporter: terminalReporter,
  });
  const stopped = stopSignal();
  terminalReporter.note(
    `The explorer is at ${server.url}\nThe API is described at ${server.url}/openapi.json\nModels trained there are kept in ${server.folder}`,
  );
  await stopped;
  terminalReporter.note(`Finishing the requests in flight, within ${counted(grace, "second")}.`);
  const unfinished = await server.close(1000 * grace);
  if (unfinished > 0) terminalReporter.warn(`Cut off ${counted(unfinished, "request")}.`);
  // A thread may still be working for a client that has left.
  process.exit(0);
}

export function define(command: Command): void {
  command
    .description("start the web explorer and the HTTP API")
    .option(
      "--model <model>",
      "a model to serve beside the built-ins; may be repeated, and the first is the default",
      repeated,
    )
    .addOption(
      new Option(
        "--folder <folder>",
        "where models trained through the server are kept (default: your data folder)",
      ).env("MOODCAST_MODELS"),
    )
    .option("--port <n>", "the port to listen on; 0 takes a free one", within(0, 65_535), 8765)
    .option("--host <address>", "the address to listen on; any but loopback needs a token", "127.0.0.1")
    .addOption(
      new Option("--token <secret>", "what clients must send as a bearer token").env("MOODCAST_TOKEN"),
    )
    .option(
      "--allow-host <name>",
      "another name that clients reach it by; needs a token; may be repeated",
      repeated,
    )
    .option("--read-only", "refuse every change to the models")
    .option("--max-pending <n>", "requests to hold at once before answering 503", within(1, 1_000_000), 1024)
    .option(
      "--grace <seconds>",
      "how long requests in flight may take once it is told to stop",
      within(0, 86_400),
      8,
    )
    .action(run);
  addPipelineFlags(command);
}
