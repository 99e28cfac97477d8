import { InputError } from "../base/errors.js";
import type { StoryCorpus } from "../network/neighbours.js";
import { type Stories, selectStories, votedStories } from "../network/stories.js";
import { trimVectors } from "../vectors/extend.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { ModelData } from "./contract.js";
import type { SettingValues } from "./settings.js";
import type { TrainingSet } from "./training-set.js";

interface Archive {
  stories: Stories;
  vectors: WordVectors;
}

/** A model that stores its stories, and so the vectors to compare them by. */
export type StoryModel<Settings = SettingValues> = ModelData<Settings> & Archive;

/** `purpose` completes "stories to …". */
export function requireStories<Model extends Partial<Archive>>(
  model: Model,
  purpose: string,
): Model & Archive {
  if (model.stories && model.vectors) return model as Model & Archive;
  throw new InputError(
    `This model stores no stories to ${purpose}. Train one on your own corpus, with the method auto or network.`,
  );
}

/** The given stories, and no vector that was made for the others alone. */
export function keepStories({ stories, vectors }: Archive, kept: readonly number[]): Archive {
  const staying = selectStories(stories, kept);
  return { stories: staying, vectors: trimVectors(vectors, stories.tokens, staying.tokens) };
}

const votedParts = new WeakMap<Stories, Archive>();

/** The model as it would be without its unvoted stories. Whatever forecasts from stories reads this. */
export function votedPart<Model extends Partial<Archive>>(model: Model): Model & Archive {
  const whole = requireStories(model, "forecast from");
  let part = votedParts.get(whole.stories);
  if (!part) {
    const voted = votedStories(whole.stories);
    if (voted.length === whole.stories.ids.length) return whole;
    part = keepStories(whole, voted);
    votedParts.set(whole.stories, part);
  }
  return { ...whole, ...part };
}

/** Training rows as a search takes them, before they are stored. */
export function storyCorpusOf(
  { documents, tokens, tokenizer }: TrainingSet,
  vectors: WordVectors,
  settings: StoryCorpus["info"]["settings"],
): StoryCorpus {
  return { info: { tokenizer, settings }, stories: { ids: documents.map(({ id }) => id), tokens }, vectors };
}
