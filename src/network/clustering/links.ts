/** Each story's likeliest partners among the earlier ones, from an inverted index, at a fixed cost a story. */
import { checkpoint } from "../../compute/cancellation.js";
import type { StoryVectors } from "./story-vectors.js";

/** Link `l` joins `earlier[l]` and `later[l]`. A story's links to earlier ones are together, strongest first. */
export interface Links {
  earlier: Int32Array;
  later: Int32Array;
}

/** A story is indexed, and searches, by this many of its heaviest terms. */
const SEARCH_TERMS = 12;
/** It meets only the latest stories that have each. Older ones are reached through those. */
const LATEST_STORIES = 32;
const LINKS_A_STORY = 6;
const LEAST_SCORE = 0.03;
/** One shared word is as often chance as not, unless it is most of what both stories say. */
const LEAST_SCORE_OF_ONE_TERM = 0.25;
const STORIES_PER_CHECKPOINT = 4096;

export function findLinks(vectors: StoryVectors, decayDays: number): Links {
  const { starts, ends, terms, weights, frequencies, days, order } = vectors;
  // Each term's postings are a ring of its latest stories, by their rank in time.
  const rings = new Int32Array(frequencies.length + 1);
  for (let term = 0; term < frequencies.length; term++)
    rings[term + 1] = rings[term] + Math.min(frequencies[term], LATEST_STORIES);
  const posted = new Int32Array(frequencies.length);
  const postedRanks = new Int32Array(rings[frequencies.length]);
  const postedWeights = new Float32Array(postedRanks.length);

  const dayOfRank = Float64Array.from(order, (story) => days[story]);
  const [scores, sharedTerms] = [new Float32Array(order.length), new Uint8Array(order.length)];
  const met: number[] = [];
  const [bestRanks, bestScores] = [new Int32Array(LINKS_A_STORY), new Float32Array(LINKS_A_STORY)];
  const [earlier, later] = [0, 0].map(() => new Int32Array(order.length * LINKS_A_STORY));
  let count = 0;

  function meet(rank: number, term: number, weight: number): void {
    const ring = rings[term];
    for (let at = ring, end = ring + Math.min(posted[term], LATEST_STORIES); at < end; at++) {
      const other = postedRanks[at];
      if (sharedTerms[other]++ === 0) met.push(other);
      scores[other] += weight * postedWeights[at];
    }
    const slot = ring + (posted[term]++ % LATEST_STORIES);
    postedRanks[slot] = rank;
    postedWeights[slot] = weight;
  }

  function linkToBest(rank: number): void {
    bestScores.fill(0);
    for (const other of met) {
      const bar = Math.max(
        bestScores[LINKS_A_STORY - 1],
        sharedTerms[other] > 1 ? LEAST_SCORE : LEAST_SCORE_OF_ONE_TERM,
      );
      let score = scores[other];
      scores[other] = sharedTerms[other] = 0;
      if (score > bar) score *= Math.exp((dayOfRank[other] - dayOfRank[rank]) / decayDays || 0);
      if (score <= bar) continue;
      let place = LINKS_A_STORY - 1;
      for (; place > 0 && bestScores[place - 1] < score; place--) {
        bestScores[place] = bestScores[place - 1];
        bestRanks[place] = bestRanks[place - 1];
      }
      bestScores[place] = score;
      bestRanks[place] = other;
    }
    met.length = 0;
    for (let place = 0; place < LINKS_A_STORY && bestScores[place] > 0; place++) {
      earlier[count] = order[bestRanks[place]];
      later[count++] = order[rank];
    }
  }

  order.forEach((story, rank) => {
    if (rank % STORIES_PER_CHECKPOINT === 0) checkpoint();
    const [start, end] = [starts[story], ends[story]];
    const least =
      end - start > SEARCH_TERMS ? weights.slice(start, end).sort()[end - start - SEARCH_TERMS] : 0;
    for (let at = start; at < end; at++) if (weights[at] >= least) meet(rank, terms[at], weights[at]);
    linkToBest(rank);
  });
  return { earlier: earlier.subarray(0, count), later: later.subarray(0, count) };
}
