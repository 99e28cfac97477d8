import { argmax, byName } from "../compute/arrays.js";
import { nameOfLanguage } from "../text/language.js";
import { locateTokens } from "../text/tokenizer.js";
import { confidenceOf, intervalOf } from "./certainty.js";
import type { ModelData, ModelInfo, OpenContext, Passage, Predictor, Score } from "./contract.js";
import { type Evidence, strongestWords, wordEvidence } from "./evidence.js";
import { type Forecast, type ForecastOptions, roundShares } from "./forecast.js";
import { effectsByOcclusion } from "./occlusion.js";
import { methodNamed } from "./registry.js";
import { leadingLabels } from "./targets.js";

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
    const calibration = score?.calibration;
    const forecast: Forecast = {
      id,
      emotions: byName(labels, exact ? shares : roundShares(shares)),
      top: score && labels[argmax(shares)],
      labels: score ? this.#decide(score).map((label) => labels[label]) : [],
      confidence: calibration ? confidenceOf(calibration, shares) : null,
      intervals: calibration
        ? byName(
            labels,
            shares.map((share) => intervalOf(calibration, share)),
          )
        : null,
      language,
    };
    if (score?.audience) forecast.audience = score.audience;
    if (!score) forecast.reason = objection ?? "the model knows none of the text's words";
    if (this.#name) forecast.model = this.#name;
    return forecast;
  }

  #objectionTo({ text, tokens, language }: Passage): string | undefined {
    if (tokens.length === 0) return text.trim() ? "the text has no words" : "the text is empty";
    const { languages } = this.#info;
    if (!language || languages.length === 0 || languages.includes(language)) return undefined;
    return `the text is in ${nameOfLanguage(language)}, which ${this.#name ?? "the model"} does not read`;
  }

  #decide({ shares, labels }: Score): number[] {
    const decided = labels ?? (this.#info.supervision === "label" ? [argmax(shares)] : leadingLabels(shares));
    // Nearly always one label or two, which are not worth a call to sort.
    if (decided.length === 2)
      return shares[decided[1]] > shares[decided[0]] ? [decided[1], decided[0]] : decided;
    return decided.length > 2 ? decided.toSorted((a, b) => shares[b] - shares[a]) : decided;
  }

  async #explain(passage: Passage, score: Score | null): Promise<Evidence> {
    const { labels, prior, tokenizer } = this.#info;
    if (!score) {
      const words = strongestWords(labels, new Map());
      return { words, against: [], ...(this.#storesStories && { neighbours: [] }) };
    }
    const located = locateTokens(passage.text, tokenizer);
    const { words, audience, ...rest } = score.evidence ?? {};
    const strongest =
      words ??
      strongestWords(
        labels,
        await effectsByOcclusion(this.#predictor, passage, located, score.shares, prior),
      );
    return {
      ...wordEvidence(strongest, labels[argmax(score.shares)], passage.text, located),
      ...(audience && { audience: wordEvidence(audience, null, passage.text, located).words }),
      ...rest,
    };
  }
}
