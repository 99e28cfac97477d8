import { InputError } from "../base/errors.js";
import { byName, rowOf } from "../compute/arrays.js";
import { mapPaced } from "../compute/paced.js";
import type { Task } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { forecastAll } from "../inference/predict.js";
import type { Routes } from "../inference/routes.js";
import type { ModelData } from "../models/contract.js";
import type { Forecast } from "../models/forecast.js";
import { SEARCH_SETTINGS } from "../models/network-settings.js";
import { resolveSettings, type SettingValues } from "../models/settings.js";
import { requireStories, type StoryModel } from "../models/story-model.js";
import { Likeness } from "../network/likeness.js";
import { MatchExplainer, type WordPair } from "../network/neighbour-evidence.js";
import { openSearch, type SearchSettings } from "../network/neighbours.js";
import { documentAt, isVoted, referenceTo, type Stories, type StoryReference } from "../network/stories.js";
import { tokenize } from "../text/tokenizer.js";
import { batchesOf, type Inputs } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";

export interface SimilarOptions extends RunOptions {
  /** How many stories to find for each text. @default 10 */
  k?: number;
  /** Add the word pairs that tie each story to the text. @default false */
  explain?: boolean;
  /** `candidates`: rank only this many stories, picked by a quick index; 0 is exact. @default the model's */
  settings?: SettingValues;
}

export interface SimilarStory extends StoryReference {
  distance: number;
  /** False if it is only the nearest of unrelated stories. */
  alike: boolean;
  votes: Record<string, number>;
  /** The shares that stand in for a story without votes. */
  forecast?: Record<string, number>;
  pairs?: WordPair[];
}

export interface SimilarStories {
  id: string;
  /** Nearest first. */
  neighbours: SimilarStory[];
  /** Whether any of them is really like the text. */
  alike: boolean;
  /** Why there are none. */
  reason?: string;
}

interface Question extends Pick<SearchSettings, "candidates"> {
  id: string;
  text: string;
  k: number;
  explain: boolean;
}

const DEFAULT_K = 10;

/** A neighbour without votes comes with its place, so that the caller can forecast it. */
interface Found extends SimilarStories {
  neighbours: (SimilarStory & { unvoted?: number })[];
}

export const similarTask: Task<StoryModel, Question[], Found[]> = {
  name: "similar",
  prepare(model: StoryModel): (questions: Question[]) => Found[] {
    const { stories, info } = model;
    const index = openSearch(model);
    const likeness = new Likeness(stories.tokens, info.settings.normalize !== false);
    let explainer: MatchExplainer | undefined;
    const find = ({ id, text, k, explain, candidates }: Question): Found["neighbours"] => {
      const query = { id, tokens: tokenize(text, info.tokenizer) };
      const matches = explain ? index.matches(query, k, { candidates }) : undefined;
      const nearest = matches ?? index.nearest(query, k, { candidates });
      const alike = likeness.judge(query.tokens, nearest);
      if (matches) explainer ??= new MatchExplainer(stories, info.labels);
      return nearest.map(({ story, distance }, rank) => ({
        ...referenceTo(stories, story),
        distance,
        alike: alike[rank],
        votes: byName(info.labels, rowOf(stories.votes, story, info.labels.length)),
        ...(matches && { pairs: explainer?.pairsOf(matches[rank]) }),
        ...(!isVoted(stories, story) && { unvoted: story }),
      }));
    };
    return (questions) =>
      questions.map((question) => {
        const neighbours = find(question);
        const found = { id: question.id, neighbours, alike: neighbours.some(({ alike }) => alike) };
        if (neighbours.length > 0) return found;
        return {
          ...found,
          reason: question.text.trim() ? "the model knows none of the text's words" : "the text is empty",
        };
      });
  },
};

/** Gives each neighbour without votes its forecast. `known` keeps them by place, for the later batches. */
async function addStandIns(
  found: Found[],
  stories: Stories,
  known: Map<number, SimilarStory["forecast"]>,
  forecast: (documents: Document[]) => Promise<Forecast[]>,
): Promise<void> {
  const bare = found.flatMap(({ neighbours }) => neighbours.filter(({ unvoted }) => unvoted !== undefined));
  const places = [...new Set(bare.map(({ unvoted }) => unvoted as number))].filter(
    (story) => !known.has(story),
  );
  const forecasts =
    places.length > 0 ? await forecast(places.map((story) => documentAt(stories, story))) : [];
  for (const [row, { top, emotions }] of forecasts.entries())
    known.set(places[row], top === null ? undefined : emotions);
  for (const neighbour of bare) {
    neighbour.forecast = known.get(neighbour.unvoted as number);
    delete neighbour.unvoted;
  }
}

export async function* streamSimilar(
  model: ModelData,
  inputs: Inputs,
  options: SimilarOptions,
  routes: Routes = { fallback: model },
): AsyncGenerator<SimilarStories[]> {
  const { k = DEFAULT_K, explain = false, settings } = options;
  const corpus = requireStories(model, "search");
  if (!Number.isInteger(k) || k < 1)
    throw new InputError(`k must be a whole number of at least 1, not ${k}.`);
  const specs = { candidates: { ...SEARCH_SETTINGS.candidates, default: undefined } };
  const { candidates } = resolveSettings<Pick<SearchSettings, "candidates">>("similar", specs, settings);
  const ask = (documents: Document[]): Question[] =>
    documents.map((document) => ({ id: document.id, text: fullText(document), k, explain, candidates }));
  const { runner, reporter } = resolveRun(options);
  const known = new Map<number, SimilarStory["forecast"]>();
  for await (const [, found] of mapPaced(runner, similarTask, corpus, batchesOf(inputs), ask)) {
    await addStandIns(found, corpus.stories, known, (unvoted) =>
      forecastAll(routes, unvoted, runner, reporter),
    );
    yield found;
  }
}
