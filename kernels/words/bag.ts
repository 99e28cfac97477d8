// One text's distinct words and phrases, in the arrays of src/models/linear/bag.ts.
// Stored weights depend on every detail here.

import { Run, unplaced } from "../shared/run";
import { slotOf } from "./table";

/** How much a negated word, its negation and a pair of neighbours count beside a plain word. */
const NEGATED_WORD: f64 = 0.4;
const NEGATION: f64 = 0.7;
const PAIR: f64 = 0.65;
const NEGATION_SEED: u32 = 0x2545f491;

let wordCount: i32;
let wordKeys: Run<u32> = unplaced<u32>();
let wordAmounts: Run<f64> = unplaced<f64>();
let firstUses: Run<i32> = unplaced<i32>();
let phraseCount: i32;
let phraseKeys: Run<u32> = unplaced<u32>();
let phraseAmounts: Run<f64> = unplaced<f64>();
let phraseWords: Run<i32> = unplaced<i32>();
/** A table of the text's keys so far, and after it each one's word. */
let seen: Run<u32> = unplaced<u32>();
let slots: i32;

export function attachBag(
  ownWordKeys: Run<u32>,
  ownWordAmounts: Run<f64>,
  ownFirstUses: Run<i32>,
  ownPhraseKeys: Run<u32>,
  ownPhraseAmounts: Run<f64>,
  ownPhraseWords: Run<i32>,
  scratch: Run<u32>,
): void {
  wordKeys = ownWordKeys;
  wordAmounts = ownWordAmounts;
  firstUses = ownFirstUses;
  phraseKeys = ownPhraseKeys;
  phraseAmounts = ownPhraseAmounts;
  phraseWords = ownPhraseWords;
  seen = scratch;
}

/** Two keys as one, scrambled by MurmurHash3's finaliser. */
function pairKey(first: u32, second: u32): u32 {
  let bits = first * 0x9e3779b1 + second;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return (bits ^ (bits >> 16)) | 1;
}

function addWord(key: u32, place: i32, amount: f64): i32 {
  const slot = inline.always(slotOf(seen, slots, key));
  if (seen[slot] !== 0) {
    const word = seen[slots + slot] as i32;
    wordAmounts[word] = sqrt(wordAmounts[word] * wordAmounts[word] + amount * amount);
    return word;
  }
  seen[slot] = key;
  seen[slots + slot] = wordCount;
  wordKeys[wordCount] = key;
  wordAmounts[wordCount] = amount;
  firstUses[wordCount] = place;
  return wordCount++;
}

export function addPhrase(key: u32, first: i32, second: i32, amount: f64): void {
  const slot = inline.always(slotOf(seen, slots, key));
  if (seen[slot] !== 0) return;
  seen[slot] = key;
  // Read only if some later word happens to have this very hash.
  seen[slots + slot] = first;
  phraseKeys[phraseCount] = key;
  phraseAmounts[phraseCount] = amount;
  phraseWords[2 * phraseCount] = first;
  phraseWords[2 * phraseCount + 1] = second;
  phraseCount++;
}

/** Starts a new text from its tokens, with a table of `size` slots. Returns how many distinct words it has. */
export function fillBag(keys: Run<u32>, negated: Run<u8>, emphases: Run<f64>, count: i32, size: i32): i32 {
  wordCount = 0;
  phraseCount = 0;
  slots = size;
  for (let slot = 0; slot < size; slot += 4) seen.setLanes(slot, i32x4.splat(0));
  for (let place = 0, previous = -1; place < count; place++) {
    const key = keys[place];
    const emphasis = emphases[place];
    const word = inline.always(addWord(key, place, negated[place] ? emphasis * NEGATED_WORD : emphasis));
    if (negated[place]) addPhrase(pairKey(NEGATION_SEED, key), word, word, emphasis * NEGATION);
    if (previous >= 0) addPhrase(pairKey(wordKeys[previous], key), previous, word, emphasis * PAIR);
    previous = word;
  }
  return wordCount;
}

export function countPhrases(): i32 {
  return phraseCount;
}
