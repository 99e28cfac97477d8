/** Weighs learners by their out-of-fold logits, and scores the result. */
import { range, rowOf, softmax, sum } from "../../compute/arrays.js";
import type { LearnerTags, OutOfFold } from "../learners/contract.js";
import type { CrossValidationPlan } from "../validation/cross-validation.js";
import { scoreForecasts, type Validation, validationOf } from "../validation/scores.js";
import { fitStacker, type StackerInput, type StackerRows } from "../validation/stacker.js";
import type { Blend } from "./stack.js";

export interface Candidate extends OutOfFold {
  name: string;
  tags: LearnerTags;
}

export interface Stacking extends Pick<Blend, "weights" | "biases"> {
  /** The validation rows that it was fitted on. */
  rows: StackerRows;
  /** Their mean cross-entropy. */
  loss: number;
  /** Their forecast shares, `labels` a row. */
  shares: Float64Array;
}

/** The places in `plan.validation` of the rows that none of the candidates has learned. */
export function unseenRows({ validation }: CrossValidationPlan, candidates: readonly Candidate[]): number[] {
  return range(validation.length).filter((at) => !candidates.some(({ seen }) => seen?.[at]));
}

/** The logits at the given places, each row's times its factor. */
function takeLogits(
  logits: Float32Array,
  places: readonly number[],
  labels: number,
  factors?: Float64Array,
): Float32Array {
  const taken = new Float32Array(places.length * labels);
  places.forEach((place, row) => {
    for (let label = 0; label < labels; label++)
      taken[row * labels + label] = logits[place * labels + label] * (factors?.[place] ?? 1);
  });
  return taken;
}

/** Fits the blend of `members` on the given places in `plan.validation`. */
export function stack(
  plan: CrossValidationPlan,
  members: readonly Candidate[],
  places: readonly number[],
): Stacking {
  const rows: StackerRows = { ...plan, validation: places.map((at) => plan.validation[at]) };
  const totalPrior = sum(members.map(({ tags }) => (tags.perAudience ? 0 : tags.priorWeight))) || 1;
  const inputs = members.flatMap(({ logits, covariates, tags }): StackerInput[] => [
    {
      logits: takeLogits(logits, places, plan.labels),
      priorWeight: tags.priorWeight / (tags.perAudience ? 1 : totalPrior),
    },
    ...(covariates
      ? [{ logits: takeLogits(logits, places, plan.labels, covariates), priorWeight: 0, mayBeNegative: true }]
      : []),
  ]);
  const fit = fitStacker(rows, inputs);
  const weights: Blend["weights"] = {};
  let next = 0;
  for (const { name, covariates } of members)
    weights[name] = { weight: fit.weights[next++], slope: covariates && fit.weights[next++] };
  return { ...fit, weights, rows };
}

/** Each validation row's forecast shares, and its real ones. */
export function outcomesOf({
  rows,
  shares,
}: Pick<Stacking, "rows" | "shares">): [forecasts: Float64Array[], actual: Float64Array[]] {
  return [
    rows.validation.map((_, at) => rowOf(shares, at, rows.labels)),
    rows.validation.map((row) => rowOf(rows.shares, row, rows.labels)),
  ];
}

/** The scores of a stacking that was fitted on `places`, beside the prior's and any built-in's. */
export function validate(
  { scheme, labels, baseline }: CrossValidationPlan,
  members: readonly Candidate[],
  places: readonly number[],
  stacking: Stacking,
): Validation | undefined {
  if (places.length === 0) return undefined;
  const [forecasts, actual] = outcomesOf(stacking);
  const validation = validationOf(scheme, forecasts, actual, softmax(baseline));
  const { builtIn, logits } = members.find((member) => member.builtIn) ?? {};
  if (!builtIn || !logits) return validation;
  const ofBuiltIn = places.map((at) =>
    softmax(baseline.map((base, label) => base + logits[at * labels + label])),
  );
  return { ...validation, builtIn: { model: builtIn, ...scoreForecasts(ofBuiltIn, actual) } };
}
