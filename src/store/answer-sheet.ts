/** Many answers in a few flat arrays, which cross between threads far quicker than an object for each. */
import type { Answer } from "./panel.js";

export interface AnswerSheet {
  /** The models that answered. */
  seats: Pick<Answer, "names" | "model">[];
  /** For each answer in turn: its seat, its shares, how many labels it has, and those. */
  numbers: Float64Array;
  /** By row, for the few answers that have them. */
  remarks: Map<number, Pick<Answer, "reason" | "evidence">>;
}

export function toSheet(answers: readonly Answer[]): AnswerSheet {
  const length = answers.reduce((total, { shares, labels }) => total + 2 + shares.length + labels.length, 0);
  const sheet: AnswerSheet = { seats: [], numbers: new Float64Array(length), remarks: new Map() };
  const { seats, numbers, remarks } = sheet;
  let at = 0;
  answers.forEach(({ names, model, shares, labels, reason, evidence }, row) => {
    const seat = seats.findIndex((known) => known.names === names);
    numbers[at++] = seat >= 0 ? seat : seats.push({ names, model }) - 1;
    for (let label = 0; label < shares.length; label++) numbers[at++] = shares[label];
    numbers[at++] = labels.length;
    for (let place = 0; place < labels.length; place++) numbers[at++] = labels[place];
    if (reason || evidence) remarks.set(row, { reason, evidence });
  });
  return sheet;
}

export function fromSheet({ seats, numbers, remarks }: AnswerSheet): Answer[] {
  const answers: Answer[] = [];
  for (let at = 0; at < numbers.length; ) {
    const { names, model } = seats[numbers[at++]];
    const shares: number[] = new Array(names.length);
    for (let label = 0; label < shares.length; label++) shares[label] = numbers[at++];
    const labels: number[] = [];
    for (let left = numbers[at++]; left > 0; left--) labels.push(numbers[at++] | 0);
    const remark = remarks.get(answers.length);
    answers.push({ shares, labels, reason: remark?.reason, evidence: remark?.evidence, names, model });
  }
  return answers;
}
