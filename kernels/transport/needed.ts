// The story words that a search will meet. A search of a few stories meets few, and works on no others.

import { Run, unplaced } from "../shared/run";
import { starts, storyWordCount, words } from "./stories";

export let neededWords: Run<i32> = unplaced<i32>();
export let neededCount: i32 = 0;
/** 1 for each word in the list. */
let isNeeded: Run<u8> = unplaced<u8>();

/** Both arrays have a place for each story word, and one more. They start as zeros. */
export function attachNeeded(list: Run<i32>, marks: Run<u8>): void {
  neededWords = list;
  isNeeded = marks;
}

export function needAllWords(): void {
  if (neededCount === storyWordCount) return;
  for (let word = 0; word < storyWordCount; word++) {
    neededWords[word] = word;
    isNeeded[word] = 1;
  }
  neededCount = storyWordCount;
}

/** Needs the words of `count` stories and no others. Returns how many they are. */
export function needWordsOf(stories: Run<i32>, count: i32): i32 {
  for (let at = 0; at < neededCount; at++) isNeeded[neededWords[at]] = 0;
  let listed = 0;
  for (let place = 0; place < count; place++) {
    const end = starts[stories[place] + 1];
    for (let entry = starts[stories[place]]; entry < end; entry++) {
      const word = words[entry];
      neededWords[listed] = word;
      listed += 1 - isNeeded[word];
      isNeeded[word] = 1;
    }
  }
  neededCount = listed;
  return listed;
}
