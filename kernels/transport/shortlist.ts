// Scores each story, in a byte, by the mass that it shares with a query, for the shortlist of an inexact search.
// Runs of stories are padded with zeros to a multiple of 64.

import { Run } from "../shared/run";

/** Starts the scores from `headStarts`, and adds `count` frequent words. Each has its share of every story. */
export function scoreDenseWords(
  scores: Run<u8>,
  headStarts: Run<u8>,
  storyCount: i32,
  addresses: Run<u32>,
  queryShares: Run<u8>,
  count: i32,
): void {
  for (let story = 0; story < storyCount; story += 64) {
    let first = headStarts.lanes(story);
    let second = headStarts.lanes(story + 16);
    let third = headStarts.lanes(story + 32);
    let fourth = headStarts.lanes(story + 48);
    for (let word = 0; word < count; word++) {
      const shares = addresses[word] + story;
      const most = v128.load8_splat(queryShares.at(word));
      first = i8x16.add_sat_u(first, i8x16.min_u(v128.load(shares), most));
      second = i8x16.add_sat_u(second, i8x16.min_u(v128.load(shares, 16), most));
      third = i8x16.add_sat_u(third, i8x16.min_u(v128.load(shares, 32), most));
      fourth = i8x16.add_sat_u(fourth, i8x16.min_u(v128.load(shares, 48), most));
    }
    scores.setLanes(story, first);
    scores.setLanes(story + 16, second);
    scores.setLanes(story + 32, third);
    scores.setLanes(story + 48, fourth);
  }
}

/** Adds a rare word, at `strength` 256ths. Each posting is 256 times a story plus the word's share of it. */
export function addSparseWord(
  scores: Run<u8>,
  postings: Run<i32>,
  count: i32,
  queryShare: i32,
  strength: i32,
): void {
  for (let at = 0; at < count; at++) {
    const story = postings[at] >>> 8;
    const shared = (min(postings[at] & 255, queryShare) * strength + 128) >> 8;
    scores[story] = min(255, (scores[story] as i32) + shared) as u8;
  }
}

/** A bit for each of sixteen bytes that is above its bar. */
function passing(bytes: v128, bars: v128): i64 {
  return (i8x16.bitmask(i8x16.le_u(bytes, bars)) ^ 0xffff) as i64;
}

/**
 * Lists, in order, the `wanted` stories with the best scores. Ties go to the earlier story,
 * and one that scores 0 is never listed. `tallies` is 256 zeros. Returns the list's length.
 */
export function listBest(
  out: Run<i32>,
  scores: Run<u8>,
  storyCount: i32,
  wanted: i32,
  tallies: Run<i32>,
): i32 {
  // One pass notes every story above a bar, which rises whenever enough are above it.
  let bar = 0;
  let above = 0;
  let noted = 0;
  for (let first = 0; first < storyCount; first += 64) {
    const bars = i8x16.splat(bar as i8);
    const at = scores.at(first);
    let bits = passing(v128.load(at), bars) | (passing(v128.load(at, 16), bars) << 16);
    bits |= (passing(v128.load(at, 32), bars) << 32) | (passing(v128.load(at, 48), bars) << 48);
    for (; bits !== 0; bits &= bits - 1, above++) {
      const story = first + (ctz(bits) as i32);
      out[noted++] = story;
      tallies[scores[story]] += 1;
    }
    while (above >= wanted) above -= tallies[++bar];
  }

  let listed = 0;
  let ties = wanted - above;
  for (let at = 0; at < noted; at++) {
    const score = scores[out[at]] as i32;
    out[listed] = out[at];
    ties -= i32(score === bar);
    listed += i32(score > bar) | (i32(score === bar) & i32(ties >= 0));
  }
  return listed;
}
