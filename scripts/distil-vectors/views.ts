/** Two views of what a word means: an encoder's, and the corpus's. */
import { silentReporter } from "../../src/base/reporter.js";
import { range } from "../../src/compute/arrays.js";
import { threadRunner } from "../../src/compute/threads.js";
import { indexWords, type TokenTable } from "../../src/text/token-table.js";
import { type EncoderIdentity, openEncoder } from "../../src/vectors/encoder/index.js";
import { type LearnOptions, learnVectors } from "../../src/vectors/word2vec/learn.js";
import { principalComponents, Rows } from "./rows.js";
import type { Vocabulary } from "./vocabulary.js";
import { importanceOf } from "./weighting.js";

const ENCODER_DIMENSIONS = 256;

/** A table with one row a word, and which of those rows hold anything. */
interface View {
  rows: Rows;
  known: boolean[];
}

function viewOf(rows: Rows, known: boolean[], vocabulary: Vocabulary, width: number): View {
  const importance = importanceOf(vocabulary).map((weight, word) => (known[word] ? weight : 0));
  return { rows: principalComponents(rows, importance, width).unit(), known };
}

async function encode(texts: string[], identity: EncoderIdentity): Promise<Rows> {
  const encoder = await openEncoder(identity);
  return new Rows(texts.length, encoder.dimensions, await encoder.encode(texts));
}

/** What the encoder makes of each word alone. The words that it cannot spell all get one vector. */
export async function encoderView(vocabulary: Vocabulary, identity: EncoderIdentity): Promise<View> {
  const rows = await encode([...vocabulary.keys()], identity);
  const marks = range(rows.count).map((word) => rows.row(word).subarray(0, 2).join());
  const counts = new Map<string, number>();
  for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return viewOf(
    rows,
    marks.map((mark) => counts.get(mark) === 1),
    vocabulary,
    ENCODER_DIMENSIONS,
  );
}

/** The company that each word keeps in the corpus, by word2vec. */
export async function usageView(
  vocabulary: Vocabulary,
  table: TokenTable,
  settings: Omit<LearnOptions, "runner" | "reporter">,
): Promise<View> {
  const { words, dimensions, values } = await learnVectors(table, {
    ...settings,
    runner: threadRunner(),
    reporter: silentReporter,
  });
  const index = indexWords(words);
  const places = Array.from(vocabulary.keys(), (word) => index.get(word));
  const rows = new Rows(words.length, dimensions, Float32Array.from(values)).pick(
    places.map((place) => place ?? 0),
  );
  return viewOf(
    rows.unit(),
    places.map((place) => place !== undefined),
    vocabulary,
    dimensions,
  );
}
