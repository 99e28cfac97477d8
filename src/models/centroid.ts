/** The third paper's emotion classifier: a post's emoji vote first, and the nearest centroid of words otherwise. */

import { InputError } from "../base/errors.js";
import { argmax, range, softmax, toShares } from "../compute/arrays.js";
import { cosine } from "../metrics/divergence.js";
import { isEmoji } from "../text/emoji.js";
import { countEmojiByEmotion } from "../text/emoji-emotions.js";
import { isStopWord } from "../text/stop-words.js";
import { idsOf, indexWords } from "../text/token-table.js";
import { tokenize } from "../text/tokenizer.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { knownIds } from "./content-words.js";
import type { FitContext, Fitted, Method, ModelData, Passage, Predictor, Score } from "./contract.js";
import { maskList } from "./masking.js";
import { trueLabels } from "./targets.js";
import type { TrainingSet } from "./training-set.js";

interface Settings {
  words: number;
  lexiconWords: number;
}

interface State {
  /** For each label, the words whose mean is its centroid. */
  words: string[][];
}

/** Turns cosines, which differ little, into shares that show a preference. */
const TEMPERATURE = 0.1;

function carriesMeaning(token: string): boolean {
  return !isStopWord(token) && !isEmoji(token);
}

/** How often each word occurs in the posts of each label. */
function countByLabel(data: TrainingSet): Int32Array[] {
  const counts = data.labels.map(() => new Int32Array(data.tokens.vocabulary.length));
  for (let row = 0; row < data.documents.length; row++) {
    for (const label of trueLabels(data, row)) for (const id of idsOf(data.tokens, row)) counts[label][id]++;
  }
  return counts;
}

function commonest(ids: number[], counts: Int32Array, most: number): number[] {
  return ids
    .filter((id) => counts[id] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most);
}

async function fit(data: TrainingSet, context: FitContext<Settings>): Promise<Fitted<Settings, State>> {
  const { settings, lexicon, reporter } = context;
  const { vocabulary, ids } = data.tokens;
  const vectors = await context.vectors();
  const hasVector = new Set(vectors.words);
  const usable = range(vocabulary.length).filter(
    (id) => hasVector.has(vocabulary[id]) && carriesMeaning(vocabulary[id]),
  );
  if (usable.length === 0) {
    throw new InputError("No word of the rows has a vector. Give --vectors in the rows' language.");
  }
  const overall = new Int32Array(vocabulary.length);
  for (const id of ids) overall[id]++;

  const unlisted = data.labels.filter((label) => lexicon && !lexicon.has(label.toLowerCase()));
  if (lexicon && unlisted.length > 0) {
    reporter.warn(
      `The lexicon has no words for ${unlisted.join(", ")}. Its emotions are ${[...lexicon.keys()].join(", ")}.`,
    );
  }
  const words = countByLabel(data).map((counts, label) => {
    const entries = lexicon?.get(data.labels[label].toLowerCase()) ?? [];
    const listed = new Set(entries.map((entry) => tokenize(entry, data.tokenizer).join(" ")));
    const chosen = new Set([
      ...commonest(usable, counts, settings.words),
      ...commonest(
        usable.filter((id) => listed.has(vocabulary[id])),
        overall,
        settings.lexiconWords,
      ),
    ]);
    return Array.from(chosen, (id) => vocabulary[id]);
  });
  return { state: { words }, vectors };
}

/** The sum points the same way as the mean, and a cosine sees nothing else. */
function sumOf({ dimensions, values }: WordVectors, ids: readonly number[]): Float64Array {
  const total = new Float64Array(dimensions);
  for (const id of ids) {
    for (let axis = 0; axis < dimensions; axis++) total[axis] += values[id * dimensions + axis];
  }
  return total;
}

/** The emoji's shares, if one emotion leads. Only labels that are named after Ekman's emotions get votes. */
function emojiVote(tokens: readonly string[], emotions: readonly string[]): Score | undefined {
  const counts = countEmojiByEmotion(tokens);
  const votes = emotions.map((emotion) => counts.get(emotion) ?? 0);
  const leader = argmax(votes);
  return votes.lastIndexOf(votes[leader]) === leader
    ? { shares: toShares(votes), labels: [leader] }
    : undefined;
}

function open({ info, state, ...model }: ModelData<Settings, State>): Predictor {
  const vectors = model.vectors as WordVectors;
  const index = indexWords(vectors.words);
  const emotions = info.labels.map((label) => label.toLowerCase());
  const centroids = state.words.map((words) => words.length > 0 && sumOf(vectors, knownIds(index, words)));

  const scoreOne = ({ text, tokens }: Passage): Score | null => {
    const vote = emojiVote(info.tokenizer === "standard" ? tokens : tokenize(text, "standard"), emotions);
    if (vote) return vote;
    const ids = knownIds(index, tokens.filter(carriesMeaning));
    if (ids.length === 0) return null;
    const post = sumOf(vectors, ids);
    const scores = centroids.map((centre) =>
      centre ? cosine(post, centre) / TEMPERATURE : Number.NEGATIVE_INFINITY,
    );
    return { shares: softmax(scores) };
  };
  return { score: (passages: Passage[]) => passages.map(scoreOne) };
}

export const centroid: Method<Settings, State> = {
  summary: "a vote of the post's emoji, or else the nearest mean vector of each label's commonest words",
  usesVectors: true,
  forPosts: true,
  settings: {
    words: { kind: "integer", min: 1, max: 100_000, default: 100, about: "frequent words in each centroid" },
    lexiconWords: {
      kind: "integer",
      min: 0,
      max: 100_000,
      default: 20,
      about: "words of --lexicon added to each",
    },
  },
  fit,
  open,
  maskWords: ({ words }: State) => ({ words: words.map((list) => maskList(list).words) }),
};
