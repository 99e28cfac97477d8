/** The n-gram learner as it is stored: one hash table, with a row of scores for each key. */
import { Heap, padToLanes } from "../../../compute/heap.js";
import { CLAUSE_BREAK, isPunctuation } from "../../../text/scanner.js";
import type { Passage } from "../../contract.js";
import type { LearnerPredictor, RowLogits } from "../contract.js";
import { allocateFeatures, type HashedFeatures, NgramBag } from "./bag.js";
import { gramAmount, LONGEST_SPELLED, normOf, wordKey, writeGramKeys } from "./features.js";
import type { WordsKernel } from "./kernel.js";
import { KeyTable } from "./key-table.js";

export interface NgramWeights {
  /** Hashes of words, phrases and character n-grams; see `KeyTable`. */
  keys: Int32Array;
  /**
   * For each slot, the feature's IDF in hundredths, then its score for each label in `step`s.
   * A word's scores already hold those of its n-grams and its vector.
   */
  rows: Int16Array;
  step: number;
  biases: number[];
  /** Each label's log mean share in training, which `update` learns on top of. */
  baseline: number[];
  /** The squared norms of the training texts: a short one's, the median and a long one's. */
  squaredNorms: [number, number, number];
  /** The cost that it was trained with, which also sizes the steps of `update`. */
  cost: number;
  /** Whether it has weights for a text's orthographic features. */
  readsLayout?: boolean;
  /** Whether those take in the edges of words, which weights from format 1 do not. */
  readsWordEdges?: boolean;
}

export const IDF_UNIT = 100;

const scorers = new WeakMap<NgramWeights, NgramScorer>();

/** Scores texts against stored weights. */
export class NgramScorer {
  /** The last text's logits, in an array of their own. */
  logits: number[] = [];
  /** The last text's squared norm. */
  squaredNorm = 0;
  readonly #weights: NgramWeights;
  readonly #heap = new Heap();
  readonly #kernel: WordsKernel = this.#heap.kernel("words");
  readonly #table: KeyTable;
  readonly #rows: Int16Array;
  /** The sum of rows that is being taken, in steps. */
  readonly #sums: Float64Array;
  readonly #bag = new NgramBag(this.#heap);
  /** One word's n-grams, or a single feature. */
  readonly #few: HashedFeatures = allocateFeatures(this.#heap, LONGEST_SPELLED);
  #scale = 0;

  /** A scorer copies its table to the heap, so all who read the same weights share one. */
  static of(weights: NgramWeights): NgramScorer {
    const scorer = scorers.get(weights) ?? new NgramScorer(weights);
    scorers.set(weights, scorer);
    return scorer;
  }

