/** One model's scores on rows that arrive a batch at a time. It keeps sums, and no row. */
import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import { argmax, byName } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import { listed } from "../corpus/faults.js";
import type { Outcome } from "../metrics/scorecard.js";
import type { ModelInfo } from "../models/contract.js";
import type { Forecast } from "../models/forecast.js";
import { labelFinder, leadingLabels, supervisionOf, type Targets, targetsOf } from "../models/targets.js";
import { type Assessment, Assessor, outcomesOf } from "./assessment.js";
import { type Certainty, CertaintyTally } from "./certainty.js";
import { type Miss, worstErrorsOf } from "./diagnosis.js";
import { type GroupScores, GroupTally } from "./groups.js";

export interface ModelScores extends Assessment {
  /** How many rows were scored. */
  n: number;
  /** How many of them the model had nothing to say about. They count by its prior. */
  abstained: number;
  /** The labels that were scored. */
  labels: string[];
  /** The model's other labels, for which the rows have no column. */
  missingLabels?: string[];
  /** The same scores for always answering with the training rows' mean shares, of which `top` is the largest. */
  prior: Assessment & { top: string };
  /** The rows that it got most wrong, with their titles. */
  misses: Miss[];
  certainty?: Certainty;
  groups?: GroupScores[];
}

/** A few empty rows are normal. More suggest the wrong model, language or column. */
const NOTABLE_ABSTENTION = 0.1;

function tellOfAbstention(
  who: string,
  silent: number,
  rows: number,
  reason: string,
  reporter: Reporter,
): void {
  if (silent <= NOTABLE_ABSTENTION * rows) return;
  reporter.warn(
    `${who} had nothing to say about ${silent} of ${counted(rows, "row")}, which count by its prior. In the first, ${reason}.`,
  );
}

export function warnOfAbstention(who: string, forecasts: readonly Forecast[], reporter: Reporter): void {
  const silent = forecasts.filter(({ reason }) => reason);
  tellOfAbstention(who, silent.length, forecasts.length, silent[0]?.reason ?? "", reporter);
}

/**
 * Where every row counts the same labels, those are a table's columns, and any other was not counted.
 * Rows that differ list only the labels that got votes, so there a missing label has none.
 */
function countedLabels(sample: readonly Document[], labels: string[]): string[] {
  const names = Object.keys(sample[0].votes ?? {});
  const isTable = sample.every(
    ({ votes }) =>
      votes && Object.keys(votes).length === names.length && names.every((name) => name in votes),
  );
  const columns = new Set(names.map(labelFinder(labels)));
  const shared = labels.filter((_, label) => columns.has(label));
  return isTable && shared.length >= 2 ? shared : labels;
}

export class Scoreboard {
  readonly #info: ModelInfo;
  readonly #scheme: Pick<Targets, "labels" | "supervision">;
  readonly #model: Assessor;
  readonly #prior: Assessor;
  readonly #certainty = new CertaintyTally();
  readonly #groups: GroupTally | undefined;
  #misses: Miss[] = [];
  #rows = 0;
  #abstained = 0;
  #firstReason = "";

  /** `sample` has the first of the rows, which all have votes. It settles what kind of targets they have. */
  constructor(info: ModelInfo, sample: readonly Document[], by?: string) {
    this.#info = info;
    this.#scheme = { labels: countedLabels(sample, info.labels), supervision: supervisionOf(sample) };
    [this.#model, this.#prior] = [new Assessor(this.#scheme), new Assessor(this.#scheme)];
    this.#groups = by === undefined ? undefined : new GroupTally(by);
  }

  /** Returns the rows' outcomes, over the labels that are scored. */
  add(documents: readonly Document[], forecasts: readonly Forecast[]): Outcome[] {
    const { labels, prior } = this.#info;
    const targets = this.#targetsOf(documents);
    const outcomes = outcomesOf(forecasts, targets);
    const constant = {
      emotions: byName(labels, prior),
      labels: leadingLabels(prior).map((at) => labels[at]),
    };
    const [guess] = outcomesOf([constant], targets);
    outcomes.forEach((outcome, row) => {
      const { reason } = forecasts[row];
      this.#model.add(outcome);
      this.#prior.add({ ...guess, actual: outcome.actual, truth: outcome.truth });
      this.#groups?.add(documents[row], outcome, guess.predicted);
      // An interval is for a share of all the labels' votes.
      if (targets.labels === labels) this.#certainty.add(forecasts[row], outcome, labels);
      if (reason && this.#abstained++ === 0) this.#firstReason = reason;
    });
    this.#misses = worstErrorsOf(outcomes, documents, targets.labels, this.#misses);
    this.#rows += documents.length;
    return outcomes;
  }

  result(reporter: Reporter): ModelScores {
    const { labels } = this.#scheme;
    const missingLabels = this.#info.labels.filter((label) => !labels.includes(label));
    if (missingLabels.length > 0)
      reporter.warn(
        `The rows have no column for ${listed(missingLabels)}, so only ${listed(labels)} are scored.`,
      );
    tellOfAbstention("The model", this.#abstained, this.#rows, this.#firstReason, reporter);
    const top = labels[argmax(labels.map((label) => this.#info.prior[this.#info.labels.indexOf(label)]))];
    const certainty = this.#certainty.result();
    return {
      n: this.#rows,
      abstained: this.#abstained,
      labels: [...labels],
      ...(missingLabels.length > 0 && { missingLabels }),
      ...this.#model.result(),
      prior: { ...this.#prior.result(), top },
      misses: this.#misses,
      ...(certainty && { certainty }),
      ...(this.#groups && { groups: this.#groups.result(this.#scheme) }),
    };
  }

  #targetsOf(documents: readonly Document[]): Targets {
    const all = this.#info.labels;
    const { labels, supervision } = this.#scheme;
    const targets = targetsOf(documents, all);
    if (labels.length === all.length) return { ...targets, supervision };
    const stray = targets.votes.findIndex((count, at) => count > 0 && !labels.includes(all[at % all.length]));
    if (stray < 0) return targetsOf(documents, labels);
    throw new InputError(
      `Row ${documents[Math.floor(stray / all.length)].id} has votes for ${all[stray % all.length]}, for which the first rows have no column. Evaluate each file by itself.`,
    );
  }
}
