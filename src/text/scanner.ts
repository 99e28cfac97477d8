import { PACKED_LETTERS, PackedCache, SpanCache } from "./caches.js";
import {
  COLON,
  codeAt,
  DIGIT,
  EMOJI,
  FULL_STOP,
  HAN,
  kindAt,
  kindOf,
  LETTER,
  MARK,
  SPACE,
  UNDERSCORE,
  widthAt,
} from "./characters.js";
import { segmentChinese } from "./chinese.js";
import { emoticonAt, endOfEmoji, foldEmoji } from "./emoji.js";
import { spell } from "./spelling.js";
import { splitTag } from "./tags.js";
import { endOfWord } from "./word-bounds.js";

/** The token for a comma, full stop, colon, dash or line break between two other tokens. */
export const CLAUSE_BREAK = ",";

const LINK =
  /(?:[hH][tT][tT][pP][sS]?:\/\/|[wW]{3}\.|[a-z\d-]{1,40}(?:\.[a-z\d-]{1,40}){0,3}\.[a-z]{2,6}\/)[!-~]*/y;
/** As on X, Mastodon and Bluesky; or as on Weibo, where a space or a colon ends it. */
const HANDLE = /(?<!\w)@(?:\w+(?:[.@-]\w+)*(?:'s\b)?|[^\s@:,，。!?]{1,20}(?=[\s:]))/y;
/** A full stop after one of these ends no clause. */
const ABBREVIATIONS: Set<string> = new Set("mr mrs ms dr st jr sr vs sen rep gov gen prof".split(" "));

const shortWords = new PackedCache(15, spell);
const otherWords = new SpanCache(13, spell);
const tags = new SpanCache(13, (tag) =>
  splitTag(tag).map((part) => ({ token: spell(part), length: part.length })),
);
const emoji = new SpanCache(12, foldEmoji);

function isRepeated(text: string, at: number): boolean {
  return codeAt(text, at + 1) === text.charCodeAt(at);
}

/** One pass of the standard tokenizer over a text whose typography has been folded. */
export class Scanner {
  readonly tokens: string[] = [];
  readonly #text: string;
  readonly #readsHandles: boolean;
  readonly #bounds: number[] | undefined;
  /** Where a clause ended. It becomes a token only if another clause follows. */
  #breakAt = -1;

  /** Each token's start and end are appended to `bounds`, if it is given. */
  constructor(text: string, readsHandles: boolean, bounds?: number[]) {
    this.#readsHandles = readsHandles;
    this.#text = text;
    this.#bounds = bounds;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      const kind = code < 0x80 ? kindOf(code) : kindAt(text, at);
      if (kind === SPACE) at++;
      else if (kind === LETTER) at = this.#plainWord(at);
      else if (kind < MARK) at = this.#word(at);
      else if (kind === HAN) at = this.#chinese(at);
      else if (kind === EMOJI) at = this.#emoji(at);
      else at = this.#punctuation(at);
    }
  }

  #push(token: string, start: number, end: number): number {
    if (this.#breakAt >= 0) {
      this.tokens.push(CLAUSE_BREAK);
      this.#bounds?.push(this.#breakAt, this.#breakAt + 1);
      this.#breakAt = -1;
    }
    this.tokens.push(token);
    this.#bounds?.push(start, end);
    return end;
  }

  /** Most of a text is a few letters and then a space, which one pass both delimits and looks up. */
  #plainWord(start: number): number {
    const text = this.#text;
    let low = 0;
    let high = 0;
    let end = start;
    let code = 0x20;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      const letter = (code | 0x20) - 0x60;
      if (letter < 1 || letter > 26) break;
      high = (high << 5) | (low >> 25);
      low = ((low & 0x1ffffff) << 5) | letter;
    }
    const isDelimited = code === 0x20 || end === text.length;
    if (end - start > PACKED_LETTERS || (!isDelimited && endOfWord(text, start, end) > end))
      return this.#word(start);
    const token = shortWords.get(low, high, end - start);
    return isDelimited ? this.#push(token, start, end) + 1 : this.#wordInContext(token, start, end);
  }

  #word(start: number): number {
    const end = endOfWord(this.#text, start, start);
    return this.#wordInContext(otherWords.get(this.#text, start, end), start, end);
  }

  /** What follows a word can make it the start of a link or an emoticon, or an abbreviation. */
  #wordInContext(token: string, start: number, end: number): number {
    const text = this.#text;
    const next = codeAt(text, end);
    if ((next === COLON || next === FULL_STOP) && kindAt(text, end + 1) !== SPACE) {
      LINK.lastIndex = start;
      if (LINK.test(text)) return LINK.lastIndex;
    }
    if (end - start <= 3 && (next === UNDERSCORE || codeAt(text, start + 1) === FULL_STOP)) {
      const emoticon = emoticonAt(text, start);
      if (emoticon) return this.#push(emoticon.token, start, emoticon.end);
    }
    if (token === "") return end;
    if (next !== FULL_STOP || codeAt(text, end + 1) === FULL_STOP) return this.#push(token, start, end);
    return this.#push(token, start, token.endsWith(".") || ABBREVIATIONS.has(token) ? end + 1 : end);
  }

  #skipHandle(at: number): number {
    HANDLE.lastIndex = at;
    return HANDLE.test(this.#text) ? HANDLE.lastIndex : at + 1;
  }

  #tagAfter(sign: number): number {
    const text = this.#text;
    let at = sign + 1;
    if (kindAt(text, sign - 1) <= MARK) return at;
    while (kindAt(text, at) < MARK) {
      let end = at;
      while (kindAt(text, end) <= MARK) end += widthAt(text, end);
      for (const { token, length } of tags.get(text, at, end)) {
        if (token !== "") this.#push(token, at, at + length);
        at += length;
      }
      if (text.startsWith("'s", at) && kindAt(text, at + 2) > MARK) return at + 2;
      while (codeAt(text, at) === UNDERSCORE) at++;
    }
    return at;
  }

  #chinese(start: number): number {
    const text = this.#text;
    if (widthAt(text, start) === 2) return this.#push(text.slice(start, start + 2), start, start + 2);
    let end = start + 1;
    for (let at = end; at < text.length && at <= end + 1; at++) {
      const code = text.charCodeAt(at);
      if (kindOf(code) === HAN) end = at + 1;
      else if (code !== 0x20) break;
    }
    let at = start;
    for (const word of segmentChinese(text, start, end)) {
      if (text.charCodeAt(at) === 0x20) at++;
      const from = at;
      for (let left = word.length; this.#bounds && left > 0; at++) if (text.charCodeAt(at) !== 0x20) left--;
      this.#push(word, from, at);
    }
    return end;
  }

  #emoji(start: number): number {
    const end = endOfEmoji(this.#text, start);
    return this.#push(emoji.get(this.#text, start, end), start, end);
  }

  #punctuation(at: number): number {
    const text = this.#text;
    const mark = text[at];
    switch (mark) {
      case "@":
        return this.#readsHandles ? this.#tagAfter(at) : this.#skipHandle(at);
      case "#":
        return this.#tagAfter(at);
      case "!":
      case "?":
      case "…":
        return this.#stop(mark, at, at + 1);
      case ".":
      case "。":
        return isRepeated(text, at) ? this.#stop("…", at, at + 2) : this.#clauseBreak(at);
      case ",":
      case "、":
      case "\n":
      case "—":
      case "–":
      case "|":
        return this.#clauseBreak(at);
      case ":":
      case ";":
        return this.#emoticon(at) ?? this.#clauseBreak(at);
      case "-":
        if (kindAt(text, at - 1) <= MARK && !isRepeated(text, at)) return at + 1;
        return this.#emoticon(at) ?? (kindAt(text, at + 1) <= MARK ? at + 1 : this.#clauseBreak(at));
      case "=":
      case "<":
      case ">":
      case "^":
      case "(":
        return this.#emoticon(at) ?? at + 1;
      default:
        return at + widthAt(text, at);
    }
  }

  #emoticon(at: number): number | undefined {
    // "2:3" is a score and "1<3" a comparison.
    if (kindAt(this.#text, at - 1) === DIGIT) return undefined;
    const emoticon = emoticonAt(this.#text, at);
    return emoticon && this.#push(emoticon.token, at, emoticon.end);
  }

  /** A mark that ends a clause with feeling. A run of it is one token. */
  #stop(token: string, start: number, from: number): number {
    let end = from;
    while (isRepeated(this.#text, end - 1)) end++;
    this.#breakAt = -1;
    return this.#push(token, start, end);
  }

  #clauseBreak(at: number): number {
    const last = this.tokens.at(-1);
    if (this.#breakAt < 0 && last !== undefined && !isPunctuation(last)) this.#breakAt = at;
    return at + 1;
  }
}

/** Whether a token is one of the four marks that the standard tokenizer keeps. Each ends a clause. */
export function isPunctuation(token: string): boolean {
  return token === CLAUSE_BREAK || token === "!" || token === "?" || token === "…";
}
