/** Each story as a TF-IDF vector of unit length, in which a word that is in the news that week weighs more. */
import { range } from "../../compute/arrays.js";
import type { Stories } from "../stories.js";
import { indexTerms, inverseFrequency, termFrequencies } from "../terms.js";
import { dropBoilerplate } from "./boilerplate.js";

/** Story `s` is the entries from `starts[s]` up to `ends[s]`, by rising term. A term of a single story has none. */
export interface StoryVectors {
  starts: Int32Array;
  ends: Int32Array;
  terms: Int32Array;
  weights: Float32Array;
  /** In how many stories each term occurs. */
  frequencies: Int32Array;
  /** The term of each of the stories' tokens; −1 for a stop word or boilerplate. */
  tokenTerms: Int32Array;
  /** Days since 1970, or NaN. */
  days: Float64Array;
  /** The stories from earliest to latest, and then those without a time. */
  order: number[];
}

export const DAY_MS = 86_400_000;
/** A term's rate within this many days of a story is set against its rate over all time. */
const BURST_DAYS = 3;
const BURST_POWER = 0.4;
/** The heaviest terms tell a long article's subject, and the rest only cost time. */
const MOST_TERMS = 64;

type Rows = Pick<StoryVectors, "starts" | "ends" | "terms" | "weights">;

/** Each story's distinct terms, weighing 1 + log(count). */
function countTerms({ starts: bounds }: Stories["tokens"], tokenTerms: Int32Array, entries: number): Rows {
  const count = bounds.length - 1;
  const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
  const [terms, weights] = [new Int32Array(entries), new Float32Array(entries)];
  const sorted = tokenTerms.slice();
  let length = 0;
  for (let story = 0; story < count; story++) {
    const own = sorted.subarray(bounds[story], bounds[story + 1]).sort();
    starts[story] = length;
    for (let at = 0, next = 0; at < own.length; at = next) {
      while (own[next] === own[at]) next++;
      if (own[at] < 0) continue;
      terms[length] = own[at];
      weights[length++] = 1 + Math.log(next - at);
    }
    ends[story] = length;
  }
  return { starts, ends, terms, weights };
}

/** Multiplies each weight by a power of how much oftener than usual the other stories of those days have its term. */
function weighBursts(
  { starts, ends, terms, weights, frequencies, days }: StoryVectors,
  dated: number[],
): void {
  const nearby = new Int32Array(frequencies.length);
  const tally = (story: number, step: number): void => {
    for (let at = starts[story]; at < ends[story]; at++) nearby[terms[at]] += step;
  };
  let [first, last] = [0, 0];
  for (const story of dated) {
    while (last < dated.length && days[dated[last]] < days[story] + BURST_DAYS) tally(dated[last++], 1);
    while (days[dated[first]] < days[story] - BURST_DAYS) tally(dated[first++], -1);
    const share = (last - first) / days.length;
    for (let at = starts[story]; at < ends[story]; at++)
      weights[at] *= (nearby[terms[at]] / (1 + share * (frequencies[terms[at]] - 1))) ** BURST_POWER;
  }
}

function normalise({ starts, ends, terms, weights, frequencies }: StoryVectors, story: number): void {
  const [start, end] = [starts[story], ends[story]];
  const least = end - start > MOST_TERMS ? weights.slice(start, end).sort()[end - start - MOST_TERMS] : 0;
  let [squares, kept] = [0, start];
  for (let at = start; at < end; at++) {
    if (weights[at] < least) continue;
    squares += weights[at] ** 2;
    if (frequencies[terms[at]] < 2) continue;
    terms[kept] = terms[at];
    weights[kept++] = weights[at];
  }
  for (let at = start; at < kept; at++) weights[at] /= Math.sqrt(squares);
  ends[story] = kept;
}

export function storyVectors({ tokens, times }: Pick<Stories, "tokens" | "times">): StoryVectors {
  const { numbers, termOfWord } = indexTerms(tokens);
  const tokenTerms = tokens.ids.map((word) => termOfWord[word]);
  dropBoilerplate(tokens, tokenTerms);
  const frequencies = termFrequencies(tokens, tokenTerms, numbers.size);
  const entries = frequencies.reduce((total, frequency) => total + frequency, 0);
  const days = times.map((time) => time / DAY_MS);
  const places = range(days.length);
  const dated = places.filter((story) => !Number.isNaN(days[story])).sort((a, b) => days[a] - days[b]);
  const order = dated.concat(places.filter((story) => Number.isNaN(days[story])));
  const vectors = { ...countTerms(tokens, tokenTerms, entries), frequencies, tokenTerms, days, order };

  const rarities = Float32Array.from(frequencies, (frequency) => inverseFrequency(frequency, days.length));
  for (let at = 0; at < entries; at++) vectors.weights[at] *= rarities[vectors.terms[at]];
  weighBursts(vectors, dated);
  for (const story of places) normalise(vectors, story);
  return vectors;
}
