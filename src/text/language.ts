/** Which language a text is in. The detector is large and slow, so plain English and Chinese go round it. */

import type { eld } from "eld";
import { requireEntry } from "../base/package.js";
import { FOREIGN, HAN, kindOf, LETTER } from "./characters.js";
import { CERTAINLY_ENGLISH, englishOdds } from "./english-odds.js";
import { wordList } from "./word-list.js";

/** An ISO 639-1 code, or "other" for a language that the detector does not know. */
export type Language = string;

/** A text's opening is enough to tell, and a shorter one where each character is nearly a word. */
const [SAMPLE_CHARACTERS, HAN_SAMPLE_CHARACTERS] = [1000, 120];
const OPENS_IN_HAN = /^(?:[^\u4e00-\u9fff]{0,12}[\u4e00-\u9fff]){30}/;
/** Every range of letters that is not ordinary Latin, the mathematical and full-width forms included. */
const OTHER_SCRIPT =
  /[\u0370-\u1dff\u1f00-\u1fff\u2c00-\u2dff\u3040-\ud83b\ud840-\ud8bf\uf900-\ufdff\uff21-\uffdc]/;
const LINKS = /(?:https?:\/\/|www\.)[!-~]*|\b[a-z\d.-]{1,60}\.(?:com|org|net)\b[!-~]*/g;
const TAGS_AND_ENTITIES = /(?:^|(?<=\s))[#@][^\s#,.:!?，。：]{1,40}(?=\s|$)|[#@]\w+|&\w+;/g;
/** As in Oscar de la Renta or Vincent van Gogh, with the surname. */
const NAME_PARTICLES = /(?<=\b[A-Z][a-z]+) (?:de la|van de[nr]?|van|von|bin) [A-Z][a-z]+/g;
/** Kana make a text Japanese once there is one for this many Chinese characters. */
const HAN_PER_KANA = 5;
const KANA = /[\u3041-\u30fa]/;
const HANGUL = /[\u1100-\u11ff\uac00-\ud7a3]/;
/** Two kana, or a common character that only Japanese writes so. */
const JAPANESE_AMONG_HAN =
  /[\u3041-\u30fa]{2}|[駅県円発関戦売読図広実気楽対検験経済総続転働拡労変沢歳薬観険鉄価処収営団圧壊庁悪挙権]/;
/** With log odds above the first a text is English, and below the second it is not. Between, the detector says. */
const [ENGLISH_ABOVE, FOREIGN_BELOW] = [2, -2.5];
/** What is added to the detector's score of 0 to 1, on a text of one word, for English and for an expected language. */
const [ENGLISH_BONUS, EXPECTED_BONUS] = [0.11, 0.06];
const SCORE_PER_LOG_ODDS = 0.05;
/** Below this score, the detector's best guess is a language that merely shares some letters. */
const LEAST_SCORE = 0.55;

let detector: typeof eld | undefined;

function isLatin(codePoint: number): boolean {
  return codePoint < 0x250 || codePoint >> 8 === 0x1e;
}

function scriptOf(text: string): "latin" | "han" | "other" | null {
  let latinWords = 0;
  let han = 0;
  let otherLetters = 0;
  let previous = 0;
  for (let at = 0; at < text.length; at++) {
    const codePoint = text.codePointAt(at) as number;
    let kind = kindOf(codePoint);
    if (kind === FOREIGN && isLatin(codePoint)) kind = LETTER;
    if (kind === HAN) han++;
    else if (kind === LETTER && previous !== LETTER) latinWords++;
    // A letter on its own is a symbol or part of a face, as in (ツ).
    else if (kind === FOREIGN && previous >= FOREIGN && previous <= HAN) otherLetters++;
    previous = kind;
  }
  if (otherLetters > 0 && HAN_PER_KANA * otherLetters >= han && otherLetters + han > 2 * latinWords)
    return "other";
  if (han > 0 && han >= latinWords) return "han";
  return latinWords > 0 ? "latin" : null;
}

function openDetector(): typeof eld {
  detector ??= requireEntry("detector").eld as typeof eld;
  return detector;
}

export function detectableLanguages(): Language[] {
  return Object.values(openDetector().info().Languages);
}

function detect(prose: string, odds: number, expected: readonly Language[]): Language {
  const scores = openDetector().detect(prose).getScores();
  const doubt = 1 / Math.sqrt(prose.trim().split(/\s+/).length);
  let best = { language: "other", score: LEAST_SCORE };
  for (const [language, own] of Object.entries(scores)) {
    const score = own + (expected.includes(language) ? EXPECTED_BONUS * doubt : 0);
    if (language !== "en" && score > best.score) best = { language, score };
  }
  const english = Math.max(scores.en ?? 0, LEAST_SCORE) + ENGLISH_BONUS * doubt + SCORE_PER_LOG_ODDS * odds;
  return odds >= FOREIGN_BELOW && (best.language === "other" || english > best.score) ? "en" : best.language;
}

/** As in "Muhammad Ali dies", where a name is all that looks foreign. */
function isEnglishButForNames(prose: string): boolean {
  const words = prose.match(/(?<!\p{L})\p{Ll}{3,}/gu) ?? [];
  return words.length > 0 && words.every((word) => Number.isFinite(wordList("english").costOf(word)));
}

function sampleOf(text: string): string {
  if (text.length <= HAN_SAMPLE_CHARACTERS) return text;
  return text.trimStart().slice(0, OPENS_IN_HAN.test(text) ? HAN_SAMPLE_CHARACTERS : SAMPLE_CHARACTERS);
}

/**
 * The language of a text, or null if it has no letters. Links, hashtags and handles do not count against the
 * prose. A few words may fit several languages, and then the `expected` ones are preferred.
 */
export function languageOf(whole: string, expected: readonly Language[] = []): Language | null {
  const text = sampleOf(whole);
  const isAllLatin = !OTHER_SCRIPT.test(text);
  if (isAllLatin && englishOdds(text) >= CERTAINLY_ENGLISH) return "en";
  const linkless = (isAllLatin ? text : text.normalize("NFKC")).replace(LINKS, " ");
  const prose = linkless.replace(TAGS_AND_ENTITIES, " ");
  const script = scriptOf(prose) ?? scriptOf(linkless) ?? scriptOf(text);
  if (script === null) return null;
  if (script === "han") return JAPANESE_AMONG_HAN.test(prose) ? "ja" : "zh";
  if (script === "other") {
    if (HANGUL.test(prose)) return "ko";
    if (KANA.test(prose)) return "ja";
    return detect(linkless.replace(/[a-z]+/gi, " "), Number.NEGATIVE_INFINITY, expected);
  }
  const plain = prose.replace(NAME_PARTICLES, " ");
  const odds = englishOdds(plain);
  // A word or two that English shares with others tell the detector nothing.
  const isBrief = odds >= 0 && plain.split(/\s+/).filter((word) => /[a-z]/i.test(word)).length <= 2;
  if (odds >= ENGLISH_ABOVE || isBrief) return "en";
  const detected = detect(plain, odds, expected);
  const isDoubtful = detected !== "en" && odds >= FOREIGN_BELOW && !expected.includes(detected);
  return isDoubtful && isEnglishButForNames(plain) ? "en" : detected;
}

export function nameOfLanguage(language: Language): string {
  if (language === "other") return "another language";
  return new Intl.DisplayNames("en", { type: "language" }).of(language) as string;
}