  private constructor(weights: NgramWeights) {
    const labels = weights.biases.length;
    this.#weights = weights;
    this.#table = KeyTable.copyOf(weights.keys, this.#heap);
    this.#rows = this.#heap.copy(Int16Array, weights.rows);
    this.#sums = this.#heap.allocate(Float64Array, padToLanes(labels)).subarray(0, labels);
    const { keys } = this.#table;
    this.#kernel.attachRows(
      keys.byteOffset,
      keys.length,
      this.#rows.byteOffset,
      labels,
      this.#sums.byteOffset,
    );
  }

  /** Returns whether any of the text's words is known. */
  read(tokens: readonly string[], text: string): boolean {
    const { step, biases, squaredNorms, readsLayout, readsWordEdges = false } = this.#weights;
    const bag = this.#bag;
    const sums = this.#sums;
    bag.fill(tokens, readsLayout ? text : undefined, readsWordEdges);
    const { words, firstUses } = bag;
    for (let label = 0; label < sums.length; label++) sums[label] = 0;
    this.#addRows(words);
    this.#addRows(bag.phrases);
    let squaredNorm = 0;
    let isKnown = false;
    for (let word = 0; word < words.count; word++) {
      let value = words.amounts[word];
      if (words.starts[word] < 0) this.#addSpelling(tokens[firstUses[word]], value);
      else {
        value *= this.#rows[words.starts[word]] * (1 / IDF_UNIT);
        isKnown ||= !isPunctuation(tokens[firstUses[word]]);
      }
      squaredNorm += value * value;
    }
    // Past the length of the training texts, more words refine the average and add no certainty.
    this.#scale = step / (normOf(squaredNorm) * Math.sqrt(Math.max(1, squaredNorm / squaredNorms[2])));
    this.squaredNorm = squaredNorm;
    const logits: number[] = new Array(sums.length);
    for (let label = 0; label < sums.length; label++)
      logits[label] = biases[label] + this.#scale * sums[label];
    this.logits = logits;
    return isKnown;
  }

  /** What each word of the text just read added to the logits, with the phrases that it is part of. */
  partsOf(tokens: readonly string[]): Map<string, Float64Array> {
    const { words, firstUses, phrases, phraseWords, firstOrthographic } = this.#bag;
    const spellings = Array.from(firstUses.subarray(0, words.count), (at) => tokens[at]);
    const parts = spellings.map((text, word) => this.scoresOfWord(text, this.#scale * words.amounts[word]));
    for (let end = 0; end < 2 * firstOrthographic; end++) {
      this.#sums.set(parts[phraseWords[end]]);
      this.#addFeature(phrases.keys[end >> 1], (this.#scale * phrases.amounts[end >> 1]) / 2);
      parts[phraseWords[end]].set(this.#sums);
    }
    return new Map(spellings.map((text, word) => [text, parts[word]]));
  }

  /** `amount` times a word's stored row, in steps. A word without one is scored by its character n-grams. */
  scoresOfWord(word: string, amount: number): Float64Array {
    this.#sums.fill(0);
    if (!this.#addFeature(wordKey(word), amount)) this.#addSpelling(word, amount);
    return this.#sums.slice();
  }

  has(key: number): boolean {
    return this.#table.keys[this.#table.slotOf(key)] !== 0;
  }

  /** A feature's stored IDF. An unknown one is as rare as can be. */
  idfOf(key: number): number {
    return this.has(key) ? this.#rows[this.#table.slotOf(key) * (this.#sums.length + 1)] / IDF_UNIT : 1;
  }

  #addFeature(key: number, amount: number): boolean {
    const few = this.#few;
    [few.count, few.keys[0], few.amounts[0]] = [1, key, amount];
    this.#addRows(few);
    return few.starts[0] >= 0;
  }

  #addSpelling(word: string, amount: number): void {
    const few = this.#few;
    few.count = writeGramKeys(word, few.keys);
    const each = amount * gramAmount(few.count);
    for (let gram = 0; gram < few.count; gram++) few.amounts[gram] = each;
    this.#addRows(few);
  }

  #addRows({ keys, amounts, count, starts }: HashedFeatures): void {
    this.#kernel.addRows(keys.byteOffset, amounts.byteOffset, count, starts.byteOffset);
  }
}

/** The log of a text's squared norm over the median one's. It stays within the range that training saw. */
export function relativeLength(
  squaredNorm: number,
  [short, median, long]: NgramWeights["squaredNorms"],
): number {
  return Math.log(Math.max(short, Math.min(long, squaredNorm)) / median);
}

export function openNgrams(weights: NgramWeights): LearnerPredictor {
  const scorer = NgramScorer.of(weights);
  const predictOne = ({ tokens, text }: Passage): RowLogits | null =>
    scorer.read(tokens, text)
      ? { logits: scorer.logits, covariate: relativeLength(scorer.squaredNorm, weights.squaredNorms) }
      : null;
  return {
    predict: (passages) => passages.map(predictOne),
    attribute({ tokens, text }: Passage): Map<string, Float64Array> {
      scorer.read(tokens, text);
      const parts = scorer.partsOf(tokens);
      parts.delete(CLAUSE_BREAK);
      return parts;
    },
  };
}
