/** What a character is to the tokenizer. The kinds up to `MARK` can be part of a word. */
export const LETTER = 1;
export const DIGIT = 2;
/** A letter or digit outside ASCII, other than a Chinese character. */
export const FOREIGN = 3;
export const MARK = 4;
export const HAN = 5;
export const EMOJI = 6;
export const SPACE = 7;
const OTHER = 8;

/** Character codes. */
export const APOSTROPHE = 0x27;
export const COMMA = 0x2c;
export const FULL_STOP = 0x2e;
export const COLON = 0x3a;
export const UNDERSCORE = 0x5f;

/** Filled on demand: compiling Unicode's classes is a cost that plain English never needs to pay. */
const kinds: Uint8Array = new Uint8Array(0x20000)
  .fill(OTHER, 0, 0x80)
  .fill(DIGIT, 0x30, 0x3a)
  .fill(LETTER, 0x41, 0x5b)
  .fill(LETTER, 0x61, 0x7b)
  .fill(SPACE, 0x20, 0x21)
  .fill(OTHER, 0x2010, 0x2028)
  .fill(OTHER, 0x20e3, 0x20e4)
  .fill(HAN, 0x4e00, 0xa000)
  .fill(OTHER, 0xfe00, 0xfe10);

function classify(character: string): number {
  // Unicode counts these as pictographs, but nobody types them as emoji.
  if (/[©®™]/.test(character)) return OTHER;
  if (/[\p{Extended_Pictographic}\p{Regional_Indicator}]/u.test(character)) return EMOJI;
  if (/\p{Script=Han}/u.test(character)) return HAN;
  if (/[\p{L}\p{Nd}]/u.test(character)) return FOREIGN;
  return /\p{M}/u.test(character) ? MARK : OTHER;
}

export function kindOf(codePoint: number): number {
  if (codePoint >= kinds.length) return codePoint < 0x40000 ? HAN : OTHER;
  kinds[codePoint] ||= classify(String.fromCodePoint(codePoint));
  return kinds[codePoint];
}

/** The kind of the character that starts at `at`. Outside the text there is only space. */
export function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return SPACE;
  const code = text.charCodeAt(at);
  return code < 0x80 ? kinds[code] : kindOf(text.codePointAt(at) as number);
}

/** The UTF-16 unit at `at`, or 0 past the end. Reading there would make the compiler start again. */
export function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

/** How many UTF-16 units the character that starts at `at` takes. */
export function widthAt(text: string, at: number): number {
  return (text.codePointAt(at) as number) > 0xffff ? 2 : 1;
}
