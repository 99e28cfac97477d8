/** Scores for each value of a column. */
import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { hitsTop, pearson } from "../metrics/agreement.js";
import { addToTally, type Outcome, type Scores, scoresOf, tallyWidth } from "../metrics/scorecard.js";
import type { Targets } from "../models/targets.js";
import type { ValidationScores } from "../models/validation/scores.js";

export interface GroupScores extends Scores {
  /** The column's value, or null for the rows that have none. */
  group: string | null;
  n: number;
  prior: ValidationScores;
}

interface Group {
  n: number;
  tally: Float64Array;
  /** Sums, until the end. */
  prior: ValidationScores;
}

const MOST_GROUPS = 10_000;
const OWN_FIELDS = ["audience", "author"] as const;

export class GroupTally {
  readonly #column: string;
  readonly #groups = new Map<string | null, Group>();

  /** `column` is one of a document's `columns`, or else its audience or author. */
  constructor(column: string) {
    this.#column = column;
  }

  add(document: Document, outcome: Outcome, prior: ArrayLike<number>): void {
    const name = this.#groupOf(document);
    const { actual } = outcome;
    let group = this.#groups.get(name);
    if (!group) {
      group = { n: 0, tally: new Float64Array(tallyWidth(actual.length)), prior: { acc1: 0, ap: 0 } };
      if (this.#groups.set(name, group).size > MOST_GROUPS) {
        throw new InputError(
          `"${this.#column}" is past the limit of ${counted(MOST_GROUPS, "group")}. Give --by a column of categories.`,
        );
      }
    }
    group.n++;
    addToTally(group.tally, outcome);
    group.prior.acc1 += hitsTop(prior, actual);
    group.prior.ap += pearson(prior, actual);
  }

  /** Largest first. */
  result({ labels, supervision }: Pick<Targets, "labels" | "supervision">): GroupScores[] {
    if (this.#groups.size === 1 && this.#groups.has(null)) {
      throw new InputError(
        `No scored row has a "${this.#column}" to group by. Name audience, author, or a column that the rows keep.`,
      );
    }
    return Array.from(this.#groups, ([group, { n, tally, prior }]) => ({
      group,
      n,
      ...scoresOf(tally, labels.length, supervision === "label"),
      prior: { acc1: prior.acc1 / n, ap: prior.ap / n },
    })).sort((a, b) => b.n - a.n);
  }

  #groupOf(document: Document): string | null {
    const { columns = {} } = document;
    const field = OWN_FIELDS.find((name) => name === this.#column);
    const value = Object.hasOwn(columns, this.#column) ? columns[this.#column] : field && document[field];
    if (value === undefined || value === null) return null;
    return (typeof value === "object" ? JSON.stringify(value) : String(value)).trim() || null;
  }
}
