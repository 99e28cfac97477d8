import { Scanner } from "./scanner.js";
import { foldTypography, originsOf } from "./typography.js";

/** `handles` is the standard one, but reads the words in a handle as it does those in a hashtag. */
export const TOKENIZER_NAMES = ["standard", "handles", "whitespace"] as const;
export type TokenizerName = (typeof TOKENIZER_NAMES)[number];

export interface LocatedToken {
  token: string;
  /** `text.slice(start, end)` is the token as it was typed. */
  start: number;
  end: number;
}

const UNSPACED = /\S+/g;

/** Stored models depend on this output: a change to it needs a new tokenizer name. */
export function tokenize(text: string, name: TokenizerName): string[] {
  return name === "whitespace"
    ? (text.match(UNSPACED) ?? [])
    : new Scanner(foldTypography(text), name === "handles").tokens;
}

/** The same tokens as `tokenize`, each with its place in the text. */
export function locateTokens(text: string, name: TokenizerName): LocatedToken[] {
  if (name === "whitespace") {
    return Array.from(text.matchAll(UNSPACED), ({ 0: token, index }) => ({
      token,
      start: index,
      end: index + token.length,
    }));
  }
  const bounds: number[] = [];
  const origins = originsOf(text);
  return new Scanner(foldTypography(text), name === "handles", bounds).tokens.map((token, at) => ({
    token,
    start: origins[bounds[2 * at]],
    end: origins[bounds[2 * at + 1]],
  }));
}
