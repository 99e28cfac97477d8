import type { Reporter } from "../base/reporter.js";
import { rowOf } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import type { Language } from "../text/language.js";
import { isPunctuation } from "../text/scanner.js";
import type { TokenTable } from "../text/token-table.js";
import { embeddedVectors } from "../vectors/embedded.js";
import { extendVectors } from "../vectors/extend.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { TrainingSet } from "./training-set.js";

/** With less of its text covered, a corpus is in some other language or jargon, and teaches its own vectors. */
const LEAST_COVERAGE = 0.6;
/** In a larger corpus, the words of a single text are too many to be worth a vector each. */
const SMALL_CORPUS = 5000;

/** One language's table, then the other's words that it lacks. */
function embeddedFor(languages: readonly Language[]): WordVectors {
  const [first, second] = [...new Set(languages.map((language) => (language === "zh" ? "zh" : "en")))];
  const main = embeddedVectors(first ?? "en");
  if (!second) return main;
  const { dimensions } = main;
  const [other, known] = [embeddedVectors(second), new Set(main.words)];
  const rows = [...other.words.keys()].filter((row) => !known.has(other.words[row]));
  const values = new Int8Array(main.values.length + rows.length * dimensions);
  values.set(main.values);
  for (const [place, row] of rows.entries())
    values.set(rowOf(other.values, row, dimensions), main.values.length + place * dimensions);
  return { words: main.words.concat(rows.map((row) => other.words[row])), dimensions, values };
}

function coverageOf({ words }: WordVectors, { vocabulary, ids }: TokenTable): number {
  const known = new Set(words);
  const covered = vocabulary.map((word) => known.has(word) || isPunctuation(word));
  return ids.reduce((count, id) => (covered[id] ? count + 1 : count), 0) / ids.length;
}

/** The user's vectors; else the embedded ones, with the corpus's own words added; else learned ones. */
export async function vectorsFor(
  data: TrainingSet,
  { vectors, seed }: { vectors: WordVectors[]; seed: number },
  runner: Runner,
  reporter: Reporter,
): Promise<WordVectors> {
  if (vectors.length > 0) return vectors[0];
  const embedded = embeddedFor(data.languages);
  if (
    ["en", "zh", undefined].includes(data.languages[0]) &&
    coverageOf(embedded, data.tokens) >= LEAST_COVERAGE
  ) {
    return extendVectors(embedded, data.tokens, data.documents.length <= SMALL_CORPUS ? 1 : 2);
  }
  reporter.note(
    "The embedded vectors do not cover this corpus, so it learns its own. Published ones, with --vectors, may do better.",
  );
  const { learnVectors } = await import("../vectors/word2vec/learn.js");
  const learned = await learnVectors(data.tokens, { seed, runner, reporter });
  return { ...learned, derived: learned.words.length };
}
