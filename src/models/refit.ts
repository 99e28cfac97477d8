/** Trains a model afresh on the stories that it stores, and says when that is worth its time. */
import { range } from "../compute/arrays.js";
import { documentAt, isVoted, type Stories, votedStories } from "../network/stories.js";
import { TokenTableBuilder } from "../text/token-table.js";
import { selectEmbeddings } from "../vectors/embeddings.js";
import { extendVectors } from "../vectors/extend.js";
import type { Growth, GrowthContext, ModelInfo, OpenContext } from "./contract.js";
import { type FitOptions, fitModel } from "./fit.js";
import { type StoryModel, votedPart } from "./story-model.js";
import { sharesOf } from "./targets.js";
import { languagesOf, type TrainingSet } from "./training-set.js";

export interface RefitContext extends Pick<GrowthContext, "runner" | "reporter">, OpenContext {
  /** The built-ins that training on these rows would start from. */
  borrow(model: StoryModel, data: TrainingSet): Pick<FitOptions, "teachers" | "pretraining">;
}

/** What one change did to the voted stories. */
export interface Turnover {
  joined: number;
  corrected: number;
  removed: number;
}

/** New stories alone call for a refit once they are this share of all. An update takes in only part of what they teach. */
const DUE_SHARE = 0.04;
/** A change pays for refitting this many stories for each row that it brings, so a small one is always quick. */
const STORIES_PER_ROW = 200;
/** Whoever removes a story would sooner wait than have it linger in the weights. */
const STORIES_PER_REMOVAL = 2000;
/** A model that was pruned further has learned more than its stories could teach it again. */
const LEAST_STORED_SHARE = 0.9;

export function isRefitDue(
  model: StoryModel,
  pending: number,
  { joined, corrected, removed }: Turnover,
): boolean {
  const { length } = votedStories(model.stories);
  return (
    length >= LEAST_STORED_SHARE * model.info.documents &&
    length <= STORIES_PER_ROW * (joined + corrected) + STORIES_PER_REMOVAL * removed &&
    (corrected + removed > 0 || pending >= DUE_SHARE * length)
  );
}

/** Stories that all have votes, as rows to learn from. */
export function trainingSetOf(
  stories: Stories,
  { labels, supervision, tokenizer, languages }: ModelInfo,
): TrainingSet {
  const { votes, tokens, times } = stories;
  const documents = range(stories.ids.length).map((story) => documentAt(stories, story));
  const shares = sharesOf(votes, labels.length);
  return { documents, labels, supervision, votes, shares, tokenizer, tokens, times, languages };
}

export async function refit(
  model: StoryModel,
  { recipe, languageCounts, dropped, heirs }: Growth & Required<Pick<Growth, "recipe">>,
  { runner, reporter, encoderFolder, borrow }: RefitContext,
): Promise<StoryModel> {
  const { info, stories } = model;
  const voted = votedPart(model);
  const languages = languagesOf(languageCounts, voted.stories.ids.length);
  const data = { ...trainingSetOf(voted.stories, info), languages, languageCounts };
  const options: FitOptions = {
    method: info.method,
    settings: recipe.settings,
    seed: info.seed,
    vectors: recipe.hasOwnVectors ? [voted.vectors] : [],
    encoder: info.encoder,
    encoderFolder,
    embeddings: voted.stories.embeddings,
    ...borrow(model, data),
  };
  const fitted = (await fitModel(data, options, runner, reporter)) as StoryModel;
  let next = 0;
  const rows = stories.ids.map((_, story) => (isVoted(stories, story) ? next++ : -1));
  const unvoted = range(rows.length).filter((story) => rows[story] < 0);
  const { embeddings } = fitted.stories;
  return {
    ...fitted,
    stories: { ...stories, embeddings: embeddings && selectEmbeddings(embeddings, rows) },
    vectors: extendVectors(fitted.vectors, new TokenTableBuilder().addFrom(stories.tokens, unvoted).build()),
    growth: { recipe, languageCounts, dropped, heirs, pending: 0 },
  };
}
