import { range } from "../../src/compute/arrays.js";
import type { Learner } from "../../src/models/learners/contract.js";
import { crossValidate } from "../../src/models/validation/cross-validation.js";

/** For each author, how often each label was theirs. */
type Counts = Record<string, number[]>;

function logitsOf(counts: Counts, author = "") {
  return Object.hasOwn(counts, author) ? counts[author].map(Math.log1p) : null;
}

/** A whole learner, which reads a field that no other does. */
export const authorLearner: Learner<Counts> = {
  tags: { priorWeight: 0, mustLowerLoss: true },
  applies: ({ data }) => data.documents.some(({ author }) => author),
  crossValidate({ data, plan }) {
    const { order, labels, shares } = plan;
    const authorAt = (place: number) => data.documents[order[place]].author ?? "";
    const count = (places: number[]) => {
      const counts: Counts = {};
      for (const place of places) {
        const known = counts[authorAt(place)];
        counts[authorAt(place)] = range(labels).map(
          (label) => (known?.[label] ?? 0) + shares[place * labels + label],
        );
      }
      return counts;
    };
    const logits = crossValidate(plan, ({ train, validation }) => {
      const counts = count(train);
      return Float32Array.from(
        validation.flatMap((place) => logitsOf(counts, authorAt(place)) ?? new Array(labels).fill(0)),
      );
    });
    return { logits, fit: () => count(range(order.length)) };
  },
  open: (counts) => ({
    predict: (passages) =>
      passages.map(({ document }) => {
        const logits = logitsOf(counts, document.author);
        return logits && { logits };
      }),
  }),
};
