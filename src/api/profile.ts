import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { streamPipeline } from "../posts/analysis.js";
import { PERIODS, type Period } from "../posts/periods.js";
import { type Profile, ProfileBuilder } from "../posts/profiles.js";
import { type PipelineOptions, pipelineOf } from "./analyze.js";
import { batchesOf, type Inputs } from "./inputs.js";
import { resolveRun } from "./options.js";

export interface ProfileOptions extends PipelineOptions {
  /** The length of a timeline's periods, in UTC. @default the finest that suits the posts' span */
  period?: Period;
}

/** How each author feels about each topic: one profile for every pair of them that has posts. */
export async function profile(inputs: Inputs, options: ProfileOptions = {}): Promise<Profile[]> {
  const { runner, reporter } = resolveRun(options);
  if (options.period !== undefined && !PERIODS.includes(options.period)) {
    throw new InputError(`There is no period "${options.period}". The periods are ${PERIODS.join(", ")}.`);
  }
  const rows = { read: 0, signed: 0, counted: 0 };
  async function* signedPosts(): AsyncGenerator<Document[]> {
    for await (const posts of batchesOf(inputs)) {
      rows.read += posts.length;
      yield posts.filter(({ author }) => author !== undefined);
    }
  }

  const builder = new ProfileBuilder();
  for await (const [posts, forecasts] of streamPipeline(pipelineOf(options), signedPosts(), {
    runner,
    reporter,
  })) {
    rows.signed += posts.length;
    rows.counted += posts.filter((post, row) =>
      builder.add(post.author as string, post, forecasts[row]),
    ).length;
    reporter.progress("Posts read:", rows.signed);
  }
  if (rows.read === 0) throw new InputError("The input has no rows.");
  if (rows.signed === 0) {
    throw new InputError(
      'No row has an author. Give each row an "author", or name the column with --author.',
    );
  }
  if (rows.signed < rows.read)
    reporter.warn(`Skipped ${counted(rows.read - rows.signed, "post")} with no author.`);
  if (rows.counted < rows.signed) {
    reporter.warn(
      `Skipped ${counted(rows.signed - rows.counted, "post")} in which the model read no emotion.`,
    );
  }
  return builder.build(options.period);
}

/** Profiles as one self-contained HTML page: a heat map, intervals and change over time. */
export async function profileReport(profiles: readonly Profile[]): Promise<string> {
  return (await import("../evaluate/reports/profile-page.js")).profilePage(profiles);
}
