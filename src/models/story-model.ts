import { InputError } from "../base/errors.js";
import type { StoryCorpus } from "../network/neighbours.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { ModelData } from "./contract.js";
import type { SettingValues } from "./settings.js";
import type { TrainingSet } from "./training-set.js";

/** A model that stores its stories, and so the vectors to compare them by. */
export type StoryModel<Settings = SettingValues> = Required<ModelData<Settings>>;

/** `purpose` completes "stories to …". */
export function requireStories<Model extends Pick<ModelData, "stories" | "vectors">>(
  model: Model,
  purpose: string,
): Required<Model> {
  if (model.stories && model.vectors) return model as Required<Model>;
  throw new InputError(
    `This model stores no stories to ${purpose}. Train one on your own corpus, with the method auto or network.`,
  );
}

/** Training rows as a search takes them, before they are stored. */
export function storyCorpusOf(
  { documents, tokens, tokenizer }: TrainingSet,
  vectors: WordVectors,
  settings: StoryCorpus["info"]["settings"],
): StoryCorpus {
  return { info: { tokenizer, settings }, stories: { ids: documents.map(({ id }) => id), tokens }, vectors };
}
