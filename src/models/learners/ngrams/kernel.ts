/** The functions of `kernels/words`, which documents them. */
export interface WordsKernel {
  slotOf(keys: number, size: number, key: number): number;
  attachBag(...arrays: number[]): void;
  fillBag(keys: number, negated: number, emphases: number, count: number, size: number): number;
  addPhrase(key: number, first: number, second: number, amount: number): void;
  countPhrases(): number;
  attachRows(keys: number, size: number, rows: number, labels: number, sums: number): void;
  addRows(features: number, amounts: number, count: number, starts: number): number;
}
