import { Command } from "commander";
import { VERSION } from "../base/package.js";
import { guardOutputs } from "./out-file.js";

/** Each file in `commands/` declares its own arguments, options and action. */
interface CommandModule {
  define(command: Command, build: typeof buildProgram): void;
}

const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  predict: () => import("./commands/predict.js"),
  train: () => import("./commands/train.js"),
  evaluate: () => import("./commands/evaluate.js"),
  compare: () => import("./commands/compare.js"),
  similar: () => import("./commands/similar.js"),
  analyze: () => import("./commands/analyze.js"),
  profile: () => import("./commands/profile.js"),
  add: () => import("./commands/add.js"),
  remove: () => import("./commands/remove.js"),
  events: () => import("./commands/events.js"),
  report: () => import("./commands/report.js"),
  export: () => import("./commands/export.js"),
  vectors: () => import("./commands/vectors.js"),
  feed: () => import("./commands/feed.js"),
  watch: () => import("./commands/watch.js"),
  info: () => import("./commands/info.js"),
  serve: () => import("./commands/serve.js"),
  worker: () => import("./commands/worker.js"),
  completion: () => import("./commands/completion.js"),
};

/** Loads only the `wanted` command if there is such a one, and all of them otherwise. */
export async function buildProgram(wanted: string = ""): Promise<Command> {
  const program = new Command("moodcast")
    .description("Forecast how readers will feel about a story, and read topic and emotion from posts.")
    .version(VERSION)
    .exitOverride();
  for (const name of Object.hasOwn(COMMANDS, wanted) ? [wanted] : Object.keys(COMMANDS)) {
    const command = program.command(name);
    (await COMMANDS[name]()).define(command, buildProgram);
    guardOutputs(command);
  }
  return program;
}
