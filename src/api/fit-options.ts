/** Turns the options that `train` and `compare` share into what a method is given. */
import { InputError } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import { type Document, fullText } from "../corpus/document.js";
import { pretrainingFor, shippedEncoderFor, teachersFor } from "../inference/pretraining.js";
import { tierOf } from "../inference/routes.js";
import type { FitOptions } from "../models/fit.js";
import type { SettingValues } from "../models/settings.js";
import type { TrainingSet } from "../models/training-set.js";
import { labelByEmoji } from "../posts/emoji-labels.js";
import { nameOfLanguage } from "../text/language.js";
import { TOKENIZER_NAMES, type TokenizerName } from "../text/tokenizer.js";
import { shippedEncoder } from "../vectors/encoder/fine-tuned.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { RunOptions } from "./options.js";

export const LABEL_SOURCES = ["emoji"] as const;

export interface LearningOptions extends RunOptions {
  /** Label raw posts by their emoji, which are then removed. Posts whose emoji disagree are left out. */
  labelsFrom?: (typeof LABEL_SOURCES)[number];
  /** The method's own settings, such as `{ k: 20 }`. An unknown key lists the valid ones. */
  settings?: SettingValues;
  /** `whitespace` splits on spaces and changes nothing else. @default "standard" */
  tokenizer?: TokenizerName;
  /** Word vectors, or their files. @default the embedded vectors, or vectors learned from the corpus */
  vectors?: string | WordVectors | (string | WordVectors)[];
  /** An emotion lexicon's file, in NRC's three columns. */
  lexicon?: string;
  /** Learn from words alone, with no sentence encoder. @default false */
  fast?: boolean;
  /** Use the larger English encoder, which is downloaded once. @default false */
  accurate?: boolean;
  /**
   * Another encoder: `multilingual`, a name on the Hugging Face hub, or a folder.
   * With `accurate`, a folder may hold that encoder's download.
   */
  encoder?: string;
  /** The same rows, options and seed give the same model. @default 1 */
  seed?: number;
}

const LARGEST_SEED = 2 ** 32 - 1;

export function tokenizerOf({ tokenizer = "standard" }: LearningOptions): TokenizerName {
  if (TOKENIZER_NAMES.includes(tokenizer)) return tokenizer;
  throw new InputError(
    `There is no tokenizer "${tokenizer}". The tokenizers are ${TOKENIZER_NAMES.join(", ")}.`,
  );
}

/** The documents with the targets to learn: their own, or those that `labelsFrom` gives them. */
export function supervise(
  documents: Document[],
  { labelsFrom }: LearningOptions,
  reporter: Reporter,
): Document[] {
  if (labelsFrom === undefined) return documents;
  if (LABEL_SOURCES.includes(labelsFrom)) return labelByEmoji(documents, reporter);
  throw new InputError(`Labels cannot come from "${labelsFrom}", only from ${LABEL_SOURCES.join(", ")}.`);
}

export function wantsEncoder({ accurate = false, encoder }: LearningOptions): boolean {
  return accurate || encoder !== undefined;
}

async function resolveEncoding(
  options: LearningOptions,
  data: TrainingSet,
  reporter: Reporter,
): Promise<Pick<FitOptions, "encoder" | "encoderFolder" | "pretraining">> {
  const { fast, accurate } = tierOf(options);
  const named = options.encoder;
  if (fast && named) throw new InputError("Choose either --fast or --encoder.");
  if (fast) return {};
  const { isCopyOfBase, resolveEncoder } = await import("../vectors/encoder/index.js");
  const encoderFolder =
    accurate && named && (await isCopyOfBase(named, shippedEncoder("accurate"))) ? named : undefined;
  if (named && named !== "multilingual" && !encoderFolder)
    return { encoder: await resolveEncoder(named, reporter) };
  const name = named === "multilingual" ? named : shippedEncoderFor(data.languages, accurate);
  if (!name) {
    const language = nameOfLanguage(data.languages[0]);
    reporter.note(
      `No shipped encoder reads ${language}, so the model counts words. --encoder can name one that does.`,
    );
    return {};
  }
  if (accurate && name !== "accurate")
    reporter.note("The larger encoder reads English only, so the multilingual one is used.");
  return { encoder: shippedEncoder(name), encoderFolder, pretraining: pretrainingFor(data, name) };
}

/** Reads the files and fetches the encoder that the options name. */
export async function resolveFitOptions(
  options: LearningOptions,
  data: TrainingSet,
  takesEncoder: boolean,
  reporter: Reporter,
): Promise<Omit<FitOptions, "method">> {
  const { settings, seed = 1 } = options;
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED) {
    throw new InputError(`seed must be a whole number from 0 to ${LARGEST_SEED}, not ${seed}.`);
  }
  const fitOptions: Omit<FitOptions, "method"> = {
    settings,
    seed,
    vectors: [],
    teachers: teachersFor(data.languages, data.documents.map(fullText)),
  };
  for (const table of [options.vectors ?? []].flat()) {
    const { readVectors } = await import("../vectors/read.js");
    fitOptions.vectors.push(typeof table === "string" ? await readVectors(table, { reporter }) : table);
  }
  if (options.lexicon !== undefined) {
    const { readLexicon } = await import("../corpus/lexicon.js");
    fitOptions.lexicon = await readLexicon(options.lexicon);
  }
  return takesEncoder ? { ...fitOptions, ...(await resolveEncoding(options, data, reporter)) } : fitOptions;
}
