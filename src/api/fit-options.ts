/** Turns the options that `train` and `compare` share into what a method is given. */
import { InputError } from "../base/errors.js";
import type { Reporter } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { teachersFor } from "../inference/built-ins.js";
import type { FitOptions } from "../models/fit.js";
import type { SettingValues } from "../models/settings.js";
import { labelByEmoji } from "../posts/emoji-labels.js";
import type { Language } from "../text/language.js";
import { TOKENIZER_NAMES, type TokenizerName } from "../text/tokenizer.js";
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
  /** Add a sentence encoder, which is downloaded once. @default false */
  accurate?: boolean;
  /** The encoder's name on the Hugging Face hub, or its folder. Implies `accurate`. */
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

/** Reads the files and fetches the encoder that the options name. */
export async function resolveFitOptions(
  options: LearningOptions,
  languages: Language[],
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
    teachers: teachersFor(languages),
  };
  for (const table of [options.vectors ?? []].flat()) {
    const { readVectors } = await import("../vectors/read.js");
    fitOptions.vectors.push(typeof table === "string" ? await readVectors(table, { reporter }) : table);
  }
  if (options.lexicon !== undefined) {
    const { readLexicon } = await import("../corpus/lexicon.js");
    fitOptions.lexicon = await readLexicon(options.lexicon);
  }
  if (wantsEncoder(options)) {
    const { resolveEncoder } = await import("../vectors/encoder/index.js");
    fitOptions.encoder = await resolveEncoder(options.encoder, languages, reporter);
  }
  return fitOptions;
}
