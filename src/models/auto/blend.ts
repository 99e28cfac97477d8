/** From learners' out-of-fold logits to all that turns them into a forecast: weights, thresholds and calibration. */
import type { LearnerContext } from "../learners/contract.js";
import { calibrate } from "../validation/calibration.js";
import type { Validation } from "../validation/scores.js";
import type { Blend } from "./stack.js";
import { type Candidate, outcomesOf, type Stacking, stack, validate } from "./stacking.js";
import { chooseThresholds } from "./thresholds.js";

type Rows = Pick<LearnerContext, "data" | "plan">;

function blendOf({ data, plan }: Rows, stacking: Stacking): Blend {
  const { weights, biases, rows, shares } = stacking;
  const validation = rows.validation.map((place) => plan.order[place]);
  return {
    weights,
    biases,
    thresholds: data.supervision === "label" ? undefined : chooseThresholds(data, validation, shares),
    calibration: calibrate(...outcomesOf(stacking)),
  };
}

/** The members' blend, fitted and scored on the given places in `plan.validation`. */
export function fitBlend(
  context: Rows,
  members: readonly Candidate[],
  places: readonly number[],
): Blend & { validation?: Validation } {
  const { plan } = context;
  const stacking = stack(plan, members, places);
  const [blend, validation] = [blendOf(context, stacking), validate(plan, members, places, stacking)];
  const general = members.filter(({ tags }) => !tags.perAudience);
  if (general.length === members.length) return { ...blend, validation };
  const average = blendOf(context, stack(plan, general, places));
  for (const { name } of members) average.weights[name] ??= { weight: 0 };
  return { ...average, forAudiences: blend, validation };
}
