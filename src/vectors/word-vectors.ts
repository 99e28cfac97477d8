/** One vector a word. Plain data, so that it can be stored in a model and sent to a worker. */
export interface WordVectors {
  words: string[];
  dimensions: number;
  /** `words.length` rows of `dimensions`. Quantised rows share one scale, so they read like floats. */
  values: Float32Array | Int8Array;
  /** How many of the last rows were made from a model's own corpus, and so leave with the stories that have their words. */
  derived?: number;
}
