/**
 * A build step for the language detector. Its n-grams come as one huge object literal, which takes each thread
 * 90 MB and 150 ms to evaluate. Here each n-gram's scores stay text until they are asked for.
 */
import { pathToFileURL } from "node:url";
import type { Rolldown } from "tsdown";

const DATABASE = /eld[\\/]src[\\/]ngrams[\\/]\w+\.js$/;

export const lazyNgrams: Rolldown.Plugin = {
  name: "lazy-ngrams",
  async load(id: string): Promise<string | null> {
    if (!DATABASE.test(id)) return null;
    const { ngrams, ...rest } = (await import(pathToFileURL(id).href)).ngramsData;
    const texts = Object.entries(ngrams).map(([ngram, scores]) => [ngram, JSON.stringify(scores)]);
    return `
      const scores = JSON.parse(${JSON.stringify(JSON.stringify(Object.fromEntries(texts)))});
      const get = (_, ngram) => typeof scores[ngram] === "string" ? (scores[ngram] = JSON.parse(scores[ngram])) : scores[ngram];
      export const ngramsData = { ...${JSON.stringify(rest)}, ngrams: new Proxy(scores, { get }) };`;
  },
};
