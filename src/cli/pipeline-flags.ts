/** The flags of the commands that run a topic model and an emotion model together. */
import type { Command } from "commander";
import type { PipelineOptions } from "../api/analyze.js";
import { load } from "../api/load.js";
import type { Model } from "../api/model.js";
import { isBuiltIn } from "../inference/built-ins.js";
import { addEncoderFlags, addRunFlags, type EncoderFlags, type RunFlags, runOptions } from "./flags.js";

export interface PipelineFlags extends RunFlags, EncoderFlags {
  topicModel?: string;
  emotionModel?: string;
}

export function addPipelineFlags(command: Command): void {
  command
    .option(
      "--topic-model <model>",
      "a model file or a built-in for topics (default: the built-in for each post's language)",
    )
    .option("--emotion-model <model>", "the same for emotions");
  addEncoderFlags(command);
  addRunFlags(command);
}

export async function pipelineOptions(flags: PipelineFlags): Promise<PipelineOptions> {
  const { fast, accurate, encoder, topicModel, emotionModel } = flags;
  // Beside a built-in, --accurate is meant for that, and a file without an encoder is no mistake.
  const hasBuiltIn = [topicModel, emotionModel].some((name) => name === undefined || isBuiltIn(name));
  const open = async (name?: string): Promise<Model | undefined> =>
    name === undefined
      ? undefined
      : load(name, { fast, accurate: accurate && (isBuiltIn(name) || !hasBuiltIn), encoder });
  return {
    fast,
    accurate,
    encoder,
    topicModel: await open(topicModel),
    emotionModel: await open(emotionModel),
    ...runOptions(flags),
  };
}
