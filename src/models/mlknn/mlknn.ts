/** Zhang and Zhou, "ML-KNN: a lazy learning approach to multi-label learning" (2007), with add-one smoothing. */
import { InputError } from "../../base/errors.js";
import { counted, type Reporter } from "../../base/reporter.js";
import { chunks, range, rowOf, sum } from "../../compute/arrays.js";
import { indexWords, type TokenTable, textCount } from "../../text/token-table.js";
import { TopK } from "../../transport/top-k.js";
import { knownIds } from "../content-words.js";
import type { Passage, Predictor, Score } from "../contract.js";
import { decideEach } from "../decide-each.js";
import { wordsByMeasure } from "../occlusion.js";
import type { SettingSpec } from "../settings.js";
import type { Space } from "./spaces.js";

export interface Mlknn {
  k: number;
  /** Each training point's labels. */
  labelSets: number[][];
  /** For each label, its probability when 0, 1, …, k neighbours have it. */
  posteriors: number[][];
}

export const NEIGHBOURS: SettingSpec = {
  kind: "integer",
  min: 1,
  max: 1000,
  default: 10,
  about: "the number of neighbours",
};

/** Training compares every pair of rows. */
const MOST_ROWS = 200_000;
const ROWS_PER_REPORT = 256;

/** The rows that have words. An empty one has no place in the space, yet would be near to everything. */
export function placeableRows(tokens: TokenTable): number[] {
  if (textCount(tokens) > MOST_ROWS) {
    throw new InputError(
      `MLkNN compares every pair of rows, so it takes at most ${counted(MOST_ROWS, "row")}. Train on a sample, or use another method.`,
    );
  }
  return range(textCount(tokens)).filter((row) => tokens.starts[row + 1] > tokens.starts[row]);
}

/** The indices of the k highest scores. Ties go to the lowest index. */
function highest(scores: Float32Array, k: number): number[] {
  const best = new TopK(k, Infinity);
  for (let at = 0; k > 0 && at < scores.length; at++)
    if (-scores[at] < best.cutoff) best.offer(at, -scores[at]);
  return best.list.map(({ story }) => story);
}

function countLabels(neighbours: number[], labelSets: number[][], labelCount: number): number[] {
  const counts: number[] = new Array(labelCount).fill(0);
  for (const neighbour of neighbours) for (const label of labelSets[neighbour]) counts[label]++;
  return counts;
}

export function fitMlknn<Point>(
  space: Space<Point>,
  labelSets: number[][],
  labelCount: number,
  wanted: number,
  reporter: Reporter,
): Mlknn {
  const k = Math.min(wanted, space.size - 1);
  // For each label, how many points without it and with it have each count among their neighbours.
  const tallies = range(labelCount).map(() => new Float64Array(2 * (k + 1)));
  let point = 0;
  for (const indices of chunks(range(space.size), ROWS_PER_REPORT)) {
    for (const scores of space.closeness(indices.map(space.pointAt))) {
      scores[point] = -Infinity;
      for (const [label, count] of countLabels(highest(scores, k), labelSets, labelCount).entries()) {
        tallies[label][Number(labelSets[point].includes(label)) * (k + 1) + count]++;
      }
      point++;
    }
    reporter.progress("Finding neighbours", point, space.size);
  }
  const posteriors = tallies.map((tally) => {
    const [off, on] = [0, 1].map((side) => {
      const byCount = rowOf(tally, side, k + 1);
      const points = sum(byCount);
      return Array.from(
        byCount,
        (seen) => ((1 + points) / (2 + space.size)) * ((1 + seen) / (k + 1 + points)),
      );
    });
    return on.map((joint, count) => joint / (joint + off[count]));
  });
  return { k, labelSets, posteriors };
}

export function nearestTo<Point>(space: Space<Point>, queries: readonly Point[], k: number): number[][] {
  return Array.from(space.closeness(queries), (scores) => highest(scores, k));
}

/** Each label's probability, for a query with those neighbours. */
export function probabilitiesOf({ labelSets, posteriors }: Mlknn, neighbours: number[]): number[] {
  return countLabels(neighbours, labelSets, posteriors.length).map(
    (count, label) => posteriors[label][count],
  );
}

/** `place` finds a text's point from the ids of its words. */
export function mlknnPredictor<Point>(
  labels: readonly string[],
  model: Mlknn,
  space: Space<Point>,
  words: readonly string[],
  place: (ids: number[]) => Point,
): Predictor {
  const index = indexWords(words);

  /** Credits each label's share to the words that make the text like its neighbours with that label. */
  const explanationOf = (ids: number[], neighbours: number[], shares: number[]): Score["evidence"] => {
    const likenessOf = (some: number[]): number[] => {
      const point = place(some);
      const likeness = labels.map(() => 0);
      for (const neighbour of neighbours) {
        for (const label of model.labelSets[neighbour]) likeness[label] += space.dot(point, neighbour);
      }
      return likeness;
    };
    const scales = likenessOf(ids).map((whole, label) => (whole > 0 ? shares[label] / whole : 0));
    const measure = (some: number[]): number[] =>
      likenessOf(some).map((likeness, label) => likeness * scales[label]);
    return { words: wordsByMeasure(labels, words, ids, measure) };
  };

  return {
    score(passages: Passage[], explain: boolean): (Score | null)[] {
      const texts = passages.map(({ tokens }) => knownIds(index, tokens));
      const found = nearestTo(space, texts.filter((ids) => ids.length > 0).map(place), model.k);
      let next = 0;
      return texts.map((ids) => {
        if (ids.length === 0) return null;
        const neighbours = found[next++];
        const score = decideEach(probabilitiesOf(model, neighbours));
        return explain ? { ...score, evidence: explanationOf(ids, neighbours, score.shares) } : score;
      });
    },
  };
}
