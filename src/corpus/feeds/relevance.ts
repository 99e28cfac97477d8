/** Tells a story from the page that a site shows in its place: a consent form, a paywall, its front page. */
import { fullText } from "../document.js";
import type { Article } from "./article.js";
import type { Page } from "./page.js";

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]{2}|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]{4,}/gu;
/** Words are compared by their first letters, so that "floods" finds "flooded". */
const STEM_LENGTH = 5;
/** Fewer words than this can all be missing from a story by chance. */
const ENOUGH_WORDS = 5;
/** A story may tell of cookies too, but no notice runs as long as this. */
const LONGEST_NOTICE = 6000;
const NOTICE_WORDS =
  /cookie|consent|privacy|personal data|partners|accept|subscri|sign in|log in|javascript|browser|captcha|datenschutz|einwillig|zustimm|akzeptier|abonn|confidentialit|privacidad|acept|suscri|隐私|同意|登录|订阅|验证/giu;

function stemsOf(text: string): string[] {
  return [
    ...new Set(
      text
        .toLowerCase()
        .match(WORD)
        ?.map((word) => word.slice(0, STEM_LENGTH)),
    ),
  ];
}

function shareFound(stems: string[], text: string): number {
  const lower = text.toLowerCase();
  return stems.filter((stem) => lower.includes(stem)).length / Math.max(1, stems.length);
}

/** `isShared` says that another story's link gave the same text, and `isMoved` that this one was redirected. */
export function isOtherPage(
  entry: Article,
  page: Page,
  { isShared = false, isMoved = false }: { isShared?: boolean; isMoved?: boolean },
): boolean {
  const stems = stemsOf(fullText(entry));
  if (shareFound(stems, page.text) >= 0.5) return false;
  const noticeWords = new Set(page.text.toLowerCase().match(NOTICE_WORDS));
  const isNotice = noticeWords.size >= 3 && page.text.length <= LONGEST_NOTICE;
  const isUnrelated = stems.length >= ENOUGH_WORDS && shareFound(stems, fullText(page)) < 0.2;
  return isNotice || isUnrelated || (isShared && (isMoved || stems.length >= ENOUGH_WORDS));
}
