/** Whether a stored story is really like a text. The nearest story is always some story, however unrelated. */
import { idsOf, type TokenTable, textCount } from "../text/token-table.js";
import type { Neighbour } from "../transport/top-k.js";
import { indexTerms, inverseFrequency, type TermIndex, termFrequencies, termOf } from "./terms.js";

/** Of their TF-IDF vectors, with two terms or more in common. */
const LEAST_COSINE = 0.2;
/** A few keywords are a small part of any story, so it is enough that it has this much of them. */
const LEAST_COVERAGE = 0.75;
/** Between vectors of unit length, only a rewording is this near. */
const REWORDING_DISTANCE = 0.5;

export class Likeness {
  readonly #tokens: TokenTable;
  readonly #index: TermIndex;
  readonly #squaredRarities: Float32Array;
  readonly #hasUnitVectors: boolean;
  /** A term is marked with the number of the last text or story that had it. */
  readonly #inText: Int32Array;
  readonly #inStory: Int32Array;
  #mark = 0;

  constructor(tokens: TokenTable, hasUnitVectors: boolean = true) {
    this.#tokens = tokens;
    this.#hasUnitVectors = hasUnitVectors;
    this.#index = indexTerms(tokens);
    const { numbers, termOfWord } = this.#index;
    const frequencies = termFrequencies(
      tokens,
      tokens.ids.map((word) => termOfWord[word]),
      numbers.size,
    );
    this.#squaredRarities = Float32Array.from(
      frequencies,
      (count) => inverseFrequency(count, textCount(tokens)) ** 2,
    );
    this.#inText = new Int32Array(numbers.size);
    this.#inStory = new Int32Array(numbers.size);
  }

  judge(text: readonly string[], neighbours: readonly Neighbour[]): boolean[] {
    const { numbers, termOfWord } = this.#index;
    const textMark = ++this.#mark;
    const terms = new Set(text.flatMap((token) => termOf(token) ?? []));
    let textSquares = 0;
    for (const term of terms) {
      const number = numbers.get(term);
      textSquares +=
        number === undefined
          ? inverseFrequency(0, textCount(this.#tokens)) ** 2
          : this.#squaredRarities[number];
      if (number !== undefined) this.#inText[number] = textMark;
    }
    return neighbours.map(({ story, distance }) => {
      if (distance === 0 || (this.#hasUnitVectors && terms.size > 0 && distance <= REWORDING_DISTANCE))
        return true;
      const storyMark = ++this.#mark;
      let [storySquares, product, shared] = [0, 0, 0];
      for (const word of idsOf(this.#tokens, story)) {
        const term = termOfWord[word];
        if (term < 0 || this.#inStory[term] === storyMark) continue;
        this.#inStory[term] = storyMark;
        storySquares += this.#squaredRarities[term];
        if (this.#inText[term] !== textMark) continue;
        product += this.#squaredRarities[term];
        shared++;
      }
      const isCovered = shared > 0 && product >= LEAST_COVERAGE * textSquares;
      return isCovered || (shared > 1 && product >= LEAST_COSINE * Math.sqrt(textSquares * storySquares));
    });
  }
}
