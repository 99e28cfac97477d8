import { Heap } from "../../../compute/heap.js";
import { markNegated } from "../../../text/negation.js";
import { emphasisAt, wordKey } from "./features.js";
import type { WordsKernel } from "./kernel.js";
import { MOST_ORTHOGRAPHIC_KEYS, readMarks, readWordEdges } from "./orthography.js";

/** Features by their hashes, with how much each counts. */
export interface HashedFeatures {
  count: number;
  keys: Int32Array;
  amounts: Float64Array;
  /** For whoever looks them up: where each one's row is. */
  starts: Int32Array;
}

/** A token brings at most one word and two phrases, so the kernel's table stays under half full. */
const SLOTS_PER_TOKEN = 8;
const FIRST_CAPACITY = 256;

export function allocateFeatures(heap: Heap, capacity: number): HashedFeatures {
  return {
    count: 0,
    keys: heap.allocate(Int32Array, capacity),
    amounts: heap.allocate(Float64Array, capacity),
    starts: heap.allocate(Int32Array, capacity),
  };
}

/** One text's distinct words and phrases. A phrase is two neighbours, or a word's negation. Reused from text to text. */
export class NgramBag {
  /** A word counts for more if it is repeated or comes early, and for less if it is negated. */
  words!: HashedFeatures;
  /** Where each word first stands among the tokens. */
  firstUses!: Int32Array;
  phrases!: HashedFeatures;
  /** Each phrase's two words, as places in `words`. */
  phraseWords!: Int32Array;
  /** Phrases from this place on are orthographic features. */
  firstOrthographic = 0;
  readonly #heap: Heap;
  readonly #kernel: WordsKernel;
  #tokens!: { keys: Int32Array; negated: Uint8Array; emphases: Float64Array };

  constructor(heap: Heap = new Heap()) {
    this.#heap = heap;
    this.#kernel = heap.kernel("words");
    this.#makeRoom(FIRST_CAPACITY);
  }

  /** Given the `text` too, its orthographic features join as phrases that have no words. */
  fill(tokens: readonly string[], text?: string, withEdges: boolean = true): void {
    const room = tokens.length + (text === undefined ? 0 : MOST_ORTHOGRAPHIC_KEYS / 2);
    if (room > this.firstUses.length) this.#makeRoom(2 * room);
    const kernel = this.#kernel;
    const { keys, negated, emphases } = this.#tokens;
    for (let at = 0; at < tokens.length; at++) keys[at] = wordKey(tokens[at]);
    markNegated(tokens, negated);
    this.words.count = kernel.fillBag(
      keys.byteOffset,
      negated.byteOffset,
      emphases.byteOffset,
      tokens.length,
      SLOTS_PER_TOKEN * room,
    );
    this.firstOrthographic = kernel.countPhrases();
    if (text !== undefined) {
      const add = (key: number, amount: number): void => kernel.addPhrase(key, 0, 0, amount);
      readMarks(text, add);
      if (withEdges) readWordEdges(text, add);
    }
    this.phrases.count = kernel.countPhrases();
  }

  #makeRoom(tokens: number): void {
    const heap = this.#heap;
    this.#tokens = {
      keys: heap.allocate(Int32Array, tokens),
      negated: heap.allocate(Uint8Array, tokens),
      emphases: heap.allocate(Float64Array, tokens),
    };
    for (let place = 0; place < tokens; place++) this.#tokens.emphases[place] = emphasisAt(place);
    this.words = allocateFeatures(heap, tokens);
    this.firstUses = heap.allocate(Int32Array, tokens);
    this.phrases = allocateFeatures(heap, 2 * tokens);
    this.phraseWords = heap.allocate(Int32Array, 4 * tokens);
    const arrays = [
      ...[this.words.keys, this.words.amounts, this.firstUses],
      ...[this.phrases.keys, this.phrases.amounts, this.phraseWords],
      heap.allocate(Int32Array, 2 * SLOTS_PER_TOKEN * tokens),
    ];
    this.#kernel.attachBag(...arrays.map(({ byteOffset }) => byteOffset));
  }
}
