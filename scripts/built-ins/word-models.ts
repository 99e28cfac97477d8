/** The built-ins of `--fast`, trained on the rows that the recipe wrote. */

import { silentReporter } from "../../src/base/reporter.js";
import { threadRunner } from "../../src/compute/threads.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { type BuiltInName, dataOf, wordModelPath } from "../../src/inference/built-ins.js";
import { TASKS } from "../../src/inference/languages.js";
import type { Stack } from "../../src/models/auto/stack.js";
import type { ModelData } from "../../src/models/contract.js";
import { fitModel } from "../../src/models/fit.js";
import type { Supervision } from "../../src/models/targets.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { writeModelFile } from "../../src/store/model-file.js";
import { fingerprintsOf } from "../../src/text/fingerprints.js";
import { calibrated } from "./calibration.js";
import { type Folders, readRows } from "./rows.js";

/** The most features that a model stores, which sets its file's size. English reactions have the most rows to fill them. */
const FEATURES: Record<string, number> = { en: 90_000, zh: 30_000 };
const ENGLISH_REACTION_FEATURES = 150_000;

export const WORD_MODELS: BuiltInName[] = TASKS.flatMap((task) =>
  Object.keys(FEATURES).map((language) => `${task}-${language}-fast` as const),
);

/** The recipe gives every row as shares, but a post has one topic, and a story one section. */
export function supervisionOf(name: string): Supervision {
  return /^(topics|sections)/.test(name) ? "label" : "votes";
}

export async function learnWords(name: BuiltInName, rows: Document[]): Promise<ModelData> {
  const language = name.split("-")[1];
  const runner = threadRunner();
  const data = await buildTrainingSet(rows, { tokenizer: "standard", runner, reporter: silentReporter });
  const features = name === "reactions-en-fast" ? ENGLISH_REACTION_FEATURES : FEATURES[language];
  const settings = { layout: false, features, stories: false };
  const options = { method: "auto", settings, seed: 1, vectors: [] };
  const { info, state } = await fitModel({ ...data, languages: [language] }, options, runner, silentReporter);
  const supervision = supervisionOf(name);
  return {
    // Its validation rows were partly the teacher's guesses, so that score would mislead.
    info: {
      ...info,
      summary: "softmax regression on words, phrases and character n-grams",
      supervision,
      validation: undefined,
    },
    state: supervision === "label" ? { ...(state as object), thresholds: undefined } : state,
    learned: fingerprintsOf(rows.map(fullText)),
  };
}

/** A small corpus cannot spare development rows, so its word model learned them, and a trial one stands in for it. */
export async function blindTo(
  development: Document[],
  name: BuiltInName,
  folders: Folders,
): Promise<ModelData> {
  if (name !== "reactions-zh-fast") return dataOf(name);
  const held = new Set(development.map(fullText));
  return learnWords(
    name,
    (await readRows(folders, name)).filter((row) => !held.has(fullText(row))),
  );
}

export async function buildWordModel(name: BuiltInName, folders: Folders): Promise<void> {
  const model = await learnWords(name, await readRows(folders, name));
  // Without development rows, it keeps the calibration from its own held-out rows.
  if (name.includes("-en-")) {
    const development = await readRows(folders, name.replace(/fast$/, "development"));
    model.state = await calibrated(model.state as Stack, model, development);
  }
  await writeModelFile(wordModelPath(name), model);
  console.log(`Wrote ${name}.`);
}
