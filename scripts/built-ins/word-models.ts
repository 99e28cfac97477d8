/** The built-ins of `--fast`, trained on the rows that the recipe wrote. */
import { join } from "node:path";
import { silentReporter } from "../../src/base/reporter.js";
import { threadRunner } from "../../src/compute/threads.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type BuiltInName, wordModelPath } from "../../src/inference/built-ins.js";
import { TASKS } from "../../src/inference/languages.js";
import type { ModelData } from "../../src/models/contract.js";
import { fitModel } from "../../src/models/fit.js";
import type { Supervision } from "../../src/models/targets.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { writeModelFile } from "../../src/store/model-file.js";
import { fingerprintsOf } from "../../src/text/fingerprints.js";

/** The most features that a model stores, which sets its file's size. */
const FEATURES: Record<string, number> = { en: 90_000, zh: 30_000 };

export const WORD_MODELS: BuiltInName[] = TASKS.flatMap((task) =>
  Object.keys(FEATURES).map((language) => `${task}-${language}-fast` as const),
);

/** The recipe gives every row as shares, but a post has one topic, and a story one section. */
export function supervisionOf(name: string): Supervision {
  return /^(topics|sections)/.test(name) ? "label" : "votes";
}

export function readRows(work: string, file: string): Promise<Document[]> {
  return readCorpus(join(work, "rows", `${file}.jsonl`), { reporter: silentReporter });
}

export async function learnWords(name: BuiltInName, rows: Document[]): Promise<ModelData> {
  const language = name.split("-")[1];
  const runner = threadRunner();
  const data = await buildTrainingSet(rows, { tokenizer: "standard", runner, reporter: silentReporter });
  const settings = { layout: false, features: FEATURES[language] };
  const options = { method: "linear", settings, seed: 1, vectors: [] };
  const { info, state } = await fitModel({ ...data, languages: [language] }, options, runner, silentReporter);
  const supervision = supervisionOf(name);
  return {
    // Its validation rows were partly the teacher's guesses, so that score would mislead.
    info: { ...info, supervision, validation: undefined },
    state: supervision === "label" ? { ...(state as object), thresholds: undefined } : state,
    learned: fingerprintsOf(rows.map(fullText)),
  };
}

export async function buildWordModel(name: BuiltInName, work: string): Promise<void> {
  await writeModelFile(wordModelPath(name), await learnWords(name, await readRows(work, name)));
  console.log(`Wrote ${name}.`);
}
