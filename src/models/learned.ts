/** The texts that a model has learned from, by their fingerprints. */
import { fullText } from "../corpus/document.js";
import { documentAt, hasFlag, type Stories, votedStories } from "../network/stories.js";
import { type Fingerprints, fingerprintOf, fingerprintsOf, includes } from "../text/fingerprints.js";
import { textAt } from "../text/text-list.js";
import type { ModelData } from "./contract.js";

function merge(first: Fingerprints, second: Fingerprints): Fingerprints {
  const merged = new Uint32Array(first.length + second.length);
  let [left, right, length] = [0, 0, 0];
  while (left < first.length && right < second.length) {
    const least = Math.min(first[left], second[right]);
    if (first[left] === least) left++;
    if (second[right] === least) right++;
    merged[length++] = least;
  }
  const rest = left < first.length ? first.subarray(left) : second.subarray(right);
  merged.set(rest, length);
  return merged.slice(0, length + rest.length);
}

/** Undefined if there are none. */
export function unionOf(sets: readonly (Fingerprints | undefined)[]): Fingerprints | undefined {
  const present = sets.filter((set) => set !== undefined);
  return present.length > 0 ? present.reduce(merge) : undefined;
}

/** That of every text without letters, which teaches nothing. */
const BLANK = fingerprintOf("");
/** A first line that heads more different texts than this is a column's name or a notice, and no story's title. */
const MOST_TEXTS_PER_TITLE = 3;

/** On one line, a text is known by its body as well as its title. */
export function onOneLine(text: string): string {
  return text.replaceAll("\n", " ");
}

/** The fingerprints of a corpus that a model learns itself. Ask them with `isLearned`. */
export function learnedOf(texts: readonly string[]): Fingerprints {
  const titled = texts.filter((text) => text.includes("\n"));
  const hashes = Uint32Array.from(titled, fingerprintOf);
  const repeated = new Set(
    hashes.toSorted().filter((hash, at, all) => hash === all[at + MOST_TEXTS_PER_TITLE]),
  );
  const versions = new Map(Array.from(repeated, (hash) => [hash, new Set<number>()]));
  for (const [at, hash] of hashes.entries()) versions.get(hash)?.add(fingerprintOf(onOneLine(titled[at])));
  const common = new Set(
    titled.filter((_, at) => (versions.get(hashes[at])?.size ?? 0) > MOST_TEXTS_PER_TITLE),
  );
  return fingerprintsOf(
    common.size > 0 ? texts.map((text) => (common.has(text) ? onOneLine(text) : text)) : texts,
  );
}

export function isAmong(fingerprints: Fingerprints, text: string): boolean {
  const hash = fingerprintOf(text);
  return hash !== BLANK && includes(fingerprints, hash);
}

export function isLearned(learned: Fingerprints, text: string): boolean {
  return isAmong(learned, text) || (text.includes("\n") && isAmong(learned, onOneLine(text)));
}

/** Where a story's text was not kept, both its headline and its tokens stand in. */
export function learnedFrom(stories: Stories): Fingerprints {
  return learnedOf(
    votedStories(stories).flatMap((story) => [
      fullText(documentAt(stories, story)),
      ...(hasFlag(stories, story, "tokensOnly") ? [textAt(stories.headlines, story)] : []),
    ]),
  );
}

/** Undefined for a file of format 1 or 2 that stores no stories, which cannot tell. */
export function learnedBy({ learned, stories }: ModelData): Fingerprints | undefined {
  return learned ?? (stories && learnedFrom(stories));
}
