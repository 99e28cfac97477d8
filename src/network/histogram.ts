import { range } from "../compute/arrays.js";
import { Random } from "../compute/random.js";
import { openSearch, type StoryCorpus } from "./neighbours.js";

export interface DistanceBin {
  from: number;
  to: number;
  pairs: number;
}

/** Every pair of this many stories is solved: 1,770 pairs. */
const STORIES_SAMPLED = 60;
const BINS = 16;

/** The spread of distances between stories, which shows where a threshold bites. */
export function distanceHistogram(corpus: StoryCorpus): DistanceBin[] {
  const sample = new Random(0).shuffle(range(corpus.stories.ids.length)).slice(0, STORIES_SAMPLED);
  const among = new Uint8Array(corpus.stories.ids.length);
  for (const story of sample) among[story] = 1;
  const index = openSearch(corpus);
  const distances = sample
    .flatMap((story) => index.nearest(story, sample.length, { below: story, among, candidates: 0 }))
    .map(({ distance }) => distance);
  if (distances.length === 0) return [];
  const least = Math.min(...distances);
  const width = (Math.max(...distances) - least) / BINS;
  if (width === 0) return [{ from: least, to: least, pairs: distances.length }];
  const bins = range(BINS).map((bin) => ({
    from: least + bin * width,
    to: least + (bin + 1) * width,
    pairs: 0,
  }));
  for (const distance of distances) bins[Math.min(BINS - 1, Math.floor((distance - least) / width))].pairs++;
  return bins;
}
