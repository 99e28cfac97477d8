/** What a method must provide, and what it is given. Every method is texts in, shares out. */

import type { Reporter } from "../base/reporter.js";
import type { Awaitable, Runner } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import type { Heir } from "../network/event-ids.js";
import type { Stories } from "../network/stories.js";
import type { Fingerprints } from "../text/fingerprints.js";
import type { Language } from "../text/language.js";
import type { TokenizerName } from "../text/tokenizer.js";
import type { EmbeddingCache } from "../vectors/embeddings.js";
import type { EncoderIdentity } from "../vectors/encoder/index.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Calibration } from "./certainty.js";
import type { Evidence, TopicEvidence } from "./evidence.js";
import type { SettingSpecs, SettingValues } from "./settings.js";
import type { Supervision } from "./targets.js";
import type { LanguageCounts, TrainingSet } from "./training-set.js";
import type { Validation } from "./validation/scores.js";

export interface Method<Settings = SettingValues, State = unknown> {
  /** One line for help and `info`. A reconstruction says whom it is after. */
  readonly summary: string;
  readonly settings: SettingSpecs<Settings>;
  /** Set by methods that can use a sentence encoder. */
  readonly takesEncoder?: boolean;
  /** Set by methods that cannot forecast without their stored stories. */
  readonly needsStories?: boolean;
  /** Set by methods that are trained afresh on their stored stories once enough of those have changed. */
  readonly refits?: boolean;
  /** Set by methods that call `context.vectors`, so that a comparison makes them once for all. */
  readonly usesVectors?: boolean;
  /** Set by the classifiers of posts, which a comparison runs only when they are named. */
  readonly forPosts?: boolean;
  /** How slow it is to train and test, from 0 to 9. A comparison starts the slowest first. @default 0 */
  readonly slowness?: number;
  /** The built-ins that `fit` would draw on. No score may count a text that they learned. */
  borrows?(
    context: Pick<FitContext<Settings>, "settings" | "pretraining" | "teachers">,
  ): { learned?: Fingerprints }[];
  fit(data: TrainingSet, context: FitContext<Settings>): Awaitable<Fitted<Settings, State>>;
  open(model: ModelData<Settings, State>, context: OpenContext): Awaitable<Predictor>;
  /**
   * Brings what was learned up to date, after `model.stories` has changed. `added` has the rows that
   * joined, were corrected or were voted on again, some perhaps without words. It must not mutate `model`.
   */
  grow?(
    model: ModelData<Settings, State>,
    added: TrainingSet | undefined,
    context: GrowthContext,
  ): Awaitable<Pick<Fitted<Settings, State>, "state" | "tuned" | "validation">>;
  /** For `export`, from a method whose state spells out no word: the model without its stories and vectors. */
  dropStories?(model: ModelData<Settings, State>): Pick<ModelData<Settings, State>, "info" | "state">;
  /** For `export`, from a method whose state lists words: the same state with them masked. With neither, it refuses. */
  maskWords?(state: State): State;
}

export interface GrowthContext {
  runner: Runner;
  reporter: Reporter;
  /** How many stories joined, left or got new votes. */
  turnover: number;
  /** The words that left with removed or corrected stories. Nothing that is stored may go on knowing them. */
  lostWords: string[];
}

export interface FitContext<Settings = SettingValues> extends Pick<OpenContext, "encoderFolder"> {
  settings: Settings;
  seed: number;
  runner: Runner;
  reporter: Reporter;
  /** The user's first vectors, or else a default that suits the corpus. */
  vectors(): Promise<WordVectors>;
  /** Every table that the user gave, for methods that can use several. */
  suppliedVectors: WordVectors[];
  /** Emotion → words, if the user gave a lexicon. */
  lexicon?: Map<string, string[]>;
  /** Absent with `--fast`. */
  encoder?: EncoderIdentity;
  /** Keeps the encoder's vector of each row, and may have some already. */
  embeddings?: EmbeddingCache;
  /** Present if the encoder is one that ships. */
  pretraining?: Pretraining;
  /** Built-in models in the corpus's language, whose word weights a method may learn from. */
  teachers?: ModelData[];
}

