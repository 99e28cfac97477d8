/** How alike readers voted on the stories of one community: the first paper's CMP, CVP and MN. */
import { mean, sum } from "../compute/arrays.js";

export interface Consensus {
  /** The mean Pearson correlation of the votes, over all pairs of stories. Null for a single story. */
  cmp: number | null;
  /** The variance of those correlations. */
  cvp: number | null;
  /** The mean number of votes a story. */
  mn: number;
}

/** Centred and of unit length, so that a correlation is a dot product. Constant votes give zeros. */
function standardise(votes: Float64Array, out: Float64Array): boolean {
  const centre = mean(votes);
  let [squares, varies] = [0, false];
  for (let at = 0; at < votes.length; at++) {
    varies ||= votes[at] !== votes[0];
    squares += (votes[at] - centre) ** 2;
  }
  for (let at = 0; at < votes.length; at++) out[at] = varies ? (votes[at] - centre) / Math.sqrt(squares) : 0;
  return varies;
}

/** Linear in the number of stories: sums over pairs come from the sum of the rows and of their outer products. */
export function consensusOf(rows: readonly Float64Array[]): Consensus {
  const mn = mean(rows.map(sum));
  if (rows.length < 2) return { cmp: null, cvp: null, mn };
  const width = rows[0].length;
  const total = new Float64Array(width);
  const outerProducts = new Float64Array(width * width);
  let selfPairs = 0;
  const row = new Float64Array(width);
  for (const votes of rows) {
    if (standardise(votes, row)) selfPairs++;
    for (let first = 0; first < width; first++) {
      total[first] += row[first];
      for (let second = 0; second < width; second++)
        outerProducts[first * width + second] += row[first] * row[second];
    }
  }
  const meanOverPairs = (sums: Float64Array): number =>
    (sum(sums.map((value) => value * value)) - selfPairs) / (rows.length * (rows.length - 1));
  const cmp = meanOverPairs(total);
  return { cmp, cvp: Math.max(0, meanOverPairs(outerProducts) - cmp * cmp), mn };
}
