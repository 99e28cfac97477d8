/** An evaluation in plain words. */
import { counted, percent } from "../base/reporter.js";
import type { BuiltInBaseline } from "./built-in-baseline.js";
import type { ModelScores } from "./scoreboard.js";

export interface Scored extends ModelScores {
  /** How many rows the model, or a built-in behind it, had learned from. They are not among `n`, unless `includeSeen`. */
  seen: number;
  includeSeen?: true;
  builtIn?: BuiltInBaseline;
}

function rowsScored({ n, seen, includeSeen }: Scored): string {
  if (seen === 0) return `On ${counted(n, "new row")}`;
  if (includeSeen)
    return `On ${counted(n, "row")}, including ${counted(seen, "row")} that it had learned from`;
  return `On ${counted(n, "new row")}, leaving out ${counted(seen, "row")} that it had learned from`;
}

/** Whether the built-in was scored on the very same rows and labels. */
export function isOnAllRows({ n, labels }: Scored, builtIn?: BuiltInBaseline): boolean {
  return builtIn?.n === n && builtIn.labels.length === labels.length;
}

function besideBuiltIn(evaluation: Scored, builtIn: BuiltInBaseline): string {
  const theirs = `${percent(builtIn.acc1, 1)} for the built-in ${builtIn.model}`;
  if (isOnAllRows(evaluation, builtIn)) return ` and ${theirs}`;
  const sharesAll = builtIn.labels.length === evaluation.labels.length;
  const shared = sharesAll ? "" : ` and the ${builtIn.labels.length} labels that both have`;
  return `; on ${counted(builtIn.n, "row")}${shared}, it is ${percent(builtIn.own.acc1, 1)} against ${theirs}`;
}

/** How good the model is, in one sentence. */
export function summaryOf(evaluation: Scored): string {
  const { acc1, prior, builtIn, labels, missingLabels } = evaluation;
  const among = missingLabels ? ` of ${labels.join(", ")}` : "";
  const guessing = `${percent(prior.acc1, 1)} for always guessing ${prior.top}`;
  const beside = builtIn ? besideBuiltIn(evaluation, builtIn) : "";
  return `${rowsScored(evaluation)}, the model picks the leading label${among} ${percent(acc1, 1)} of the time, against ${guessing}${beside}.`;
}
