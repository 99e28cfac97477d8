/** The words that say what a story is about, with English endings taken off so that "floods" meets "flooded". */
import { isEmoji } from "../text/emoji.js";
import { isStopWord } from "../text/stop-words.js";
import type { TokenTable } from "../text/token-table.js";

/** Any story's post may have these, whatever happened. */
const FILLER: Set<string> = new Set(
  `breaking watch live video videos photo photos read via update updates updated exclusive icymi developing latest
  click link subscribe follow details full story news report reports reported says said say saying told according
  monday tuesday wednesday thursday friday saturday sunday today tonight yesterday morning now new
  no not nor never don't doesn't didn't isn't aren't wasn't won't can't more most least all one two why get gets got like
  记者 报道 消息 编辑 来源 昨日 昨天 今天 日前 近日 表示 称 说 不 没 没有 后 时 月 日 年`.split(/\s+/),
);

/** Undefined for a token that says nothing of a story's subject. */
export function termOf(token: string): string | undefined {
  if (isStopWord(token) || FILLER.has(token) || isEmoji(token)) return undefined;
  if (token.length < 4) return token;
  const singular = token.length < 5 ? token : token.replace(/ies$/, "y").replace(/(?<![su])s$/, "");
  return singular.replace(/(?<=...)(ing|ed|e)$/, "");
}

export interface TermIndex {
  /** Each term's number. */
  numbers: Map<string, number>;
  /** The term of each word of the vocabulary, or −1. */
  termOfWord: Int32Array;
}

export function indexTerms({ vocabulary }: TokenTable): TermIndex {
  const numbers = new Map<string, number>();
  const termOfWord = Int32Array.from(vocabulary, (word) => {
    const term = termOf(word);
    if (term === undefined) return -1;
    if (!numbers.has(term)) numbers.set(term, numbers.size);
    return numbers.get(term) as number;
  });
  return { numbers, termOfWord };
}

/** In how many texts each term occurs. `terms` has the term of each of the table's tokens, or −1. */
export function termFrequencies({ starts }: TokenTable, terms: Int32Array, termCount: number): Int32Array {
  const frequencies = new Int32Array(termCount);
  const lastSeenIn = new Int32Array(termCount).fill(-1);
  for (let text = 0; text + 1 < starts.length; text++) {
    for (let at = starts[text]; at < starts[text + 1]; at++) {
      const term = terms[at];
      if (term < 0 || lastSeenIn[term] === text) continue;
      lastSeenIn[term] = text;
      frequencies[term]++;
    }
  }
  return frequencies;
}

/** Among a handful of stories, three that share a name do not make it a common word. */
const UNSEEN_STORIES = 20;

export function inverseFrequency(frequency: number, storyCount: number): number {
  return Math.log((storyCount + UNSEEN_STORIES) / Math.max(1, frequency));
}
