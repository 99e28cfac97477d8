import { APOSTROPHE } from "./characters.js";
import { isEmoji } from "./emoji.js";
import { isPunctuation } from "./scanner.js";

const NEGATORS: Set<string> = new Set(
  `not no never none nobody nothing nowhere neither nor without hardly barely scarcely cannot
  aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt shouldnt wasnt werent wont wouldnt
  不 没 没有 未 无 别 勿 不是 不会 不能 不要 不用 不再 不太 不够 不曾 不必 不想 不敢 不算 不怎么 不大 不可
  并不 并非 并未 并无 毫不 毫无 绝不 决不 绝非 从不 从未 从没 从来不 永不 未曾 未能 尚未 无法 无需 没什么`.split(
    /\s+/,
  ),
);
const CONTRASTS: Set<string> = new Set(
  "but however although though except because 但 但是 可是 不过 然而 却 而是 只是 反而 因为".split(" "),
);
/** "Not only" and "can't wait" deny nothing that follows them. */
const IDIOM_ENDINGS: Set<string> = new Set("only just wait doubt wonder 只 仅 止".split(" "));
/** Enough for "not really all that happy". Further on, a word is seldom the one denied. */
const SCOPE_TOKENS = 4;

/** A rough hash. Every token of every text is tested, and this rules out nearly all for less than a set's lookup. */
function outlineOf(token: string): number {
  return (token.charCodeAt(0) * 263 + token.charCodeAt(token.length - 1) * 11 + token.length) & 4095;
}

const NEGATOR_OUTLINES = new Uint8Array(4096);
for (const negator of NEGATORS) NEGATOR_OUTLINES[outlineOf(negator)] = 1;

export function isNegator(token: string): boolean {
  if (token.length > 2 && token.charCodeAt(token.length - 2) === APOSTROPHE) return token.endsWith("n't");
  return NEGATOR_OUTLINES[outlineOf(token)] === 1 && NEGATORS.has(token);
}

/** Writes 1 for each token that a negator denies, the next few up to the end of the clause, and 0 for the rest. */
export function markNegated(tokens: readonly string[], negated: Uint8Array): Uint8Array {
  let left = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    negated[at] = 0;
    if (isNegator(token))
      left = at + 1 < tokens.length && IDIOM_ENDINGS.has(tokens[at + 1]) ? 0 : SCOPE_TOKENS;
    else if (left === 0) continue;
    else if (isPunctuation(token) || CONTRASTS.has(token) || isEmoji(token)) left = 0;
    else {
      negated[at] = 1;
      left--;
    }
  }
  return negated;
}
