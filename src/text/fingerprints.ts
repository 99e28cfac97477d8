/** Hashes by which a model knows the texts that it learned from. They depend on no tokenizer. */
import { firstAtLeast } from "../compute/arrays.js";
import { hashText } from "../compute/random.js";

/** Sorted, with no repeats. */
export type Fingerprints = Uint32Array;

/** Exports differ in what follows a title. A first line with this many letters stands for its story. */
const TITLE_LETTERS = 28;
const SAMPLE_CHARACTERS = 2000;
const MOST_LETTERS = 300;
const UNSPOKEN = /[\s\p{P}]+/gu;

function lettersOf(text: string): string {
  return text.toLowerCase().replace(UNSPOKEN, "").slice(0, MOST_LETTERS);
}

export function fingerprintOf(text: string): number {
  const opening = text.trimStart().slice(0, SAMPLE_CHARACTERS);
  const title = lettersOf(opening.split("\n", 1)[0]);
  return hashText(title.length >= TITLE_LETTERS ? title : lettersOf(opening)) >>> 0;
}

export function fingerprintsOf(texts: readonly string[]): Fingerprints {
  return Uint32Array.from(texts, fingerprintOf)
    .sort()
    .filter((hash, at, sorted) => hash !== sorted[at - 1]);
}

export function includes(fingerprints: Fingerprints, hash: number): boolean {
  return fingerprints[firstAtLeast(fingerprints, hash)] === hash;
}

/** A model that learned more of a corpus than this would make validation on it look better than it is. */
const MOST_SHARED = 0.1;
const TEXTS_SAMPLED = 2000;

export function overlaps(fingerprints: Fingerprints, texts: readonly string[]): boolean {
  const stride = Math.ceil(texts.length / TEXTS_SAMPLED);
  const sample = texts.filter((_, row) => row % stride === 0);
  const shared = sample.filter((text) => includes(fingerprints, fingerprintOf(text)));
  return shared.length > MOST_SHARED * sample.length;
}
