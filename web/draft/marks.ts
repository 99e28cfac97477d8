/** Finds a forecast's telling words in the text that they came from. */
import type { Forecast } from "../../src/server/schemas/results.js";

export interface Piece {
  text: string;
  /** The label that the word raises most. */
  raises?: string;
  /** Whether it lowers the leading label. */
  isAgainst?: boolean;
}

/** A smaller effect would be shown as no points at all. */
export const SMALLEST_EFFECT = 0.005;
/** A word is marked if it moves a share by this much, and by this part of what the strongest does. Else nearly all would be. */
const [MARKED_EFFECT, MARKED_PART] = [0.02, 0.4];
/** A letter or digit of a script that puts spaces between its words. */
const SPACED = "[[\\p{L}\\p{N}\\p{M}]--[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}]]";
const IS_SPACED = new RegExp(`^${SPACED}$`, "v");

/** Matches the word, but not as a part of a longer one. */
function patternOf(word: string): string {
  const letters = [...word];
  const before = IS_SPACED.test(letters[0]) ? `(?<!${SPACED})` : "";
  const after = IS_SPACED.test(letters[letters.length - 1]) ? `(?!${SPACED})` : "";
  return `${before}(${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})${after}`;
}

/** The longest first, so that one is not hidden by a word that it starts with. */
function tellingWords({ evidence }: Forecast): Piece[] {
  const pieces = new Map<string, Piece>();
  const raising = Object.entries(evidence?.words ?? {})
    .flatMap(([label, words]) => words.map((word) => ({ label, ...word })))
    .sort((a, b) => a.effect - b.effect);
  const least = Math.max(MARKED_EFFECT, MARKED_PART * (raising.at(-1)?.effect ?? 0));
  for (const { word, label, effect } of raising) {
    if (effect >= least) pieces.set(word, { text: word, raises: label });
  }
  for (const { word, effect } of evidence?.against ?? []) {
    if (-effect >= least) pieces.set(word, { ...pieces.get(word), text: word, isAgainst: true });
  }
  return [...pieces.values()].filter(({ text }) => text).sort((a, b) => b.text.length - a.text.length);
}

/** The whole text, cut at the edges of its telling words. */
export function piecesOf(text: string, forecast?: Forecast): Piece[] {
  const words = forecast?.top ? tellingWords(forecast) : [];
  if (words.length === 0) return [{ text }];
  const pieces: Piece[] = [];
  let from = 0;
  for (const match of text.matchAll(new RegExp(words.map((word) => patternOf(word.text)).join("|"), "giv"))) {
    const word = words[match.slice(1).findIndex(Boolean)];
    pieces.push({ text: text.slice(from, match.index) }, { ...word, text: match[0] });
    from = match.index + match[0].length;
  }
  return [...pieces, { text: text.slice(from) }];
}
