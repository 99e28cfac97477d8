/** The functions of `kernels/transport`, for `heap.kernel("transport")`. Arrays are passed by address. */
export interface TransportKernel {
  attachStories(starts: number, words: number, amounts: number, inverseTotals: number, longest: number): void;
  attachVectors(vectors: number, storyWordCount: number, dimensions: number): void;
  attachPanels(panels: number, probes: number, wordProbes: number, radius: number, stepLength: number): void;
  attachQuery(words: number, shares: number, columnOfWord: number): void;
  addToPanel(word: number): void;
  layOut(address: number, queryWordCount: number, costScale: number): number;
  measureColumns(words: number, columns: number, count: number): void;
  placeColumns(columns: number, first: number, count: number): void;
  attachNeeded(list: number, marks: number): void;
  needAllWords(): void;
  needWordsOf(stories: number, count: number): number;
  measureRows(): void;
  calibrate(typicalStory: number): void;
  fetchStories(stories: number, count: number): number;
  scan(bounds: number, stories: number, count: number): void;
  tighten(story: number, limit: number): number;
  solve(story: number): number;
  writeMoves(out: number): number;
  scoreDenseWords(
    scores: number,
    headStarts: number,
    storyCount: number,
    addresses: number,
    queryShares: number,
    count: number,
  ): void;
  addSparseWord(scores: number, postings: number, count: number, queryShare: number, strength: number): void;
  listBest(out: number, scores: number, storyCount: number, wanted: number, tallies: number): number;
}
