import { concatenate } from "../compute/arrays.js";

/** Many tokenized texts in flat arrays. Text `t` is `ids[starts[t]]` up to `ids[starts[t + 1]]`. */
export interface TokenTable {
  vocabulary: string[];
  ids: Int32Array;
  starts: Int32Array;
}

export function textCount(table: TokenTable): number {
  return table.starts.length - 1;
}

export function idsOf(table: TokenTable, text: number): Int32Array {
  return table.ids.subarray(table.starts[text], table.starts[text + 1]);
}

/** A text's words, or whatever else stands in the vocabulary's place. */
export function tokensOf<Word>(
  { vocabulary, ids, starts }: Omit<TokenTable, "vocabulary"> & { vocabulary: readonly Word[] },
  text: number,
): Word[] {
  const tokens: Word[] = [];
  for (let at = starts[text]; at < starts[text + 1]; at++) tokens.push(vocabulary[ids[at]]);
  return tokens;
}

export function indexWords(words: readonly string[]): Map<string, number> {
  const index = new Map<string, number>();
  for (let id = 0; id < words.length; id++) index.set(words[id], id);
  return index;
}

/** Where those of `wanted` that are in `list` stand. It costs one pass, and no index of the list. */
export function placesAmong(list: readonly string[], wanted: readonly string[]): Map<string, number> {
  const isWanted = new Set(wanted);
  const places = new Map<string, number>();
  for (let place = 0; place < list.length; place++)
    if (isWanted.has(list[place])) places.set(list[place], place);
  return places;
}

/** In how many texts each word of the vocabulary occurs. */
export function documentFrequencies({ vocabulary, ids, starts }: TokenTable): Int32Array {
  const frequencies = new Int32Array(vocabulary.length);
  const lastSeenIn = new Int32Array(vocabulary.length).fill(-1);
  for (let text = 0; text + 1 < starts.length; text++) {
    for (let at = starts[text]; at < starts[text + 1]; at++) {
      if (lastSeenIn[ids[at]] !== text) frequencies[ids[at]]++;
      lastSeenIn[ids[at]] = text;
    }
  }
  return frequencies;
}

/** Collects texts into a table. Words are numbered in order of first use. */
export class TokenTableBuilder {
  readonly #vocabulary: string[] = [];
  readonly #index = new Map<string, number>();
  readonly #starts: number[] = [0];
  #ids = new Int32Array(1024);
  #length = 0;

  add(tokens: readonly string[]): this {
    this.#reserve(tokens.length);
    for (const token of tokens) this.#ids[this.#length++] = this.#idOf(token);
    this.#starts.push(this.#length);
    return this;
  }

  /** Copies the given texts of another table, or all of them. */
  addFrom(table: TokenTable, texts?: ArrayLike<number>): this {
    const renumbered = new Int32Array(table.vocabulary.length).fill(-1);
    const count = texts?.length ?? textCount(table);
    for (let position = 0; position < count; position++) {
      const text = texts ? texts[position] : position;
      this.#reserve(table.starts[text + 1] - table.starts[text]);
      for (let at = table.starts[text]; at < table.starts[text + 1]; at++) {
        const id = table.ids[at];
        if (renumbered[id] < 0) renumbered[id] = this.#idOf(table.vocabulary[id]);
        this.#ids[this.#length++] = renumbered[id];
      }
      this.#starts.push(this.#length);
    }
    return this;
  }

  build(): TokenTable {
    return {
      vocabulary: this.#vocabulary,
      ids: this.#ids.slice(0, this.#length),
      starts: Int32Array.from(this.#starts),
    };
  }

  #idOf(word: string): number {
    let id = this.#index.get(word);
    if (id === undefined) {
      id = this.#vocabulary.push(word) - 1;
      this.#index.set(word, id);
    }
    return id;
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#ids.length) return;
    const larger = new Int32Array(2 * (this.#length + count));
    larger.set(this.#ids);
    this.#ids = larger;
  }
}

/** `first` and then `second`, at the cost of a copy of `first`, whose words keep their numbers. */
export function appendTexts(first: TokenTable, second: TokenTable): TokenTable {
  const vocabulary = first.vocabulary.slice();
  const known = placesAmong(vocabulary, second.vocabulary);
  const renumbered = second.vocabulary.map((word) => known.get(word) ?? vocabulary.push(word) - 1);
  const ids = second.ids.map((id) => renumbered[id]);
  const starts = second.starts.subarray(1).map((start) => start + first.ids.length);
  return {
    vocabulary,
    ids: concatenate(Int32Array, first.ids, ids),
    starts: concatenate(Int32Array, first.starts, starts),
  };
}
