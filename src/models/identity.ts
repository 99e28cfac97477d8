/** Whether two rows with one id are one story, and what the story is once the later row has had its say. */
import { type Document, fullText } from "../corpus/document.js";
import { isStopWord } from "../text/stop-words.js";
import { documentFrequencies, indexWords, type TokenTable, textCount } from "../text/token-table.js";
import { type TokenizerName, tokenize } from "../text/tokenizer.js";

type Wording = Pick<Document, "title" | "text">;

/** An edit keeps more than this share of the shorter version's words, each weighed by its rarity. */
const LEAST_OVERLAP = 0.5;
/** Not 0, so that two texts of nothing but stop words can still be compared. */
const STOP_WORD_WEIGHT = 0.01;

function fieldsOf({ title = "", text }: Wording): string[] {
  return [title.trim(), text.trim()].filter(Boolean);
}

/** The later row's counts replace the earlier's, label by label. A row with no votes takes none away. */
function targetsAfter(earlier: Document, later: Document): Pick<Document, "votes" | "label" | "labels"> {
  const { votes, blankVotes = [], label, labels } = later;
  const given = Object.entries(votes ?? {}).filter(([name]) => !blankVotes.includes(name));
  const merged = votes && { ...votes, ...earlier.votes, ...Object.fromEntries(given) };
  if (merged ? Object.values(merged).some((count) => count > 0) : label !== undefined || labels?.length)
    return { votes: merged, label, labels };
  return { votes: earlier.votes, label: earlier.label, labels: earlier.labels };
}

export class Identity {
  readonly #tokenizer: TokenizerName;
  readonly #corpus: TokenTable;
  #rarities: { index: Map<string, number>; frequencies: Int32Array } | undefined;

  /** `corpus` says which words are common, and so knows the stop words of any language. */
  constructor(tokenizer: TokenizerName, corpus: TokenTable) {
    this.#tokenizer = tokenizer;
    this.#corpus = corpus;
  }

  wordsOf(wording: Wording): string[] {
    return tokenize(fullText(wording), this.#tokenizer);
  }

  /** A row without words says nothing against it, and neither does a new headline on the same link. */
  isSameStory(earlier: Document, later: Document): boolean {
    if (fullText(earlier) === fullText(later) || (later.link && later.link === earlier.link)) return true;
    if (later.title && later.title === earlier.title) return true;
    const { common, first, second } = this.#overlap(earlier, later);
    return first === 0 || second === 0 || common > LEAST_OVERLAP * Math.min(first, second);
  }

  /** What the later row leaves out keeps its value. */
  revise(earlier: Document, later: Document): Document {
    const { time = earlier.time, audience = earlier.audience, link = earlier.link } = later;
    const { title, text } = this.#wordingAfter(earlier, later);
    return { ...earlier, time, audience, link, title, text, ...targetsAfter(earlier, later) };
  }

  #wordingAfter(earlier: Wording, later: Wording): Wording {
    const [known, given] = [fieldsOf(earlier), fieldsOf(later)];
    if (given.join("\n") === known.join("\n") || this.wordsOf(later).length === 0) return earlier;
    if (given.length === 2 || known.length < 2) return later;
    // An export with one column of text may hold either the title or the body in it.
    const [only] = given;
    if (known.includes(only)) return earlier;
    const likeness = (text: string): number => {
      const { common, first, second } = this.#overlap({ text }, later);
      return common / (first + second);
    };
    const isTitle = later.title?.trim() || likeness(known[0]) > likeness(known[1]);
    return isTitle ? { title: only, text: earlier.text } : { title: earlier.title, text: only };
  }

  #overlap(earlier: Wording, later: Wording): { common: number; first: number; second: number } {
    const [first, second] = [earlier, later].map((wording) => new Set(this.wordsOf(wording)));
    if (first.size === 0 || second.size === 0) return { common: 0, first: first.size, second: second.size };
    const weigh = (words: Iterable<string>): number =>
      [...words].reduce((total, word) => total + this.#weightOf(word), 0);
    return {
      common: weigh([...first].filter((word) => second.has(word))),
      first: weigh(first),
      second: weigh(second),
    };
  }

  #weightOf(word: string): number {
    if (isStopWord(word)) return STOP_WORD_WEIGHT;
    const corpus = this.#corpus;
    this.#rarities ??= { index: indexWords(corpus.vocabulary), frequencies: documentFrequencies(corpus) };
    const { index, frequencies } = this.#rarities;
    return Math.log(1 + textCount(corpus) / (frequencies[index.get(word) ?? -1] ?? 1));
  }
}

/** What stands before a generated id's number, where the number alone might be one of the user's ids. */
export const GENERATED_PREFIX = "new-";

/**
 * A corpus with each story once: a later row with a story's id revises it. A generated id gives way to any other.
 * Files that each count from 1 give one id to different stories, and all of those stay. `shared` has such ids.
 */
export function mergeRepeats(
  rows: readonly Document[],
  identity: Identity,
): { documents: Document[]; shared: string[] } {
  const documents: Document[] = [];
  const latest = new Map<string, number>();
  const shared = new Set<string>();
  for (const row of rows) {
    const place = row.generatedId ? undefined : latest.get(row.id);
    if (place !== undefined && identity.isSameStory(documents[place], row)) {
      documents[place] = identity.revise(documents[place], row);
      continue;
    }
    if (place !== undefined) shared.add(row.id);
    if (!row.generatedId) latest.set(row.id, documents.length);
    documents.push(row);
  }
  let number = 0;
  for (const [place, row] of documents.entries()) {
    if (!row.generatedId) continue;
    let { id } = row;
    while (latest.has(id)) id = `${GENERATED_PREFIX}${++number}`;
    latest.set(id, place);
    if (id !== row.id) documents[place] = { ...row, id };
  }
  return { documents, shared: [...shared] };
}
