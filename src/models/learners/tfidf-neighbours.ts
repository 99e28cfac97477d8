/** A vote of the stored stories that share the most uncommon words with a text, by the cosine of TF-IDF vectors. */
import { addVote, type StoryShares } from "../../network/kernel-vote.js";
import {
  documentFrequencies,
  indexWords,
  type TokenTable,
  textCount,
  tokensOf,
} from "../../text/token-table.js";
import { TopK } from "../../transport/top-k.js";
import { knownIds } from "../content-words.js";
import {
  addDotProducts,
  type SparseRows,
  type SparseVector,
  scaleToUnitLength,
  stackRows,
  transposeRows,
} from "../sparse.js";
import { votedPart } from "../story-model.js";
import { sharesOf } from "../targets.js";
import { crossValidate } from "../validation/cross-validation.js";
import type {
  Learner,
  LearnerContext,
  LearnerPredictor,
  OutOfFold,
  RowLogits,
  StackModel,
} from "./contract.js";
import { MOST_ROWS_FOR_WMD } from "./settings.js";

interface State {
  baseline: number[];
}

/** The index is built whenever the model is opened, which on more rows would take over a second. */
const MOST_ROWS = 300_000;
const VOTERS = 20;
/** A voter weighs its cosine to this power, so that one near copy outvotes many loose matches. */
const SHARPNESS = 3;
/** A looser match would weigh a hundredth of the prior. */
const LEAST_COSINE = 0.1;
/** The prior votes too, with this weight. */
const PRIOR_WEIGHT = 0.08;
/** A word in a larger share of the stories, or in more of them, finds none. That bounds a text's cost. */
const [COMMON_SHARE, COMMON_COUNT] = [0.05, 1500];

class TfidfIndex {
  readonly #stored: StoryShares;
  readonly #baseline: readonly number[];
  readonly #idOfWord: Map<string, number>;
  readonly #frequencies: Int32Array;
  readonly #idfs: Float32Array;
  readonly #mostFrequent: number;
  /** For each word, the stories that have it. */
  readonly #postings: SparseRows;
  /** Both are all zeros between texts. */
  readonly #counts: Int32Array;
  readonly #cosines: Float32Array;

  /** `shares` has a row for each of the `stories`. */
  constructor(stories: TokenTable, shares: Float64Array, baseline: readonly number[]) {
    const { vocabulary, ids, starts } = stories;
    const count = textCount(stories);
    this.#stored = { shares, labelCount: baseline.length };
    this.#baseline = baseline;
    this.#idOfWord = indexWords(vocabulary);
    this.#frequencies = documentFrequencies(stories);
    this.#idfs = Float32Array.from(this.#frequencies, (frequency) => 1 + Math.log(count / frequency));
    this.#mostFrequent = Math.min(COMMON_COUNT, COMMON_SHARE * count);
    this.#counts = new Int32Array(vocabulary.length);
    this.#cosines = new Float32Array(count);
    this.#postings = transposeRows(
      stackRows(count, vocabulary.length, ids.length, (story) =>
        this.#vectorOf(ids.subarray(starts[story], starts[story + 1])),
      ),
    );
  }

  /** What the vote adds to the baseline's logits, or null if no story is near. With `among`, only the stories marked there vote. */
  vote(tokens: readonly string[], among?: Uint8Array): RowLogits | null {
    const voters = this.#nearest(this.#vectorOf(knownIds(this.#idOfWord, tokens)), among).list;
    if (voters.length === 0) return null;
    const tally = this.#baseline.map((base) => PRIOR_WEIGHT * Math.exp(base));
    let total = PRIOR_WEIGHT;
    for (const { story, distance } of voters) {
      const weight = (-distance) ** SHARPNESS;
      addVote(tally, this.#stored, story, weight);
      total += weight;
    }
    return {
      logits: tally.map((votes, label) => Math.log(votes / total) - this.#baseline[label]),
      voters: voters.map(({ story, distance }) => [story, (-distance) ** SHARPNESS / total]),
    };
  }

  /** TF-IDF at unit length. The common words are then left out. */
  #vectorOf(ids: ArrayLike<number>): SparseVector {
    const counts = this.#counts;
    const words: number[] = [];
    for (let place = 0; place < ids.length; place++) {
      if (counts[ids[place]] === 0) words.push(ids[place]);
      counts[ids[place]]++;
    }
    const values = words.map((word) => Math.sqrt(counts[word]) * this.#idfs[word]);
    scaleToUnitLength(values);
    const vector: SparseVector = { columns: [], values: [] };
    words.forEach((word, at) => {
      counts[word] = 0;
      if (this.#frequencies[word] > this.#mostFrequent) return;
      vector.columns.push(word);
      vector.values.push(values[at]);
    });
    return vector;
  }

  /** Their distances are their cosines, negated. */
  #nearest(text: SparseVector, among?: Uint8Array): TopK {
    const { starts, columns: stories } = this.#postings;
    const cosines = this.#cosines;
    addDotProducts(cosines, this.#postings, text);
    // The same lists again, to find the stories that were reached and to zero them.
    const topK = new TopK(VOTERS, 0);
    let bar = LEAST_COSINE;
    for (const word of text.columns) {
      for (let at = starts[word], end = starts[word + 1]; at < end; at++) {
        const story = stories[at];
        if (cosines[story] >= bar && among?.[story] !== 0) {
          topK.offer(story, -cosines[story]);
          bar = Math.max(bar, -topK.cutoff);
        }
        cosines[story] = 0;
      }
    }
    return topK;
  }
}

export const tfidfNeighbours: Learner<State> = {
  tags: { priorWeight: 0, needsStories: true, mustLowerLoss: true },
  applies: ({ plan }) => plan.order.length > MOST_ROWS_FOR_WMD && plan.order.length <= MOST_ROWS,
  crossValidate({ data: { tokens, shares }, plan }: LearnerContext): OutOfFold<State> {
    const { order, labels, baseline } = plan;
    const index = new TfidfIndex(tokens, shares, baseline);
    const logits = crossValidate(plan, ({ train, validation }) => {
      const among = new Uint8Array(order.length);
      for (const place of train) among[order[place]] = 1;
      const ofFold = new Float32Array(validation.length * labels);
      for (const [at, place] of validation.entries())
        ofFold.set(index.vote(tokensOf(tokens, order[place]), among)?.logits ?? [], at * labels);
      return ofFold;
    });
    return { logits, fit: () => ({ baseline }) };
  },
  open({ baseline }: State, model: StackModel): LearnerPredictor {
    const { stories } = votedPart(model);
    const index = new TfidfIndex(stories.tokens, sharesOf(stories.votes, baseline.length), baseline);
    return {
      predict: (passages) => passages.map(({ tokens }) => index.vote(tokens)),
    };
  },
};
