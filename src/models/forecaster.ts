import { argmax } from "../compute/arrays.js";
import { type Language, languageOf } from "../text/language.js";
import { type TokenizerName, tokenize } from "../text/tokenizer.js";
import type { ModelData, ModelInfo, OpenContext, Passage, Predictor, Score } from "./contract.js";
import { type Evidence, strongestWords } from "./evidence.js";
import { effectsByOcclusion } from "./occlusion.js";
import { methodNamed } from "./registry.js";
import { leadingLabels } from "./targets.js";

/** A text made ready for any model with that tokenizer. */
export interface Reading extends Passage {
  language: Language | null;
}

/** A model's answer for one text. With a `reason`, it had nothing to say, and the shares are its prior. */
export interface Verdict {
  shares: number[];
  /** Label indices, largest share first. */
  labels: number[];
  reason?: string;
  evidence?: Evidence;
}

const LANGUAGE_NAMES: Record<Language, string> = { en: "English", zh: "Chinese", other: "another language" };

export function readText(
  { id, text }: Pick<Passage, "id" | "text">,
  tokenizer: TokenizerName,
  language: Language | null = languageOf(text),
): Reading {
  return { id, text, tokens: tokenize(text, tokenizer), language };
}

/** Wraps a method's predictor with what all methods share: abstaining, deciding labels, explaining. */
export class Forecaster {
  readonly info: ModelInfo;
  readonly #predictor: Predictor;
  readonly #storesStories: boolean;

  static async open(model: ModelData, context: OpenContext = {}): Promise<Forecaster> {
    const method = await methodNamed(model.info.method);
    return new Forecaster(model, await method.open(model, context));
  }

  private constructor(model: ModelData, predictor: Predictor) {
    this.info = model.info;
    this.#predictor = predictor;
    this.#storesStories = model.stories !== undefined;
  }

  async judge(readings: readonly Reading[], explain: boolean = false): Promise<Verdict[]> {
    const objections = readings.map((reading) => this.#objectionTo(reading));
    const heard = readings.filter((_, row) => !objections[row]);
    const found = await this.#predictor.score(heard, explain);
    let next = 0;
    const scores = objections.map((objection) => (objection ? null : found[next++]));
    const verdicts = scores.map((score, row) => this.#verdictOf(score, objections[row]));
    for (let row = 0; explain && row < readings.length; row++)
      verdicts[row].evidence = await this.#explain(readings[row], scores[row]);
    return verdicts;
  }

  #verdictOf(score: Score | null, objection: string = "the model knows none of the text's words"): Verdict {
    return {
      shares: score ? score.shares : this.info.prior,
      labels: score ? this.#decide(score) : [],
      reason: score ? undefined : objection,
      evidence: undefined,
    };
  }

  #objectionTo({ text, tokens, language }: Reading): string | undefined {
    if (tokens.length === 0) return text.trim() ? "the text has no words" : "the text is empty";
    const { languages } = this.info;
    if (!language || languages.length === 0 || languages.includes(language)) return undefined;
    const known = languages.map((code) => LANGUAGE_NAMES[code]).join(" and ");
    return `the text is in ${LANGUAGE_NAMES[language]}, and the model reads ${known}`;
  }

  #decide({ shares, labels }: Score): number[] {
    const decided = labels ?? (this.info.supervision === "label" ? [argmax(shares)] : leadingLabels(shares));
    // Nearly always one label or two, which are not worth a call to sort.
    if (decided.length === 2)
      return shares[decided[1]] > shares[decided[0]] ? [decided[1], decided[0]] : decided;
    return decided.length > 2 ? decided.toSorted((a, b) => shares[b] - shares[a]) : decided;
  }

  async #explain(reading: Reading, score: Score | null): Promise<Evidence> {
    const { labels, prior } = this.info;
    if (!score)
      return { words: strongestWords(labels, new Map()), ...(this.#storesStories && { neighbours: [] }) };
    const words =
      score.evidence?.words ??
      strongestWords(labels, await effectsByOcclusion(this.#predictor, reading, score.shares, prior));
    return { words, ...score.evidence };
  }
}
