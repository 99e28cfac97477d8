/** Turns a solution into rows of scores, one a feature, and those into the stored table. */
import { range, rowOf } from "../../../compute/arrays.js";
import type { Solution } from "../regression/solver.js";
import type { DesignMatrix } from "./design-matrix.js";
import { gramAmount, gramKeys, wordKey } from "./features.js";
import { KeyTable } from "./key-table.js";
import { IDF_UNIT, type NgramWeights } from "./scorer.js";

/** The design's features, then any words that the training rows lack. */
export interface FeatureRows {
  labels: number;
  keys: number[];
  idfs: number[];
  /** In about how many texts of a corpus of this size each row would be read. */
  uses: number[];
  /** The spelling of those features that are words. */
  words: Map<number, string>;
  scores: Float32Array;
}

type Table = Pick<NgramWeights, "keys" | "rows" | "step">;

/** How full a new table is, and how full `update` lets one get. */
const [ROOMY, CROWDED] = [0.6, 0.8];
/** A typical score is this many steps: fine enough to change no forecast, coarse enough to compress. */
const TYPICAL_STEPS = 12;
/** From this place in a list by frequency, words count as rare. */
const RARE_RANK = 10_000;
const LARGEST_SCORE = 32_767;

/** `unseenWords` are words that the rows may lack, commonest first. They get the scores of their n-grams. */
export function featureRows(
  design: DesignMatrix,
  { sparse, lanes }: Solution,
  labels: number,
  unseenWords: readonly string[] = [],
): FeatureRows {
  const firstGram = design.words.length + design.phraseCount;
  const known = new Set(design.words);
  const rows: FeatureRows = {
    labels,
    keys: [...design.keys],
    idfs: [...design.idfs],
    uses: design.counts.map((count, feature) => (feature < firstGram ? count - 0.7 : 0.02)),
    words: new Map(design.words.entries()),
    scores: new Float32Array((design.keys.length + unseenWords.length) * labels),
  };
  const { scores, uses } = rows;
  design.idfs.forEach((idf, feature) => {
    for (let label = 0; label < labels; label++)
      scores[feature * labels + label] = idf * sparse[feature * lanes + label];
  });
  unseenWords.forEach((word, rank) => {
    if (known.has(word)) return;
    rows.words.set(rows.keys.push(wordKey(word)) - 1, word);
    // A small corpus lacks even common words, and some corpora have had their stop words removed.
    rows.idfs.push(Math.min(1, Math.log(rank + 2) / Math.log(RARE_RANK)) ** 1.5);
    uses.push(0.3 - (0.2 * rank) / unseenWords.length);
  });
  for (const [feature, word] of rows.words) {
    const keys = gramKeys(word);
    const amount = gramAmount(keys.length);
    for (const key of keys) {
      const gram = firstGram + design.gramCounter.find(key);
      if (gram < firstGram) continue;
      for (let label = 0; label < labels; label++)
        scores[feature * labels + label] += amount * scores[gram * labels + label];
      // N-grams are read only for unknown words, which resemble those seen once.
      if (design.counts[feature] === 1) uses[gram] += amount * amount;
    }
  }
  return rows;
}

/** A table that is being written. */
interface Draft {
  table: KeyTable;
  rows: Int16Array;
  step: number;
}

function emptyDraft(features: number, labels: number, step: number): Draft {
  const size = Math.ceil(features / ROOMY) + 1;
  return { table: new KeyTable(size), rows: new Int16Array(size * (labels + 1)), step };
}

/** Moves a table's rows to a new one that has room for `count`, but for those of the `skipped` keys. */
function rehashed({ keys, rows, step }: Table, count: number, skipped?: ReadonlySet<number>): Draft {
  const width = rows.length / keys.length;
  const draft = emptyDraft(count, width - 1, step);
  keys.forEach((key, old) => {
    if (key === 0 || skipped?.has(key)) return;
    const slot = draft.table.slotOf(key);
    draft.table.keys[slot] = key;
    draft.rows.set(rowOf(rows, old, width), slot * width);
  });
  return draft;
}

function sizeOf({ keys }: Table): number {
  let count = 0;
  for (let slot = 0; slot < keys.length; slot++) if (keys[slot] !== 0) count++;
  return count;
}

/** A copy of a table, with room for `more` features. */
function widened(stored: Table, more: number): Draft {
  const { keys, rows, step } = stored;
  const count = sizeOf(stored) + more;
  if (count >= CROWDED * keys.length) return rehashed(stored, count);
  return { table: KeyTable.copyOf(keys), rows: rows.slice(), step };
}

export function withoutKeys(stored: Table, keys: ReadonlySet<number>): Table {
  const { table, rows, step } = rehashed(stored, sizeOf(stored), keys);
  return { keys: table.keys.slice(), rows, step };
}

/** Adds the chosen features' scores to their rows, which are made if need be. */
function finish({ table, rows, step }: Draft, features: FeatureRows, chosen: Iterable<number>): Table {
  const { labels, scores } = features;
  for (const feature of chosen) {
    const slot = table.slotOf(features.keys[feature]);
    const start = slot * (labels + 1);
    if (table.keys[slot] === 0) rows[start] = Math.round(features.idfs[feature] * IDF_UNIT);
    table.keys[slot] = features.keys[feature];
    for (let label = 0; label < labels; label++) {
      const score = rows[start + 1 + label] + Math.round(scores[feature * labels + label] / step);
      rows[start + 1 + label] = Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, score));
    }
  }
  return { keys: table.keys.slice(), rows, step };
}

/** A copy of a table, with the features' scores added to its own. */
export function addToTable(stored: Table, features: FeatureRows): Table {
  return finish(widened(stored, features.keys.length), features, features.keys.keys());
}

/** Keeps the features that move forecasts most, and places those first, where they are found soonest. */
export function packTable(features: FeatureRows, mostFeatures: number): Table {
  const { labels, keys, scores, uses, words } = features;
  const squares = new Float64Array(keys.length);
  for (let at = 0; at < keys.length * labels; at++)
    squares[(at / labels) | 0] += (scores[at] * scores[at]) / labels;
  let [weighted, total] = [0, 0];
  for (const word of words.keys()) {
    weighted += uses[word] * squares[word];
    total += uses[word];
  }
  const step = Math.max(1e-3, Math.sqrt(weighted / (total || 1)) / TYPICAL_STEPS);
  // A word with no weight still matters: it is known, and its IDF is part of the norm.
  const worths = squares.map(
    (square, feature) => uses[feature] * (square + (words.has(feature) ? 4 * step * step : 0)),
  );
  const kept = range(keys.length)
    .filter((feature) => words.has(feature) || (worths[feature] > 0 && squares[feature] > step * step))
    .sort((a, b) => worths[b] - worths[a])
    .slice(0, mostFeatures);
  return finish(emptyDraft(kept.length, labels, step), features, kept);
}
