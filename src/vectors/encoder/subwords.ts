/** Texts as the ids of an encoder's word pieces. */

import { Tokenizer } from "@huggingface/tokenizers";
import { InputError, messageOf } from "../../base/errors.js";
import { SpanCache } from "../../text/caches.js";

interface PreTokenizer {
  type: string;
  pretokenizers?: PreTokenizer[];
}

/** The part of a `tokenizer.json` that tells whether a word's pieces depend on its neighbours. */
export interface TokenizerDefinition {
  pre_tokenizer?: PreTokenizer | null;
}

export interface Subwords {
  /** The special ids that go before and after a text's own. */
  opening: number[];
  closing: number[];
  idsOf(text: string): number[];
}

const SPLITTING_AT_SPACES = ["BertPreTokenizer", "WhitespaceSplit"];
const WORD_CACHE_BITS = 16;

/** The library takes ten times as long over a word as a lookup does, and most words come again. */
function wordByWord(idsOf: Subwords["idsOf"]): Subwords["idsOf"] {
  const words = new SpanCache(WORD_CACHE_BITS, idsOf);
  return (text: string): number[] => {
    const ids: number[] = [];
    for (let start = 0; start < text.length; ) {
      const space = text.indexOf(" ", start);
      const end = space < 0 ? text.length : space;
      if (end > start) ids.push(...words.get(text, start, end));
      start = end + 1;
    }
    return ids;
  };
}

export function openSubwords(definition: TokenizerDefinition, settings: object, origin: string): Subwords {
  let tokenizer: Tokenizer;
  try {
    tokenizer = new Tokenizer(definition, settings);
  } catch (error) {
    throw new InputError(
      `${origin}: its tokenizer cannot be used (${messageOf(error)}). Choose another encoder.`,
    );
  }
  const idsOf = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const [bare, marked] = [idsOf("a"), tokenizer.encode("a").ids];
  const start = marked.indexOf(bare[0]);
  const firstStep = definition.pre_tokenizer?.pretokenizers?.[0] ?? definition.pre_tokenizer;
  return {
    opening: marked.slice(0, start),
    closing: marked.slice(start + bare.length),
    idsOf: SPLITTING_AT_SPACES.includes(firstStep?.type ?? "") ? wordByWord(idsOf) : idsOf,
  };
}
