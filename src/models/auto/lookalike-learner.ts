/** The vote of lookalikes as one of `auto`'s learners, for corpora too large for the network. */
import { tokensOf } from "../../text/token-table.js";
import type { Opinion } from "../linear/calibration.js";
import { crossValidate } from "../linear/search.js";
import type { Syllabus } from "../linear/syllabus.js";
import type { TrainingSet } from "../training-set.js";
import { Lookalikes } from "./lookalikes.js";

/** Its index is built whenever the model is opened, which on more rows would take over a second. */
export const MOST_ROWS_FOR_LOOKALIKES = 300_000;

export function learnLookalikes({ tokens, shares }: TrainingSet, syllabus: Syllabus): Opinion {
  const { order, labels, baseline } = syllabus;
  const lookalikes = new Lookalikes(tokens, shares, baseline);
  const scores = crossValidate(syllabus, ({ kept, held }) => {
    const among = new Uint8Array(order.length);
    for (const place of kept) among[order[place]] = 1;
    const opinions = new Float32Array(held.length * labels);
    for (const [at, place] of held.entries())
      opinions.set(lookalikes.scoresOf(tokensOf(tokens, order[place]), among), at * labels);
    return opinions;
  });
  return { scores, presumed: 0 };
}
