/** Brings a model up to date with its changed stories, at a cost that goes with the change and not the corpus. */
import { concatenate, sum, takeRows, toShares } from "../compute/arrays.js";
import { type Document, fullText } from "../corpus/document.js";
import {
  documentAt,
  isVoted,
  joinStories,
  type Stories,
  selectStories,
  votedStories,
} from "../network/stories.js";
import { textAt } from "../text/text-list.js";
import { placesAmong, tokensOf } from "../text/token-table.js";
import { audienceFinder } from "./audiences.js";
import type { Growth, GrowthContext, ModelInfo } from "./contract.js";
import { learnedFrom, learnedOf, unionOf } from "./learned.js";
import { periodOf } from "./period.js";
import { type Turnover, trainingSetOf } from "./refit.js";
import { methodNamed } from "./registry.js";
import type { StoryModel } from "./story-model.js";
import { sharesOf } from "./targets.js";
import { countLanguages, isTaught, type TrainingSet } from "./training-set.js";

export type ChangedModel = StoryModel & { growth: Growth };

/** Some of the stories, as they were at one step of a change. */
interface Selection {
  stories: Stories;
  places: number[];
}

/** What a change did to the voted stories. A story with a corrected text is both unlearned and learned. */
export interface Lessons extends Omit<Turnover, "joined"> {
  learned: Selection[];
  revoted: (Selection & { earlierVotes: Float64Array })[];
  unlearned: Selection[];
  /** How many gave way to newer ones. What they taught is kept. */
  dropped: number;
}

function sizeOf(selections: readonly Selection[]): number {
  return sum(selections.map(({ places }) => places.length));
}

export function turnoverOf({ learned, revoted, corrected, removed }: Lessons): Turnover {
  return { joined: sizeOf(learned) + sizeOf(revoted) - corrected, corrected, removed };
}

/** The stories that had no votes until now. */
function firstVoted({ revoted }: Lessons): Selection[] {
  return revoted.map(({ stories, places, earlierVotes: votes }) => {
    const earlier = { ids: places.map((story) => stories.ids[story]), votes };
    return { stories, places: places.filter((_, row) => !isVoted(earlier, row)) };
  });
}

function documentsOf(selections: readonly Selection[]): Document[] {
  return selections.flatMap(({ stories, places }) => places.map((story) => documentAt(stories, story)));
}

function priorAfter({ prior, documents }: ModelInfo, { learned, revoted, unlearned }: Lessons): number[] {
  const totals = prior.map((share) => share * documents);
  const count = (votes: Float64Array, sign: number): void => {
    for (const [at, share] of sharesOf(votes, prior.length).entries())
      totals[at % prior.length] += sign * share;
  };
  for (const { stories, places } of [...learned, ...revoted])
    count(takeRows(stories.votes, places, prior.length), 1);
  for (const { stories, places } of unlearned) count(takeRows(stories.votes, places, prior.length), -1);
  for (const { earlierVotes } of revoted) count(earlierVotes, -1);
  return toShares(totals.map((total) => Math.max(0, total)));
}

/** The model with its counts brought up to date, and its weights as they were. */
export function recount(model: ChangedModel, lessons: Lessons): ChangedModel {
  const { info, stories, growth } = model;
  const { joined, corrected, removed } = turnoverOf(lessons);
  if (joined + corrected + removed === 0) return model;
  const [arrivals, departures] = [[...lessons.learned, ...firstVoted(lessons)], lessons.unlearned].map(
    documentsOf,
  );
  const documents = info.documents + joined - removed;
  const languageCounts = countLanguages(departures, countLanguages(arrivals, growth.languageCounts), -1);
  const taught = Object.keys(languageCounts).filter((code) => isTaught(languageCounts[code], documents));
  return {
    ...model,
    info: {
      ...info,
      documents,
      prior: priorAfter(info, lessons),
      period: periodOf(takeRows(stories.times, votedStories(stories), 1)),
      languages: [...new Set([...info.languages, ...taught])],
    },
    learned: unionOf([model.learned, learnedOf(arrivals.map(fullText))]),
    growth: { ...growth, languageCounts, pending: growth.pending + joined + corrected + removed },
  };
}

function rowsToLearn({ learned, revoted }: Lessons, info: ModelInfo): TrainingSet | undefined {
  const parts = [...learned, ...revoted].filter(({ places }) => places.length > 0);
  if (parts.length === 0) return undefined;
  const rows = parts.map(({ stories, places }) => selectStories(stories, places)).reduce(joinStories);
  const earlierVotes = revoted.reduce(
    (votes: Float64Array, part) => concatenate(Float64Array, votes, part.earlierVotes),
    new Float64Array(sizeOf(learned) * info.labels.length),
  );
  return { ...trainingSetOf(rows, info), earlierVotes };
}

/** The words that only the unlearned stories had. */
function lostWords({ stories, vectors }: StoryModel, { unlearned }: Lessons): string[] {
  const words = [
    ...new Set(
      unlearned.flatMap((part) => part.places.flatMap((story) => tokensOf(part.stories.tokens, story))),
    ),
  ];
  if (words.length === 0) return [];
  const [used, known] = [placesAmong(stories.tokens.vocabulary, words), placesAmong(vectors.words, words)];
  return words.filter((word) => !used.has(word) && !known.has(word));
}

/** `model` has been recounted. */
export async function update(
  model: ChangedModel,
  lessons: Lessons,
  { runner, reporter }: Pick<GrowthContext, "runner" | "reporter">,
): Promise<StoryModel> {
  const { info, stories } = model;
  const turnover = sum(Object.values(turnoverOf(lessons))) + lessons.dropped;
  if (turnover === 0) return model;
  const method = await methodNamed(info.method);
  const context = { runner, reporter, turnover, lostWords: lostWords(model, lessons) };
  const grown = await method.grow?.(model, rowsToLearn(lessons, info), context);
  const { state = model.state, tuned, validation = info.validation } = grown ?? {};
  // Weights keep a trace of a story that has left, so its fingerprint stays until they are refitted.
  const hasForgotten = method.needsStories && sizeOf(lessons.unlearned) + lessons.dropped > 0;
  return {
    ...model,
    state,
    info: { ...info, settings: { ...info.settings, ...tuned }, validation },
    learned: hasForgotten ? learnedFrom(stories) : model.learned,
  };
}

/** Whether an audience that the weights know by name has no story left. */
export function hasLostAudience({ info, stories }: StoryModel, { unlearned }: Lessons): boolean {
  const audienceOf = audienceFinder(info.audiences);
  const lost = new Set(documentsOf(unlearned).map(audienceOf));
  lost.delete(undefined);
  for (let story = 0; lost.size > 0 && story < stories.ids.length; story++)
    lost.delete(audienceOf({ audience: textAt(stories.audiences, story) }));
  return lost.size > 0;
}
