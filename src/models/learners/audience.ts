/**
 * How each audience differs from the average: a bias for it, and a weight for each word that it takes in its own way.
 * Both are fitted to what a model of all audiences gets wrong, and shrink to 0, so a small audience stays near the average.
 */
import { firstAtLeast, range, rowOf } from "../../compute/arrays.js";
import { Heap } from "../../compute/heap.js";
import { hashText, mixBits } from "../../compute/random.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokensOf } from "../../text/token-table.js";
import { audienceFinder, audienceKey, audiencesOf } from "../audiences.js";
import type { Passage } from "../contract.js";
import { type CrossValidationPlan, crossValidate } from "../validation/cross-validation.js";
import type { Learner, LearnerContext, LearnerPredictor, OutOfFold, StackModel } from "./contract.js";
import { allocateEntries, type Penalty, Solver } from "./regression/solver.js";

export interface AudienceState {
  /** Rising hashes of an audience and a word. */
  keys: Uint32Array;
  /** One weight a label for each key. */
  weights: Float32Array;
}

interface Feature {
  word: string;
  key: number;
  value: number;
}

const SHARED_PENALTY: Penalty = { cost: 2, sparsity: 0, variances: [] };
const OWN_PENALTY: Penalty = { cost: 1, sparsity: 0, variances: [] };
/** The value of the feature that stands for an audience's bias. */
const CONSTANT = 0.3;
/** A word in fewer of an audience's rows teaches little, and might be one story's secret. */
const FEWEST_USES = 3;
const CROSS_FITS = 3;

/** The bias, whose word is empty, and then each telling word. */
function featuresOf(tokens: readonly string[], audience: string): Feature[] {
  const words = [...new Set(tokens)].filter((token) => !isStopWord(token));
  const salt = mixBits(hashText(audience));
  return ["", ...words].map((word) => ({
    word,
    key: mixBits(hashText(word) ^ salt) >>> 0,
    value: word ? words.length ** -0.5 : CONSTANT,
  }));
}

/** `featuresAt` gives the features of each place in the plan. */
function solverFor(
  plan: CrossValidationPlan,
  featuresAt: (place: number) => Feature[],
  offsetsOf: (place: number) => ArrayLike<number>,
): { solver: Solver; keys: Uint32Array } {
  const uses = new Map<number, number>();
  for (let place = 0; place < plan.order.length; place++)
    for (const { key } of featuresAt(place)) uses.set(key, (uses.get(key) ?? 0) + 1);
  const kept = [...uses].filter(([, count]) => count >= FEWEST_USES);
  const keys = Uint32Array.from(kept, ([key]) => key).sort();
  const heap = new Heap();
  const entries = kept.reduce((total, [, count]) => total + count, 0);
  const rows = allocateEntries(heap, plan.order.length, entries);
  for (let place = 0, entry = 0; place < plan.order.length; place++) {
    for (const { key, value } of featuresAt(place)) {
      const feature = firstAtLeast(keys, key);
      if (keys[feature] !== key) continue;
      rows.features[2 * entry] = feature;
      rows.values[2 * entry++ + 1] = value;
    }
    rows.starts[place + 1] = entry;
  }
  const solver = new Solver(heap, {
    ...plan,
    features: keys.length,
    layout: [],
    rows,
    spellings: allocateEntries(heap, 0, 0),
    dense: { values: heap.allocate(Float32Array, 0), columns: 0, blocks: [] },
    offsetsOf,
  });
  return { solver, keys };
}

/** Each place's scores from its words alone, by a model that has not learned that row. */
function averageScores({ data, plan, seed }: LearnerContext): Float32Array {
  const { order, labels, baseline } = plan;
  const featuresAt = (place: number): Feature[] => featuresOf(tokensOf(data.tokens, order[place]), "");
  const { solver } = solverFor(plan, featuresAt, () => baseline);
  const places = range(order.length);
  const scores = new Float32Array(order.length * labels);
  for (let fold = 0; fold < CROSS_FITS; fold++) {
    const [held, rest] = [true, false].map((side) =>
      places.filter((place) => (place % CROSS_FITS === fold) === side),
    );
    for (const [at, logit] of solver.fit(rest, SHARED_PENALTY, seed).logitsOf(held).entries())
      scores[held[Math.floor(at / labels)] * labels + (at % labels)] = baseline[at % labels] + logit;
  }
  return scores;
}

function crossValidateAudiences(context: LearnerContext): OutOfFold<AudienceState> {
  const { data, plan, seed } = context;
  const { order, labels } = plan;
  const nameOf = audienceFinder(audiencesOf(data));
  const scores = averageScores(context);
  const { solver, keys } = solverFor(
    plan,
    (place) => {
      const document = data.documents[order[place]];
      return nameOf(document) ? featuresOf(tokensOf(data.tokens, order[place]), audienceKey(document)) : [];
    },
    (place) => rowOf(scores, place, labels),
  );
  return {
    logits: crossValidate(plan, ({ train, validation }) =>
      solver.fit(train, OWN_PENALTY, seed).logitsOf(validation),
    ),
    fit(): AudienceState {
      const { sparse, lanes } = solver.fit(range(order.length), OWN_PENALTY, seed).solution();
      return { keys, weights: sparse.filter((_, at) => at % lanes < labels) };
    },
  };
}

function open({ keys, weights }: AudienceState, { info }: StackModel): LearnerPredictor {
  const labels = info.labels.length;
  function attribute({ tokens, document }: Passage): Map<string, Float64Array> {
    const parts = new Map<string, Float64Array>();
    for (const { word, key, value } of document.audience ? featuresOf(tokens, audienceKey(document)) : []) {
      const feature = firstAtLeast(keys, key);
      if (keys[feature] === key)
        parts.set(
          word,
          Float64Array.from(rowOf(weights, feature, labels), (weight) => weight * value),
        );
    }
    return parts;
  }
  function logitsOf(passage: Passage): number[] {
    const parts = [...attribute(passage).values()];
    return range(labels).map((label) => parts.reduce((total, part) => total + part[label], 0));
  }
  return {
    predict: (passages) =>
      passages.map((passage) => (passage.document.audience ? { logits: logitsOf(passage) } : null)),
    attribute: (passage) => new Map([...attribute(passage)].filter(([word]) => word)),
  };
}

export const audienceEffects: Learner<AudienceState> = {
  tags: { priorWeight: 1, perAudience: true, auxiliary: true },
  applies: ({ data }) => audiencesOf(data).length > 0,
  crossValidate: crossValidateAudiences,
  open,
};
