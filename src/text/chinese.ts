import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { wordList } from "./word-list.js";

/** Dearer than the rarest listed word. */
const STRAY_COST = 200;

let codes: Uint16Array | undefined;

/**
 * For each traditional character's code, its simplified form's; else 0. The file is a run of such pairs.
 * The word list restores the spellings that this gets wrong, such as 著名 and 乾隆.
 */
export function simplifiedCodes(): Uint16Array {
  if (codes) return codes;
  const pairs = readFileSync(packagePath("models", "words", "simplified.txt"), "utf8").trim();
  codes = new Uint16Array(0x10000);
  for (let at = 0; at < pairs.length; at += 2) codes[pairs.charCodeAt(at)] = pairs.charCodeAt(at + 1);
  return codes;
}

/**
 * The words of a run of Chinese characters. Spaces are ignored, so text that another tool has
 * already segmented reads the same as text that nobody has.
 */
export function segmentChinese(text: string, start: number, end: number): string[] {
  return wordList("chinese").segment(text, start, end, STRAY_COST, simplifiedCodes()).words;
}
