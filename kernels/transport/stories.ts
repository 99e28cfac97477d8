// The stored stories as bags of words, and the words' vectors. The host fills these arrays.

import { sumLanes } from "../shared/floats";
import { Run, unplaced } from "../shared/run";

/** Story `s` is entries `starts[s]` up to `starts[s + 1]` of `words` and `amounts`. */
export let starts: Run<i32> = unplaced<i32>();
export let words: Run<i32> = unplaced<i32>();
export let amounts: Run<f32> = unplaced<f32>();
/** One over the sum of each story's amounts. */
export let inverseTotals: Run<f64> = unplaced<f64>();
export let longestStory: i32;

/** The stories' words come first. A query's other words are written after them. */
export let vectors: Run<f32> = unplaced<f32>();
export let storyWordCount: i32;
/** A multiple of 8: vectors are padded with zeros. */
export let dimensions: i32;

export function attachStories(
  storyStarts: Run<i32>,
  storyWords: Run<i32>,
  storyAmounts: Run<f32>,
  storyInverseTotals: Run<f64>,
  longest: i32,
): void {
  starts = storyStarts;
  words = storyWords;
  amounts = storyAmounts;
  inverseTotals = storyInverseTotals;
  longestStory = longest;
}

export function attachVectors(wordVectors: Run<f32>, wordCount: i32, paddedDimensions: i32): void {
  vectors = wordVectors;
  storyWordCount = wordCount;
  dimensions = paddedDimensions;
}

/** The cost of moving one word to another, at full precision. */
export function wordDistance(from: i32, to: i32): f32 {
  const left = vectors.at(from * dimensions);
  const right = vectors.at(to * dimensions);
  const end = (dimensions as usize) << 2;
  let even = f32x4.splat(0);
  let odd = even;
  // Two sums, so that an addition need not wait for the one before it.
  for (let at: usize = 0; at < end; at += 32) {
    const first = f32x4.sub(v128.load(left + at), v128.load(right + at));
    const second = f32x4.sub(v128.load(left + at, 16), v128.load(right + at, 16));
    even = f32x4.add(even, f32x4.mul(first, first));
    odd = f32x4.add(odd, f32x4.mul(second, second));
  }
  return sqrt(sumLanes(f32x4.add(even, odd)));
}
