/** The training rows as two sparse matrices: rows × (words and phrases), and words × character n-grams. */
import { sum } from "../../../compute/arrays.js";
import type { Heap } from "../../../compute/heap.js";
import { type TokenTable, tokensOf } from "../../../text/token-table.js";
import { allocateEntries, type Entries } from "../regression/solver.js";
import { NgramBag } from "./bag.js";
import { gramAmount, gramKeys, normOf } from "./features.js";
import { FeatureCounter } from "./key-table.js";
import { MOST_ORTHOGRAPHIC_KEYS } from "./orthography.js";

/** Features are numbered words first, then phrases, then n-grams. */
export interface DesignMatrix {
  rows: Entries;
  spellings: Entries;
  words: string[];
  phraseCount: number;
  /** The phrases that come from the texts' layout. */
  layout: number[];
  gramCounter: FeatureCounter;
  keys: number[];
  /** In how many rows each feature occurs. */
  counts: number[];
  /** Each feature's inverse document frequency, with 1 for the rarest. */
  idfs: number[];
  /** Each row's sum of squared word values. */
  squaredNorms: Float64Array;
}

export interface Wording {
  tokens: TokenTable;
  /** The texts as typed, if their layout is to be read. */
  texts?: string[];
}

export type IdfRule = (key: number, count: number) => number;

/** Phrases times labels stay under this, so that a huge corpus with many labels still fits in memory. */
const MOST_PHRASE_WEIGHTS = 32_000_000;

export function idfAmong(rows: number): IdfRule {
  const inverseFrequency = (count: number): number => 1 + Math.log((rows + 1) / (Math.min(count, rows) + 1));
  return (_key: number, count: number): number => inverseFrequency(count) / inverseFrequency(1);
}

/** Each row's bag, with a phrase written as the complement of its number in `phrases`. */
function readBags(
  heap: Heap,
  { tokens, texts }: Wording,
  order: readonly number[],
): {
  rows: Entries;
  words: string[];
  wordCounter: FeatureCounter;
  phrases: FeatureCounter;
  layout: number[];
} {
  const rows = allocateEntries(
    heap,
    order.length,
    3 * tokens.ids.length + (texts?.length ?? 0) * MOST_ORTHOGRAPHIC_KEYS,
  );
  const layout: number[] = [];
  const [wordCounter, phrases, bag] = [new FeatureCounter(), new FeatureCounter(), new NgramBag()];
  const words: string[] = [];
  for (let place = 0, end = 0; place < order.length; place++) {
    const text = tokensOf(tokens, order[place]);
    bag.fill(text, texts?.[order[place]]);
    for (let at = 0; at < bag.words.count; at++, end += 2) {
      rows.features[end] = wordCounter.count(bag.words.keys[at]);
      rows.values[end + 1] = bag.words.amounts[at];
      if (rows.features[end] === words.length) words.push(text[bag.firstUses[at]]);
    }
    for (let at = 0; at < bag.phrases.count; at++, end += 2) {
      const phrase = phrases.count(bag.phrases.keys[at]);
      if (at >= bag.firstOrthographic && phrases.counts[phrase] === 1) layout.push(phrase);
      rows.features[end] = ~phrase;
      rows.values[end + 1] = bag.phrases.amounts[at];
    }
    rows.starts[place + 1] = end / 2;
  }
  return { rows, words, wordCounter, phrases, layout };
}

/** A phrase seen once teaches nothing that its row's rare words do not. */
function leastPhraseCount({ counts }: FeatureCounter, labels: number): number {
  const affordable = Math.floor(MOST_PHRASE_WEIGHTS / labels);
  if (counts.length <= affordable) return 2;
  return Int32Array.from(counts).sort()[counts.length - affordable] + 1;
}

/** Drops the phrases that are no features, weighs the rest by IDF, and returns the rows' squared norms. */
function weighRows({ starts, features, values }: Entries, ofPhrase: number[], idfs: number[]): Float64Array {
  const squaredNorms = new Float64Array(starts.length - 1);
  for (let row = 0, from = 0, end = 0; row < squaredNorms.length; row++) {
    for (; from < 2 * starts[row + 1]; from += 2) {
      const isWord = features[from] >= 0;
      const feature = isWord ? features[from] : ofPhrase[~features[from]];
      if (feature < 0) continue;
      const value = values[from + 1] * idfs[feature];
      if (isWord) squaredNorms[row] += value * value;
      features[end] = feature;
      values[end + 1] = value;
      end += 2;
    }
    const norm = normOf(squaredNorms[row]);
    for (let at = 2 * starts[row]; at < end; at += 2) values[at + 1] /= norm;
    starts[row + 1] = end / 2;
  }
  return squaredNorms;
}

/** Row `r` of the design is text `order[r]`. Features are numbered in that order too. */
export function buildDesignMatrix(
  heap: Heap,
  wording: Wording,
  order: readonly number[],
  labels: number,
  idfOf: IdfRule,
): DesignMatrix {
  const { rows, words, wordCounter, phrases, layout: marks } = readBags(heap, wording, order);
  const [keys, counts, idfs]: number[][] = [[], [], []];
  const addFeature = ({ keys: seen, counts: times }: FeatureCounter, number: number): number => {
    counts.push(times[number]);
    idfs.push(idfOf(seen[number], times[number]));
    return keys.push(seen[number]) - 1;
  };
  for (const word of words.keys()) addFeature(wordCounter, word);
  const least = leastPhraseCount(phrases, labels);
  const ofPhrase = phrases.counts.map((count, phrase) => (count < least ? -1 : addFeature(phrases, phrase)));
  const firstGram = keys.length;

  const gramCounter = new FeatureCounter();
  const grams = words.map((text, word) => gramKeys(text).map((key) => gramCounter.count(key, counts[word])));
  for (const gram of gramCounter.keys.keys()) addFeature(gramCounter, gram);
  const spellings = allocateEntries(heap, words.length, sum(grams.map(({ length }) => length)));
  for (let word = 0, end = 0; word < words.length; word++) {
    const amount = gramAmount(grams[word].length) / idfs[word];
    for (const gram of grams[word]) {
      spellings.features[end++] = firstGram + gram;
      spellings.values[end++] = amount * idfs[firstGram + gram];
    }
    spellings.starts[word + 1] = end / 2;
  }
  const squaredNorms = weighRows(rows, ofPhrase, idfs);
  const phraseCount = firstGram - words.length;
  const layout = marks.map((phrase) => ofPhrase[phrase]).filter((feature) => feature >= 0);
  return { rows, spellings, words, phraseCount, layout, gramCounter, keys, counts, idfs, squaredNorms };
}
