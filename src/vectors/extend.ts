import { hashText, Random } from "../compute/random.js";
import { isPunctuation } from "../text/scanner.js";
import { documentFrequencies, idsOf, placesAmong, type TokenTable, textCount } from "../text/token-table.js";
import type { WordVectors } from "./word-vectors.js";

/** A new word is mostly itself, so that two names from one story are not taken for each other. */
const OWN_PART = 0.8;
const CONTEXT_PART = 0.6;
const ROWS_SAMPLED = 256;

function lengthOf(values: ArrayLike<number>, start: number, dimensions: number): number {
  let squares = 0;
  for (let at = start; at < start + dimensions; at++) squares += values[at] * values[at];
  return Math.sqrt(squares);
}

function addDirection(target: Float32Array, values: ArrayLike<number>, start: number, weight: number): void {
  const length = lengthOf(values, start, target.length);
  if (length === 0) return;
  for (let axis = 0; axis < target.length; axis++) target[axis] += (weight * values[start + axis]) / length;
}

function typicalLength({ words, dimensions, values }: WordVectors): number {
  const count = Math.min(ROWS_SAMPLED, words.length);
  let total = 0;
  for (let sample = 0; sample < count; sample++) {
    total += lengthOf(values, Math.floor((sample * words.length) / count) * dimensions, dimensions);
  }
  return total / count;
}

/** For each missing word, the summed direction of the texts that it occurs in. */
function contextsOf(
  missing: number[],
  rows: number[],
  tokens: TokenTable,
  vectors: WordVectors,
): Map<number, Float32Array> {
  const { dimensions, values } = vectors;
  const contexts = new Map(missing.map((id) => [id, new Float32Array(dimensions)]));
  for (let text = 0; text < textCount(tokens); text++) {
    const ids = idsOf(tokens, text);
    if (!ids.some((id) => contexts.has(id))) continue;
    const centre = new Float32Array(dimensions);
    for (const id of ids) if (rows[id] >= 0) addDirection(centre, values, rows[id] * dimensions, 1);
    for (const id of ids) {
      const context = contexts.get(id);
      if (context) addDirection(context, centre, 0, 1);
    }
  }
  return contexts;
}

/**
 * Gives a vector to each word of the texts that has none and occurs in at least `fewestTexts`:
 * a direction drawn from its spelling, leaning towards the words around it.
 */
export function extendVectors(
  vectors: WordVectors,
  tokens: TokenTable,
  fewestTexts: number = 1,
): WordVectors {
  const { words, dimensions } = vectors;
  const known = placesAmong(words, tokens.vocabulary);
  const rows = tokens.vocabulary.map((word) => known.get(word) ?? -1);
  const frequencies = documentFrequencies(tokens);
  const missing = [...rows.keys()].filter(
    (id) => rows[id] < 0 && frequencies[id] >= fewestTexts && !isPunctuation(tokens.vocabulary[id]),
  );
  if (missing.length === 0) return vectors;

  const isQuantised = vectors.values instanceof Int8Array;
  const values = new (isQuantised ? Int8Array : Float32Array)((words.length + missing.length) * dimensions);
  values.set(vectors.values);
  const length = typicalLength(vectors);
  let at = vectors.values.length;
  for (const [id, context] of contextsOf(missing, rows, tokens, vectors)) {
    const random = new Random(hashText(tokens.vocabulary[id]));
    const own = new Float32Array(dimensions).map(() => random.fraction() - 0.5);
    const blend = new Float32Array(dimensions);
    addDirection(blend, own, 0, OWN_PART * length);
    addDirection(blend, context, 0, CONTEXT_PART * length);
    for (const value of blend)
      values[at++] = isQuantised ? Math.max(-127, Math.min(127, Math.round(value))) : value;
  }
  const added = missing.map((id) => tokens.vocabulary[id]);
  return { words: words.concat(added), dimensions, values, derived: (vectors.derived ?? 0) + added.length };
}

/** Forgets the vectors that were made for words of `before` which `after` lacks, so that a text leaves none behind. */
export function trimVectors(vectors: WordVectors, before: TokenTable, after: TokenTable): WordVectors {
  const { dimensions, derived = 0 } = vectors;
  const given = vectors.words.length - derived;
  const lost = new Set(before.vocabulary);
  for (const word of after.vocabulary) lost.delete(word);
  if (lost.size === 0 || derived === 0) return vectors;
  const words = vectors.words.slice(0, given);
  const values = vectors.values.slice();
  for (let row = given; row < vectors.words.length; row++) {
    if (lost.has(vectors.words[row])) continue;
    values.copyWithin(words.length * dimensions, row * dimensions, (row + 1) * dimensions);
    words.push(vectors.words[row]);
  }
  return {
    words,
    dimensions,
    values: values.subarray(0, words.length * dimensions),
    derived: words.length - given,
  };
}

/** The standard tokenizer writes in lower case. A word that the table has only with capitals is respelt to match. */
export function lowerCased(vectors: WordVectors): WordVectors {
  if (vectors.words.every((word) => word === word.toLowerCase())) return vectors;
  const taken = new Set(vectors.words);
  const words = vectors.words.map((word) => {
    const lower = word.toLowerCase();
    if (taken.has(lower)) return word;
    taken.add(lower);
    return lower;
  });
  return { ...vectors, words };
}
