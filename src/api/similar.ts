import { InputError } from "../base/errors.js";
import { byName, rowOf } from "../compute/arrays.js";
import { mapPaced } from "../compute/paced.js";
import type { Task } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import type { ModelData } from "../models/contract.js";
import { SEARCH_SETTINGS } from "../models/network-settings.js";
import { resolveSettings, type SettingValues } from "../models/settings.js";
import { requireStories, type StoryModel } from "../models/story-model.js";
import { MatchExplainer, type WordPair } from "../network/neighbour-evidence.js";
import { type Neighbour, openSearch, type SearchSettings } from "../network/neighbours.js";
import { referenceTo, type StoryReference } from "../network/stories.js";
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
  votes: Record<string, number>;
  pairs?: WordPair[];
}

export interface SimilarStories {
  id: string;
  /** Nearest first. */
  neighbours: SimilarStory[];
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

export const similarTask: Task<StoryModel, Question[], SimilarStories[]> = {
  name: "similar",
  prepare(model: StoryModel): (questions: Question[]) => SimilarStories[] {
    const { stories, info } = model;
    const index = openSearch(model);
    let explainer: MatchExplainer | undefined;
    const describe = ({ story, distance }: Neighbour): SimilarStory => ({
      ...referenceTo(stories, story),
      distance,
      votes: byName(info.labels, rowOf(stories.votes, story, info.labels.length)),
    });
    const find = ({ id, text, k, explain, candidates }: Question): SimilarStory[] => {
      const query = { id, tokens: tokenize(text, info.tokenizer) };
      if (!explain) return index.nearest(query, k, { candidates }).map(describe);
      return index.matches(query, k, { candidates }).map((match) => {
        explainer ??= new MatchExplainer(stories, info.labels);
        return { ...describe(match), pairs: explainer.pairsOf(match) };
      });
    };
    return (questions) =>
      questions.map((question) => {
        const found = { id: question.id, neighbours: find(question) };
        if (found.neighbours.length > 0) return found;
        return {
          ...found,
          reason: question.text.trim() ? "the model knows none of the text's words" : "the text is empty",
        };
      });
  },
};

export async function* streamSimilar(
  model: ModelData,
  inputs: Inputs,
  options: SimilarOptions,
): AsyncGenerator<SimilarStories[]> {
  const { k = DEFAULT_K, explain = false, settings } = options;
  const corpus = requireStories(model, "search");
  if (!Number.isInteger(k) || k < 1)
    throw new InputError(`k must be a whole number of at least 1, not ${k}.`);
  const specs = { candidates: { ...SEARCH_SETTINGS.candidates, default: undefined } };
  const { candidates } = resolveSettings<Pick<SearchSettings, "candidates">>("similar", specs, settings);
  const ask = (documents: Document[]): Question[] =>
    documents.map((document) => ({ id: document.id, text: fullText(document), k, explain, candidates }));
  const { runner } = resolveRun(options);
  for await (const [, found] of mapPaced(runner, similarTask, corpus, batchesOf(inputs), ask)) yield found;
}
