import { argmax, byName } from "../compute/arrays.js";
import type { Language } from "../text/language.js";
import type { ModelData, ModelInfo, OpenContext, Passage, Predictor, Score } from "./contract.js";
import { type Evidence, strongestWords } from "./evidence.js";
import { type Forecast, type ForecastOptions, roundShares } from "./forecast.js";
import { effectsByOcclusion } from "./occlusion.js";
import { methodNamed } from "./registry.js";
import { leadingLabels } from "./targets.js";

const LANGUAGE_NAMES: Record<Language, string> = { en: "English", zh: "Chinese", other: "another language" };

/** Wraps a method's predictor with what all methods share: abstaining, deciding labels, explaining. */
export class Forecaster {
  readonly #info: ModelInfo;
  readonly #predictor: Predictor;
  readonly #storesStories: boolean;
  readonly #name: string | undefined;

  /** A built-in's `name` goes on each of its forecasts. */
  static async open(model: ModelData, context: OpenContext = {}, name?: string): Promise<Forecaster> {
    const method = await methodNamed(model.info.method);
    return new Forecaster(model, await method.open(model, context), name);
  }

  private constructor(model: ModelData, predictor: Predictor, name?: string) {
    this.#info = model.info;
    this.#predictor = predictor;
    this.#storesStories = model.stories !== undefined;
    this.#name = name;
  }

  async predict(
    passages: readonly Passage[],
    { explain = false, exact = false }: ForecastOptions = {},
  ): Promise<Forecast[]> {
    const objections = passages.map((passage) => this.#objectionTo(passage));
    const readable = passages.filter((_, row) => !objections[row]);
    const found = await this.#predictor.score(readable, explain);
    let next = 0;
    const scores = objections.map((objection) => (objection ? null : found[next++]));
    const forecasts = scores.map((score, row) =>
      this.#forecastOf(passages[row], score, exact, objections[row]),
    );
    for (let row = 0; explain && row < passages.length; row++)
      forecasts[row].evidence = await this.#explain(passages[row], scores[row]);
    return forecasts;
  }

  #forecastOf({ id, language }: Passage, score: Score | null, exact: boolean, objection?: string): Forecast {
    const { labels, prior } = this.#info;
    const shares = score ? score.shares : prior;
    const forecast: Forecast = {
      id,
      emotions: byName(labels, exact ? shares : roundShares(shares)),
      top: score && labels[argmax(shares)],
      labels: score ? this.#decide(score).map((label) => labels[label]) : [],
      language,
    };
    if (!score) forecast.reason = objection ?? "the model knows none of the text's words";
    if (this.#name) forecast.model = this.#name;
    return forecast;
  }

  #objectionTo({ text, tokens, language }: Passage): string | undefined {
    if (tokens.length === 0) return text.trim() ? "the text has no words" : "the text is empty";
    const { languages } = this.#info;
    if (!language || languages.length === 0 || languages.includes(language)) return undefined;
    const known = languages.map((code) => LANGUAGE_NAMES[code]).join(" and ");
    return `the text is in ${LANGUAGE_NAMES[language]}, and the model reads ${known}`;
  }

  #decide({ shares, labels }: Score): number[] {
    const decided = labels ?? (this.#info.supervision === "label" ? [argmax(shares)] : leadingLabels(shares));
    // Nearly always one label or two, which are not worth a call to sort.
    if (decided.length === 2)
      return shares[decided[1]] > shares[decided[0]] ? [decided[1], decided[0]] : decided;
    return decided.length > 2 ? decided.toSorted((a, b) => shares[b] - shares[a]) : decided;
  }

  async #explain(passage: Passage, score: Score | null): Promise<Evidence> {
    const { labels, prior } = this.#info;
    if (!score)
      return { words: strongestWords(labels, new Map()), ...(this.#storesStories && { neighbours: [] }) };
    const words =
      score.evidence?.words ??
      strongestWords(labels, await effectsByOcclusion(this.#predictor, passage, score.shares, prior));
    return { words, ...score.evidence };
  }
}
