import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { streamPipeline } from "../posts/analysis.js";
import { PERIODS, type Period } from "../posts/periods.js";
import { type LeftOut, type Profile, ProfileBuilder } from "../posts/profiles.js";
import { type PipelineOptions, pipelineOf } from "./analyze.js";
import { batchesOf, type Inputs } from "./inputs.js";
import { resolveRun } from "./options.js";

export interface ProfileOptions extends PipelineOptions {
  /** The length of a timeline's periods, in UTC. @default the finest that suits the posts' span */
  period?: Period;
}

/** The profiles, and the count of the posts that are in none. */
export async function profileWithCounts(
  inputs: Inputs,
  options: ProfileOptions = {},
): Promise<{ profiles: Profile[]; leftOut: LeftOut }> {
  const { runner, reporter } = resolveRun(options);
  if (options.period !== undefined && !PERIODS.includes(options.period)) {
    throw new InputError(`There is no period "${options.period}". The periods are ${PERIODS.join(", ")}.`);
  }
  const rows = { read: 0, signed: 0 };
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
    for (const [row, post] of posts.entries()) builder.add(post, forecasts[row]);
    reporter.progress("Posts read:", rows.signed);
  }
  if (rows.read === 0) throw new InputError("The input has no rows.");
  if (rows.signed === 0) {
    throw new InputError(
      'No row has an author. Give each row an "author", or name the column with --author.',
    );
  }
  const [unsigned, unread] = [rows.read - rows.signed, builder.leftOut.unread];
  if (unsigned > 0) reporter.warn(`Skipped ${counted(unsigned, "post")} with no author.`);
  if (unread > 0) reporter.warn(`Skipped ${counted(unread, "post")} in which the model read no emotion.`);
  return { profiles: builder.build(options.period), leftOut: { unsigned, unread } };
}

/** How each author feels about each topic: one profile for every pair of them that has posts. */
export async function profile(inputs: Inputs, options: ProfileOptions = {}): Promise<Profile[]> {
  return (await profileWithCounts(inputs, options)).profiles;
}

/**
 * Profiles as one self-contained HTML page: a heat map, intervals and change over time.
 * With `leftOut`, it accounts for the file's other posts too.
 */
export async function profileReport(profiles: readonly Profile[], leftOut?: LeftOut): Promise<string> {
  return (await import("../evaluate/reports/profile-page.js")).profilePage(profiles, leftOut);
}