/** What a fine-tuned encoder brings to a new model. */
export interface Pretraining {
  /** The texts that it was fine-tuned on. */
  learned: Fingerprints;
  /** The languages between which what is learned on its vectors carries over. */
  languages: Language[];
  /** The built-in on the same encoder that has the corpus's labels, and the texts of its word model. */
  builtIn?: { name: string; labels: string[]; state: unknown; learned?: Fingerprints };
}

export interface Fitted<Settings = SettingValues, State = unknown> {
  /**
   * Everything learned, as plain data: objects, arrays, strings, finite numbers and typed arrays.
   * That is what lets any method be saved and sent to a worker with no code of its own.
   */
  state: State;
  /** Settings whose values the method chose itself. */
  tuned?: Partial<Settings>;
  /** Vectors that prediction needs. */
  vectors?: WordVectors;
  /** Store the training stories in the model, for `similar`, `add` and `events`. Needs `vectors`. */
  keepStories?: boolean;
  /** The languages that it answers in. @default those of the training rows */
  languages?: Language[];
  validation?: Validation;
  topics?: TopicEvidence[];
  audiences?: Audience[];
}

/** A page, outlet or channel whose readers a model tells from the others. */
export interface Audience {
  name: string;
  documents: number;
  /** The first and last of their times. */
  period?: [string, string];
}

/** What a model is. */
export interface ModelInfo<Settings = SettingValues> {
  method: string;
  /** The method in one line. */
  summary: string;
  labels: string[];
  /** The training rows' mean shares, in the order of `labels`. */
  prior: number[];
  supervision: Supervision;
  /** How many documents it learned from. */
  documents: number;
  /** The first and last of their times. */
  period?: [string, string];
  languages: Language[];
  tokenizer: TokenizerName;
  settings: Settings;
  seed: number;
  validation?: Validation;
  /** From topic models: each topic by its most telling words, with its share of the training words. */
  topics?: TopicEvidence[];
  encoder?: EncoderIdentity;
  /** Largest first. */
  audiences?: Audience[];
  /** Set in an exported model whose words have been replaced by their hashes. */
  masked?: boolean;
}

/** A trained model as plain data: what the model file holds and what a worker receives. */
export interface ModelData<Settings = SettingValues, State = unknown> {
  info: ModelInfo<Settings>;
  state: State;
  vectors?: WordVectors;
  stories?: Stories;
  /** The texts that it learned from. */
  learned?: Fingerprints;
  /** The texts that the built-ins behind it learned from. */
  inherited?: Fingerprints;
  growth?: Growth;
}

/** What a model that stores stories keeps for the sake of `add` and `remove`. */
export interface Growth {
  /** How to train it afresh: the settings before any was tuned, and whether the user gave the vectors. */
  recipe?: { settings: SettingValues; hasOwnVectors: boolean };
  /** How many voted stories have joined, changed or been removed since it was last trained afresh. */
  pending: number;
  languageCounts: LanguageCounts;
  /** A hash of each story that gave way to a newer one. */
  dropped: Float64Array;
  /** The stories that carry on the ids of events whose first story was removed. */
  heirs?: Heir[];
}

export interface OpenContext {
  /** Where the model's encoder is, if not in the download cache. */
  encoderFolder?: string;
  /** Forecast from words alone, leaving the model's encoder out. */
  fast?: boolean;
}

/** A text as a predictor gets it: never without tokens, and in a language that the model has seen. */
export interface Passage {
  /** The row's id, for messages. */
  id: string;
  /** The title and the text, as one. */
  text: string;
  tokens: string[];
  language: Language | null;
  /** The row's other fields, such as its time and author. Never its votes or labels. */
  document: Document;
}

export interface Score {
  /** In the order of the model's labels; they sum to 1. */
  shares: number[];
  /** The multi-label decision, as label indices, from methods that have their own rule. */
  labels?: number[];
  /** Without `words`, the caller finds them by leaving each word out in turn. */
  evidence?: Partial<Evidence>;
  /** From methods that held rows out. */
  calibration?: Calibration;
  /** The audience that the shares are for, if not the average. */
  audience?: string;
}

export interface Predictor {
  /** One score a passage, whatever else is in the batch; null where it knows none of the words. */
  score(passages: Passage[], explain: boolean): Awaitable<(Score | null)[]>;
}
