/** How English a text's words are, by a table of word frequencies. It takes a hundredth of a detector's time. */
import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { codeAt } from "./characters.js";

/** Log odds past which the rest of a text is not read. An English title alone seldom reaches them. */
export const CERTAINLY_ENGLISH = 14;
const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const ACCENTED_WORD = -2;
const UNLISTED_WORD = -1;
/** Names cross languages, so a capitalised word tells less. */
const CAPITALISED_SHARE = 0.5;

/** Open addressing. A slot has the top 12 bits of a word's hash, then the word's log odds plus 8. */
let table: Uint16Array | undefined;

function oddsOfWord(hash: number): number {
  table ??= new Uint16Array(readFileSync(packagePath("models", "words", "english-odds.bin")).buffer);
  const mask = table.length - 1;
  for (let slot = hash & mask; table[slot] !== 0; slot = (slot + 1) & mask)
    if (table[slot] >> 4 === hash >>> 20) return (table[slot] & 15) - 8;
  return UNLISTED_WORD;
}

/** The log odds that the text's Latin words are English rather than another language in that alphabet. */
export function englishOdds(text: string): number {
  let odds = 0;
  let hash = FNV_START;
  let isAccented = false;
  for (let start = 0, at = 0; at <= text.length && odds < CERTAINLY_ENGLISH; at++) {
    const code = codeAt(text, at);
    const lower = code | 0x20;
    if (lower >= 0x61 && lower <= 0x7a) hash = Math.imul(hash ^ lower, FNV_PRIME);
    else if ((code >= 0xc0 && code < 0x250) || code >> 8 === 0x1e) isAccented = true;
    else {
      if (at - start > 1) {
        const ofWord = isAccented ? ACCENTED_WORD : oddsOfWord(hash);
        odds += ofWord < 0 && text.charCodeAt(start) < 0x61 ? ofWord * CAPITALISED_SHARE : ofWord;
      }
      hash = FNV_START;
      isAccented = false;
      start = at + 1;
    }
  }
  return odds;
}
